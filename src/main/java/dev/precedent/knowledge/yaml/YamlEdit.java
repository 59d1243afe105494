package dev.precedent.knowledge.yaml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Changes a YAML file to hold other content, and rewrites as little of its text as it can. */
final class YamlEdit {
  private final String text;
  private final List<Splice> splices = new ArrayList<>();

  private record Splice(int from, int to, String text) {}

  private YamlEdit(String text) {
    this.text = text;
  }

  /** The content is maps, lists and texts, as {@link Yaml#plain} gives them. */
  static String rewrite(String yaml, Object content) {
    return rewrite(yaml, Yaml.parse(yaml).node(), content);
  }

  /** The same for one part of the file. */
  static String rewrite(String yaml, Node part, Object content) {
    YamlEdit edit = new YamlEdit(yaml);
    edit.match(part, content);
    StringBuilder result = new StringBuilder(yaml);
    edit.splices.stream()
        .distinct()
        .sorted(Comparator.comparingInt(Splice::from).reversed())
        .forEach(splice -> result.replace(splice.from, splice.to, splice.text));
    return result.toString();
  }

  private void match(Node node, Object content) {
    if (node instanceof ScalarNode scalar && scalar.getValue().equals(content.toString())) {
      return;
    } else if (node instanceof SequenceNode sequence
        && content instanceof List<?> items
        && items.size() == sequence.getValue().size()) {
      IntStream.range(0, items.size())
          .forEach(i -> match(sequence.getValue().get(i), items.get(i)));
      return;
    } else if (node instanceof MappingNode mapping
        && content instanceof Map<?, ?> entries
        && match(mapping, entries)) {
      return;
    }
    // A block may begin in the column of its key, where a flow may not.
    splices.add(
        new Splice(start(node), end(node), (DomainText.isBlock(node) ? "  " : "") + flow(content)));
  }

  /**
   * Tells whether the entries could be matched one by one; in a block, those that are gone lose
   * their lines.
   */
  private boolean match(MappingNode mapping, Map<?, ?> entries) {
    boolean shrunk =
        DomainText.isBlock(mapping)
            && entries.size() < mapping.getValue().size()
            && !entries.isEmpty();
    Map<Boolean, List<NodeTuple>> kept =
        mapping.getValue().stream()
            .collect(
                Collectors.partitioningBy(
                    tuple ->
                        !shrunk
                            || entries.containsKey(((ScalarNode) tuple.getKeyNode()).getValue())));
    Iterator<NodeTuple> tuples = requireNonNull(kept.get(true)).iterator();
    if (requireNonNull(kept.get(true)).size() != entries.size()) {
      return false;
    }
    entries.forEach(
        (key, value) -> {
          NodeTuple tuple = tuples.next();
          match(tuple.getKeyNode(), key);
          match(tuple.getValueNode(), value);
        });
    for (NodeTuple gone : requireNonNull(kept.get(false))) {
      int lineEnd = text.indexOf('\n', end(gone.getValueNode()));
      splices.add(
          new Splice(
              text.lastIndexOf('\n', start(gone.getKeyNode())) + 1,
              lineEnd < 0 ? text.length() : lineEnd + 1,
              ""));
    }
    return true;
  }

  static String flow(Object content) {
    if (content instanceof List<?> items) {
      return items.stream().map(YamlEdit::flow).collect(joining(", ", "[", "]"));
    } else if (content instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(each -> flow(each.getKey()) + ": " + flow(each.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    return content instanceof Yaml.Null ? "null" : DomainText.scalar(content.toString());
  }

  /** Marks count code points, not chars. */
  private int start(Node node) {
    return text.offsetByCodePoints(0, node.getStartMark().orElseThrow().getIndex());
  }

  private int end(Node node) {
    return text.offsetByCodePoints(0, DomainText.end(node).getIndex());
  }
}
