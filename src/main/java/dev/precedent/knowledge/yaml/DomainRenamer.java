package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries a renaming through {@code domain.yaml}: measures, formulas, groups, costs and contexts.
 */
public final class DomainRenamer {

  private static final Pattern CELL_PART = Pattern.compile("[^|,;.\\s]([^|,;.]*[^|,;.\\s])?");

  private final Renaming renaming;
  private final Vocabulary vocabulary;

  private DomainRenamer(Renaming renaming, Vocabulary vocabulary) {
    this.renaming = renaming;
    this.vocabulary = vocabulary;
  }

  /** The file, whose vocabulary is given, under the new names and with its comments. */
  public static String apply(String yaml, Vocabulary vocabulary, Renaming renaming) {
    DomainRenamer renamer = new DomainRenamer(renaming, vocabulary);
    return YamlEdit.rewrite(yaml, each(Yaml.parse(yaml).plain(), renamer::section));
  }

  /** A file of scenarios under the new names, with its comments. */
  static String scenarios(String yaml, Vocabulary vocabulary, Renaming renaming) {
    DomainRenamer renamer = new DomainRenamer(renaming, vocabulary);
    Object all = Yaml.parse(yaml).plain();
    return YamlEdit.rewrite(
        yaml,
        all instanceof List<?> list
            ? list.stream().map(one -> each(one, renamer::scenario)).toList()
            : each(all, renamer::scenario));
  }

  private Object scenario(String key, Object content) {
    return switch (key) {
      case "problem", "confirm", "solution" -> values(content);
      case "cases" ->
          content instanceof List<?> list
              ? list.stream().map(this::values).toList()
              : each(content, (id, one) -> values(one));
      case "expect" -> each(content, this::scenario);
      case "asks" -> content instanceof String one ? name(one) : items(content, this::name);
      default -> content;
    };
  }

  private Object values(Object content) {
    return keys(
        each(
            content,
            (name, value) -> {
              if (name.equals("constraints") && vocabulary.find(name).isEmpty()) {
                return texts(value, text -> renaming.formula(text, vocabulary::nameOf));
              }
              return isRenamed(name) ? texts(value, this::cell) : value;
            }),
        this::name);
  }

  /** A value, a choice or a range of them. */
  private String cell(String text) {
    return !renaming.value(text).equals(text)
        ? renaming.value(text)
        : CELL_PART
            .matcher(text)
            .replaceAll(part -> Matcher.quoteReplacement(renaming.value(part.group())));
  }

  private static Object texts(Object content, UnaryOperator<String> change) {
    return content instanceof String text ? change.apply(text) : items(content, change);
  }

  /** A formula or a condition under the new names. */
  public static String formula(String text, Vocabulary vocabulary, Renaming renaming) {
    if (!renaming.touches(text, vocabulary::nameOf)) {
      return text;
    } else if (renaming.name().isEmpty()) {
      throw new InputException(
          renaming.attribute()
              + " is used in "
              + Domain.FILE
              + ", so first change or remove: "
              + text);
    }
    return renaming.formula(text, vocabulary::nameOf);
  }

  private Object section(String name, Object content) {
    return switch (name) {
      case "problem", "solution" -> keys(each(content, this::attribute), this::name);
      case "subject" -> subject(content.toString());
      case "retrieval" -> each(content, this::retrieval);
      case "contexts" -> each(content, (context, entry) -> each(entry, this::reference));
      default -> content;
    };
  }

  private String subject(String spelling) {
    if (name(spelling).isEmpty()) {
      throw new InputException(
          spelling + " is the subject, so first delete that line in " + Domain.FILE + ".");
    }
    return name(spelling);
  }

  private Object retrieval(String key, Object value) {
    return switch (key) {
      case "groups" -> each(value, (group, entry) -> each(entry, this::reference));
      case "regions", "sample" -> each(value, this::retrieval);
      case "steps" -> keys(value, this::name);
      default -> value;
    };
  }

  private Object attribute(String name, Object entry) {
    boolean own = name.equals(renaming.attribute());
    return each(
        entry,
        (key, value) ->
            switch (key) {
              case "formula" -> own ? value : formula(value.toString(), vocabulary, renaming);
              case "values" -> own ? items(value, renaming::value) : value;
              case "costs" -> own ? keys(value, renaming::value) : value;
              case "measure" -> own ? each(value, this::measure) : value;
              default -> value;
            });
  }

  private Object measure(String kind, Object given) {
    return switch (kind) {
      case "table" -> table(given);
      case "best-match", "partners", "measure", "taxonomy" -> each(given, this::measure);
      case "tree" ->
          keys(
              each(given, (parent, children) -> items(children, renaming::value)), renaming::value);
      case "scores" -> keys(given, renaming::value);
      default -> given;
    };
  }

  /** A cell between two values that are merged would score a value against itself, and goes. */
  private Object table(Object rows) {
    return keys(
        each(
            rows,
            (query, row) ->
                keys(
                    row,
                    stored ->
                        !stored.equals(query)
                                && renaming.value(stored).equals(renaming.value(query))
                            ? ""
                            : renaming.value(stored))),
        renaming::value);
  }

  /** A key of a group or of a context. */
  private Object reference(String key, Object value) {
    return switch (key) {
      case "attributes" -> items(value, this::name);
      case "weights" -> keys(value, this::name);
      case "values" ->
          keys(
              each(
                  value,
                  (name, allowed) -> isRenamed(name) ? items(allowed, renaming::value) : allowed),
              this::name);
      case "cases" -> formula(value.toString(), vocabulary, renaming);
      default -> value;
    };
  }

  private boolean isRenamed(String spelling) {
    return vocabulary
        .find(spelling)
        .filter(found -> found.name().equals(renaming.attribute()))
        .isPresent();
  }

  private String name(String spelling) {
    return isRenamed(spelling) ? renaming.name() : spelling;
  }

  /** A mapping with other values; anything else as it is. */
  private static Object each(Object content, BiFunction<String, Object, Object> change) {
    if (!(content instanceof Map<?, ?> entries)) {
      return content;
    }
    Map<String, Object> changed = new LinkedHashMap<>();
    entries.forEach(
        (key, value) -> changed.put(key.toString(), change.apply(key.toString(), value)));
    return changed;
  }

  /**
   * A mapping with other keys. An empty one drops its entry, and one that is there already keeps
   * its own.
   */
  private static Object keys(Object content, UnaryOperator<String> change) {
    if (!(content instanceof Map<?, ?> entries)) {
      return content;
    }
    Map<String, Object> changed = new LinkedHashMap<>();
    entries.forEach(
        (key, value) -> {
          String renamed = change.apply(key.toString());
          if (!renamed.isEmpty() && (renamed.equals(key) || !entries.containsKey(renamed))) {
            changed.putIfAbsent(renamed, value);
          }
        });
    return changed;
  }

  /** A list with other items, in the same way. */
  private static Object items(Object content, UnaryOperator<String> change) {
    return content instanceof List<?> items
        ? items.stream()
            .map(Object::toString)
            .filter(item -> change.apply(item).equals(item) || !items.contains(change.apply(item)))
            .map(change)
            .filter(item -> !item.isEmpty())
            .distinct()
            .toList()
        : content;
  }

  /**
   * The scenario files that a renaming changes, by their paths. A removal leaves them to their
   * author.
   */
  public static Map<String, String> scenarios(
      Map<String, byte[]> files, Vocabulary vocabulary, Renaming renaming) {
    Map<String, String> changed = new TreeMap<>();
    files.forEach(
        (path, content) -> {
          if (!KnowledgeFiles.isScenario(path)) {
            return;
          }
          String text = KnowledgeFiles.text(path, content);
          new FaultCollector()
              .attempt(() -> scenarios(text, vocabulary, renaming))
              .filter(renamed -> !renaming.name().isEmpty() && !renamed.equals(text))
              .ifPresent(renamed -> changed.put(path, renamed));
        });
    return changed;
  }
}
