package dev.precedent.knowledge;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Expression;
import dev.precedent.model.Attribute;
import dev.precedent.model.Formula;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Names;
import dev.precedent.model.Spelling;
import dev.precedent.model.Symbols;
import dev.precedent.model.Type;
import dev.precedent.model.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the attributes of {@code domain.yaml}. */
final class VocabularyParser {
  private static final List<String> SHARED_KEYS = List.of("type", "unit", "column");
  private static final List<String> PROBLEM_KEYS =
      List.of("weight", "unknown", "measure", "formula");

  /** Which attribute each folded name or column belongs to. */
  private final Map<String, String> spellings = new HashMap<>();

  private VocabularyParser() {}

  static Vocabulary parse(Yaml problem, Yaml solution) {
    if (problem.entries().size() + solution.entries().size() > Limits.COLUMNS) {
      throw problem.fault(
          "there are more than " + Spelling.count(Limits.COLUMNS, "attribute") + ".");
    }
    VocabularyParser parser = new VocabularyParser();
    List<Attribute> plain = parser.part(problem, PROBLEM_KEYS);
    Vocabulary draft = new Vocabulary(plain, parser.part(solution, List.of()));
    return new Vocabulary(withFormulas(problem.entries(), draft), draft.solution());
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
    allow(entry, keys, "range", "values", "open");
    Type type = type(entry, keys);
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
    return new Attribute(name, type, column, entry.find("unit").map(Yaml::text).orElse(""), null);
  }

  private static Type type(Yaml entry, List<String> keys) {
    return switch (entry.require("type").word("number", "category", "ordinal", "boolean")) {
      case "number" -> {
        allow(entry, keys, "range");
        yield new Type.Numeric(entry.find("range").map(VocabularyParser::range).orElse(null));
      }
      case "category" -> {
        allow(entry, keys, "values", "open");
        boolean open = entry.find("open").map(Yaml::truth).orElse(false);
        yield new Type.Category(symbols(entry, open), open);
      }
      case "ordinal" -> {
        allow(entry, keys, "values");
        yield new Type.Ordinal(symbols(entry, false));
      }
      default -> {
        allow(entry, keys);
        yield new Type.Bool();
      }
    };
  }

  private static void allow(Yaml entry, List<String> keys, String... more) {
    entry.allow(Stream.concat(keys.stream(), Stream.of(more)).toArray(String[]::new));
  }

  private static Type.Range range(Yaml range) {
    List<Yaml> ends = range.items();
    if (ends.size() != 2 || ends.get(0).number() > ends.get(1).number()) {
      throw range.fault("a range is [low, high], with a decimal point and the lower number first.");
    }
    Type.Range result = new Type.Range(ends.get(0).number(), ends.get(1).number());
    if (Double.isInfinite(result.width())) {
      throw range.fault("the range is too wide to compute with.");
    }
    return result;
  }

  private static Symbols symbols(Yaml entry, boolean open) {
    if (open && entry.find("values").isEmpty()) {
      return new Symbols(List.of());
    }
    Yaml values = entry.require("values");
    Set<String> names = new LinkedHashSet<>();
    for (Yaml item : values.items()) {
      if (!names.add(item.text())) {
        throw item.fault(Spelling.quote(item.text()) + " is listed twice.");
      }
    }
    if (names.isEmpty() && !open) {
      throw values.fault("list at least one value, or set open: true.");
    }
    return new Symbols(List.copyOf(names));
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
          new Attribute(plain.name(), plain.type(), plain.column(), plain.unit(), formula));
    }
    return attributes;
  }
}
