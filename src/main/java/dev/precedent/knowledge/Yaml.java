package dev.precedent.knowledge;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A place in {@code domain.yaml} that can name its line in a fault. Scalars stay text until a type
 * is asked for, so a category value {@code no} or {@code 01} is never changed.
 */
final class Yaml {
  private final Node node;
  private final String key;
  private final int line;

  private Yaml(Node node, String key, int line) {
    this.node = node;
    this.key = key;
    this.line = line;
  }

  static Yaml parse(String original) {
    String text = original.replace('\u00A0', ' ');
    LoadSettings settings =
        LoadSettings.builder().setCodePointLimit(Limits.KNOWLEDGE_BYTES).build();
    try {
      // Composing recurses, so the depth is checked on the flat events first.
      int depth = 0;
      for (Event event : new Parse(settings).parseString(text)) {
        if (event instanceof CollectionEndEvent) {
          depth--;
        } else if (event instanceof CollectionStartEvent && ++depth > Limits.NESTING) {
          throw fault(line(event.getStartMark()), "nested more than " + Limits.NESTING + " deep.");
        }
      }
      Node root =
          new Compose(settings)
              .composeString(text)
              .orElseThrow(() -> fault(1, "the file is empty."));
      return new Yaml(root, "the file", line(root.getStartMark()));
    } catch (MarkedYamlEngineException e) {
      int start = line(e.getContextMark());
      int end = line(e.getProblemMark());
      String context =
          e.getContextMark().isPresent() && start != end
              ? " (" + e.getContext() + " from line " + start + ")"
              : "";
      throw fault(end, "not valid YAML: " + e.getProblem() + context + ".");
    } catch (YamlEngineException e) {
      throw fault(1, "not valid YAML: " + e.getMessage());
    }
  }

  Node node() {
    return node;
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** The entries of a mapping, in order. A key with nothing after it is an empty mapping. */
  Map<String, Yaml> entries() {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    if (node instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw fault(key + " needs keys and values, such as {key: value}.");
    }
    for (NodeTuple tuple : mapping.getValue()) {
      int at = line(tuple.getKeyNode().getStartMark());
      String name = new Yaml(tuple.getKeyNode(), "a key", at).text();
      if (entries.put(name, new Yaml(tuple.getValueNode(), name, at)) != null) {
        throw fault(at, Spelling.quote(name) + " is given twice.");
      }
    }
    return entries;
  }

  /** Refuses any key but these. */
  void allow(String... keys) {
    List<String> allowed = List.of(keys);
    entries()
        .forEach(
            (name, value) -> {
              if (!allowed.contains(name)) {
                throw value.fault(
                    "unknown key "
                        + Spelling.quote(name)
                        + " in "
                        + key
                        + "."
                        + Spelling.suggest(name, allowed));
              }
            });
  }

  Optional<Yaml> find(String name) {
    return Optional.ofNullable(entries().get(name));
  }

  Yaml require(String name) {
    return find(name).orElseThrow(() -> fault(key + " needs " + Spelling.quote(name) + "."));
  }

  /** The mapping under a key, or an empty one, with only these keys in it. */
  Yaml section(String name, String... keys) {
    Yaml section = find(name).orElseGet(() -> parse("{}"));
    section.allow(keys);
    return section;
  }

  List<Yaml> items() {
    if (!(node instanceof SequenceNode sequence)) {
      throw fault(key + " needs a list, such as [a, b].");
    }
    return sequence.getValue().stream()
        .map(item -> new Yaml(item, key, line(item.getStartMark())))
        .toList();
  }

  String text() {
    if (!(node instanceof ScalarNode scalar) || scalar.getValue().isBlank()) {
      throw fault(key + " needs a single value.");
    }
    return Spelling.clean(scalar.getValue());
  }

  /** The content as maps, lists and texts. */
  Object plain() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    } else if (!isMapping()) {
      return items().stream().map(Yaml::plain).toList();
    }
    Map<String, Object> plain = new LinkedHashMap<>();
    entries().forEach((name, value) -> plain.put(name, value.plain()));
    return plain;
  }

  double number() {
    double number = Numbers.read(text()).point();
    if (Double.isNaN(number)) {
      throw fault(key + " must be a number, not " + Spelling.quote(text()) + ".");
    }
    return number;
  }

  double number(double least, double most) {
    double number = number();
    if (number < least || number > most) {
      throw fault(
          "%s must be from %s to %s, not %s."
              .formatted(key, Numbers.exact(least), Numbers.exact(most), text()));
    }
    return number;
  }

  double positive() {
    if (number() <= 0) {
      throw fault(key + " must be above 0, not " + text() + ".");
    }
    return number();
  }

  double nonNegative() {
    return number() == 0 ? 0 : positive();
  }

  double fraction() {
    return number(0, 1);
  }

  int whole(int least, int most) {
    double number = number(least, most);
    if (number % 1 != 0) {
      throw fault(key + " must be a whole number, not " + text() + ".");
    }
    return (int) number;
  }

  boolean truth() {
    return Spelling.truth(text()).orElseThrow(() -> fault(key + " must be true or false."));
  }

  /** The text, in lower case, which must be one of these words. */
  String word(String... words) {
    String word = Spelling.fold(text());
    if (!List.of(words).contains(word)) {
      throw fault(
          "no "
              + key
              + " "
              + Spelling.quote(text())
              + "."
              + Spelling.suggest(word, List.of(words)));
    }
    return word;
  }

  /** One of several kinds, with the parameters that were given for it. */
  record Choice(Yaml place, String word, Optional<Yaml> given) {
    Yaml parameters() {
      return given.orElseThrow(
          () -> place.fault(word + " needs its parameters, as in {" + word + ": ...}."));
    }

    /** Gives the result for a kind that has no parameters. */
    <T> T plain(T result) {
      if (given.isPresent()) {
        throw place.fault(word + " takes no parameters; write just the word.");
      }
      return result;
    }
  }

  /** Reads one of these words, either alone or as the only key of a mapping. */
  Choice choice(String... words) {
    if (!isMapping()) {
      return new Choice(this, word(words), Optional.empty());
    }
    allow(words);
    if (entries().size() != 1) {
      throw fault(key + " needs exactly one of " + String.join(", ", words) + ".");
    }
    Map.Entry<String, Yaml> only = entries().entrySet().iterator().next();
    return new Choice(this, only.getKey(), Optional.of(only.getValue()));
  }

  /** Runs a step, and gives any refusal this line. */
  <T> T at(String subject, Supplier<T> step) {
    try {
      return step.get();
    } catch (InputException e) {
      throw fault((subject + " " + e.getMessage()).strip());
    }
  }

  InputException fault(String message) {
    return fault(line, message);
  }

  private static InputException fault(int line, String message) {
    return new InputException(Domain.FILE + ":" + line + ": " + message);
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
