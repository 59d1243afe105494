package dev.precedent.knowledge.yaml;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A place in a YAML file that can name its line in a fault. Scalars stay text until a type is asked
 * for, so a category value {@code no} or {@code 01} is never changed.
 */
public final class Yaml {
  private final YamlFile file;
  private final @Nullable Yaml parent;
  private final Node node;
  private final String key;
  private final int line;

  Yaml(YamlFile file, @Nullable Yaml parent, Node node, String key, int line) {
    this.file = file;
    this.parent = parent;
    this.node = node;
    this.key = key;
    this.line = line;
  }

  /** The root of a {@code domain.yaml}, whose first fault is thrown. */
  public static Yaml parse(String text) {
    return new YamlFile(Domain.FILE, text).root();
  }

  Node node() {
    return node;
  }

  @Nullable Yaml parent() {
    return parent;
  }

  String key() {
    return key;
  }

  public int line() {
    return line;
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Whether it is empty, {@code ~} or {@code null}, without quotes. */
  public boolean isNull() {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && scalar.getValue().matches("(?i)|~|null");
  }

  boolean isQuoted() {
    return node instanceof ScalarNode scalar && !scalar.isPlain();
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** The entries of a mapping, in order. A key with nothing after it is an empty mapping. */
  public Map<String, Yaml> entries() {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    if (node instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw fault(key + " needs keys and values, such as {key: value}.");
    }
    for (NodeTuple tuple : mapping.getValue()) {
      if (file.keeps(tuple.getKeyNode()) && file.keeps(tuple.getValueNode())) {
        int at = YamlFile.line(tuple.getKeyNode().getStartMark());
        String name = new Yaml(file, this, tuple.getKeyNode(), "a key", at).text();
        Yaml value = new Yaml(file, this, tuple.getValueNode(), name, at);
        if (entries.put(name, value) != null) {
          throw value.fault(Spelling.quote(name) + " is given twice.");
        }
      }
    }
    return entries;
  }

  /** Refuses any key but these. */
  public void allow(String... keys) {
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

  public Optional<Yaml> find(String name) {
    return Optional.ofNullable(entries().get(name));
  }

  public Yaml require(String name) {
    return find(name).orElseThrow(() -> fault(key + " needs " + Spelling.quote(name) + "."));
  }

  /** The mapping under a key, or an empty one, with only these keys in it. */
  public Yaml section(String name, String... keys) {
    Yaml section = find(name).orElseGet(() -> parse("{}"));
    section.allow(keys);
    return section;
  }

  public List<Yaml> items() {
    if (!(node instanceof SequenceNode sequence)) {
      throw fault(key + " needs a list, such as [a, b].");
    }
    return sequence.getValue().stream()
        .filter(file::keeps)
        .map(
            item ->
                new Yaml(
                    file,
                    this,
                    item,
                    parent == null ? "this entry" : key,
                    YamlFile.line(item.getStartMark())))
        .toList();
  }

  public String text() {
    if (!(node instanceof ScalarNode scalar) || scalar.getValue().isBlank()) {
      throw fault(key + " needs a single value.");
    }
    return Spelling.clean(scalar.getValue());
  }

  /** A null as it is spelt, which is not the text of those letters. */
  record Null(@JsonValue String spelling) {
    @Override
    public String toString() {
      return spelling;
    }
  }

  /** The content as maps, lists, texts and {@link Null}s. */
  public Object plain() {
    if (node instanceof ScalarNode scalar) {
      return isNull() ? new Null(scalar.getValue()) : scalar.getValue();
    } else if (!isMapping()) {
      return items().stream().map(Yaml::plain).toList();
    }
    Map<String, Object> plain = new LinkedHashMap<>();
    entries().forEach((name, value) -> plain.put(name, value.plain()));
    return plain;
  }

  public double number() {
    double number = Numbers.read(text()).point();
    if (Double.isNaN(number)) {
      throw fault(key + " must be a number, not " + Spelling.quote(text()) + ".");
    }
    return number;
  }

  public double number(double least, double most) {
    double number = number();
    if (number < least || number > most) {
      throw fault(
          "%s must be from %s to %s, not %s."
              .formatted(key, Numbers.exact(least), Numbers.exact(most), text()));
    }
    return number;
  }

  public double positive() {
    if (number() <= 0) {
      throw fault(key + " must be above 0, not " + text() + ".");
    }
    return number();
  }

  public double nonNegative() {
    return number() == 0 ? 0 : positive();
  }

  public double fraction() {
    return number(0, 1);
  }

  public int whole(int least, int most) {
    double number = number(least, most);
    if (number % 1 != 0) {
      throw fault(key + " must be a whole number, not " + text() + ".");
    }
    return (int) number;
  }

  public boolean truth() {
    return Spelling.truth(text()).orElseThrow(() -> fault(key + " must be true or false."));
  }

  /** The text, in lower case, which must be one of these words. */
  public String word(String... words) {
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
  public record Choice(Yaml place, String word, Optional<Yaml> given) {
    public Yaml parameters() {
      return given.orElseThrow(
          () -> place.fault(word + " needs its parameters, as in {" + word + ": ...}."));
    }

    /** One of its parameters, where those are a mapping. */
    public Optional<Yaml> find(String name) {
      return given.flatMap(all -> all.find(name));
    }

    /** Gives the result for a kind that has no parameters. */
    public <T> T plain(T result) {
      if (given.isPresent()) {
        throw place.fault(word + " takes no parameters; write just the word.");
      }
      return result;
    }
  }

  /** Reads one of these words, either alone or as the only key of a mapping. */
  public Choice choice(String... words) {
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
  public <T> T at(String subject, Supplier<T> step) {
    try {
      return step.get();
    } catch (InputException e) {
      throw fault((subject + " " + e.getMessage()).strip());
    }
  }

  public InputException fault(String message) {
    return file.blame(this, message);
  }
}
