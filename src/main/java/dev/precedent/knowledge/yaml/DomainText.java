package dev.precedent.knowledge.yaml;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Writes pieces of {@code domain.yaml}, and adds to one without disturbing its comments. */
public final class DomainText {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\d_][\\p{L}\\d_./-]*");

  private DomainText() {}

  /** A user's text as a YAML scalar that reads back as that text. */
  public static String scalar(String text) {
    if (PLAIN.matcher(text).matches() && !text.equalsIgnoreCase("null")) {
      return text;
    }
    // A JSON string is a YAML one, once the characters that YAML bars are escaped too.
    return Pattern.compile("[\\x7F-\\x9F\\u2028\\u2029\\uFFFE\\uFFFF\\p{Cs}]")
        .matcher(Json.write(text))
        .replaceAll(found -> String.format("\\\\u%04x", (int) found.group().charAt(0)));
  }

  /** Texts as a YAML list on one line. */
  public static String list(List<String> items) {
    return items.stream().map(DomainText::scalar).collect(joining(", ", "[", "]"));
  }

  /** The line that declares a stored attribute, with any more keys as they are written. */
  public static String entry(Attribute attribute, String more) {
    List<String> keys = new ArrayList<>(List.of("type: " + attribute.type().keyword()));
    if (!attribute.unit().isEmpty()) {
      keys.add("unit: " + scalar(attribute.unit()));
    }
    keys.addAll(Kind.of(attribute.type()).declaration());
    keys.addAll(checks(attribute.checks()));
    if (!attribute.column().equals(attribute.name())) {
      keys.add("column: " + scalar(attribute.column()));
    }
    if (!more.isEmpty()) {
      keys.add(more);
    }
    return attribute.name() + ": {" + String.join(", ", keys) + "}";
  }

  /** Those that can be inferred. */
  private static List<String> checks(Checks checks) {
    List<String> keys = new ArrayList<>();
    Type.Range valid = checks.valid();
    if (valid != null) {
      keys.add(
          DoubleStream.of(valid.low(), valid.high())
              .mapToObj(end -> Double.isFinite(end) ? Numbers.exact(end) : "null")
              .collect(joining(", ", "valid: [", "]")));
    }
    if (checks.step() > 0) {
      keys.add("step: " + Numbers.exact(checks.step()));
    }
    if (!checks.missing().isEmpty()) {
      keys.add(
          "missing: "
              + checks.missing().stream().map(Numbers::exact).collect(joining(", ", "[", "]")));
    }
    if (checks.ticked()) {
      keys.add("ticked: true");
    }
    if (checks.inferred()) {
      keys.add("inferred: true");
    }
    return keys;
  }

  /** The file with more values at the end of a category's list. */
  public static String addValues(String yaml, String attribute, List<String> values) {
    return append(
        yaml, valuesOf(yaml, attribute), values.stream().map(DomainText::scalar).toList());
  }

  /** The file with another list of an attribute's values. */
  public static String withValues(String yaml, String attribute, List<String> values) {
    Node list = valuesOf(yaml, attribute);
    return yaml.substring(
            0, yaml.offsetByCodePoints(0, list.getStartMark().orElseThrow().getIndex()))
        + (isBlock(list) ? "  " : "")
        + list(values)
        + yaml.substring(yaml.offsetByCodePoints(0, end(list).getIndex()));
  }

  /** An attribute's keys, as maps, lists and texts. */
  public static Map<String, Object> keys(String yaml, String attribute) {
    Map<String, Object> keys = new LinkedHashMap<>();
    entryOf(yaml, attribute).entries().forEach((key, value) -> keys.put(key, value.plain()));
    return keys;
  }

  /**
   * The file with some of an attribute's keys set to texts or lists. An empty text removes its key.
   */
  public static String withKeys(String yaml, String attribute, Map<String, ?> changes) {
    Map<String, Object> keys = keys(yaml, attribute);
    List<String> added = new ArrayList<>();
    changes.forEach(
        (key, value) -> {
          if (value.equals("")) {
            keys.remove(key);
          } else if (keys.replace(key, value) == null) {
            added.add(scalar(key) + ": " + YamlEdit.flow(value));
          }
        });
    String changed = YamlEdit.rewrite(yaml, entryOf(yaml, attribute).node(), keys);
    return append(changed, entryOf(changed, attribute).node(), added);
  }

  private static Yaml entryOf(String yaml, String attribute) {
    Yaml root = Yaml.parse(yaml);
    return root.require("problem")
        .find(attribute)
        .orElseGet(() -> root.require("solution").require(attribute));
  }

  private static Node valuesOf(String yaml, String attribute) {
    return entryOf(yaml, attribute).require("values").node();
  }

  /** The file with more lines, made by {@link #entry}, at the end of the problem. */
  public static String addAttributes(String yaml, List<String> entries) {
    return append(yaml, Yaml.parse(yaml).require("problem").node(), entries);
  }

  /** The file with one more attribute, whose definition is YAML, with or without its braces. */
  public static String addAttribute(String yaml, String name, String definition) {
    return addAttributes(
        yaml,
        List.of(
            scalar(name)
                + ": "
                + YamlEdit.flow(
                    Yaml.parse(
                            definition.strip().startsWith("{")
                                ? definition
                                : "{" + definition + "}")
                        .plain())));
  }

  private static String append(String yaml, Node collection, List<String> items) {
    // Marks count code points, not chars.
    int end = yaml.offsetByCodePoints(0, end(last(collection)).getIndex());
    String lead = ", ";
    if (isBlock(collection)) {
      while (end < yaml.length() && "\r\n".indexOf(yaml.charAt(end)) < 0) {
        end++;
      }
      lead =
          (yaml.contains("\r\n") ? "\r\n" : "\n")
              + " ".repeat(collection.getStartMark().orElseThrow().getColumn())
              + (collection instanceof SequenceNode ? "- " : "");
    }
    return yaml.substring(0, end)
        + items.stream().map(lead::concat).collect(joining())
        + yaml.substring(end);
  }

  /** Where a node's own text ends; a block's mark would take in the comments that follow it. */
  static Mark end(Node node) {
    return isBlock(node) ? end(last(node)) : node.getEndMark().orElseThrow();
  }

  private static Node last(Node collection) {
    if (collection instanceof MappingNode mapping) {
      return mapping.getValue().get(mapping.getValue().size() - 1).getValueNode();
    }
    List<Node> items = ((SequenceNode) collection).getValue();
    return items.get(items.size() - 1);
  }

  static boolean isBlock(Node node) {
    return node instanceof CollectionNode<?> collection
        && collection.getFlowStyle() == FlowStyle.BLOCK;
  }
}
