package dev.precedent.knowledge.yaml;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Expression;
import dev.precedent.knowledge.kinds.Declaration;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the attributes of {@code domain.yaml}. */
final class VocabularyParser {
  private static final List<String> SHARED_KEYS =
      List.of("type", "unit", "column", "label", "section");
  private static final List<String> PROBLEM_KEYS =
      List.of("weight", "unknown", "measure", "formula", "cost", "required");

  /** Which attribute each folded name or column belongs to. */
  private final Map<String, String> spellings = new HashMap<>();

  private VocabularyParser() {}

  static Vocabulary parse(Yaml problem, Yaml solution, Optional<Yaml> subject) {
    if (problem.entries().size() + solution.entries().size() > Limits.COLUMNS) {
      throw problem.fault(
          "there are more than " + Spelling.count(Limits.COLUMNS, "attribute") + ".");
    }
    VocabularyParser parser = new VocabularyParser();
    List<Attribute> plain = parser.part(problem, PROBLEM_KEYS);
    Vocabulary draft =
        new Vocabulary(
            plain,
            parser.part(
                solution, List.of("costs", "tolerance", "step", "threshold", "substitute")));
    Vocabulary whole = draft.asking(withFormulas(problem.entries(), draft));
    return new Vocabulary(
        whole.problem(), whole.solution(), subject.map(given -> subject(given, whole)).orElse(""));
  }

  private static String subject(Yaml given, Vocabulary vocabulary) {
    String text = given.text();
    Attribute attribute = given.at("the subject:", () -> vocabulary.require(text));
    if (!vocabulary.given().contains(attribute)
        || !List.of("category", "string", "number").contains(attribute.type().keyword())) {
      throw given.fault(
          "the subject must be a category, a string or a number that a problem gives.");
    }
    return attribute.name();
  }

  private List<Attribute> part(Yaml part, List<String> moreKeys) {
    List<Attribute> attributes = new ArrayList<>();
    part.entries().forEach((name, entry) -> attributes.add(attribute(name, entry, moreKeys)));
    if (attributes.isEmpty()) {
      throw part.fault("at least one attribute is needed here.");
    }
    return attributes;
  }

  private Attribute attribute(String name, Yaml entry, List<String> moreKeys) {
    if (!Names.isUsable(name)) {
      throw entry.fault(
          "%s cannot be a name in rules. Call it %s, and keep the header with column: %s."
              .formatted(Spelling.quote(name), Names.from(name), Spelling.quote(name)));
    }
    List<String> keys = Stream.concat(SHARED_KEYS.stream(), moreKeys.stream()).toList();
    Type type =
        Kind.declare(
            new Declaration(entry, keys)
                .allow(
                    "range",
                    "valid",
                    "values",
                    "open",
                    "inferred",
                    "length",
                    "language",
                    "scale",
                    "missing",
                    "ticked"));
    String column = entry.find("column").map(Yaml::text).orElse(name);
    for (String spelling : new HashSet<>(List.of(Spelling.fold(name), Spelling.fold(column)))) {
      String other = spellings.put(spelling, name);
      if (other != null) {
        throw entry.fault(
            Spelling.quote(spelling)
                + " already names attribute "
                + other
                + "; letter case does not tell names apart.");
      }
    }
    Attribute attribute =
        new Attribute(
            name,
            type,
            column,
            Kind.of(type).unit(entry.find("unit").map(Yaml::text).orElse("")),
            null,
            entry.find("label").map(Yaml::text).orElse(""),
            entry.find("section").map(Yaml::text).orElse(""),
            Checks.NONE);
    return attribute.checking(ChecksParser.parse(entry, attribute, moreKeys.equals(PROBLEM_KEYS)));
  }

  private static List<Attribute> withFormulas(Map<String, Yaml> entries, Vocabulary draft) {
    Set<String> pending = new HashSet<>();
    entries.forEach((name, entry) -> entry.find("formula").ifPresent(formula -> pending.add(name)));
    Function<String, Attribute> input =
        name -> {
          Attribute found = draft.require(name);
          if (draft.inSolution(found)) {
            throw new InputException(name + " is part of the solution, which a new problem lacks.");
          } else if (pending.contains(found.name())) {
            throw new InputException(
                name
                    + " is not computed yet: a formula can use only the virtual attributes above"
                    + " it.");
          }
          return found;
        };
    List<Attribute> attributes = new ArrayList<>();
    for (Attribute plain : draft.problem()) {
      Formula formula =
          requireNonNull(entries.get(plain.name()))
              .find("formula")
              .map(
                  source -> {
                    String text = source.text();
                    return source.at(
                        "the formula of " + plain.name(),
                        () -> Expression.parse(text, plain.type(), input));
                  })
              .orElse(null);
      pending.remove(plain.name());
      attributes.add(
          new Attribute(
              plain.name(),
              plain.type(),
              plain.column(),
              plain.unit(),
              formula,
              plain.label(),
              plain.section(),
              plain.checks()));
    }
    return attributes;
  }
}
