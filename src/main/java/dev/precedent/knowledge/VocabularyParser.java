package dev.precedent.knowledge;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Expression;
import dev.precedent.model.Attribute;
import dev.precedent.model.ContentType;
import dev.precedent.model.Formula;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Moments;
import dev.precedent.model.Names;
import dev.precedent.model.Spelling;
import dev.precedent.model.Symbols;
import dev.precedent.model.Type;
import dev.precedent.model.Vocabulary;
import dev.precedent.text.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the attributes of {@code domain.yaml}. */
final class VocabularyParser {
  private static final List<String> SHARED_KEYS = List.of("type", "unit", "column", "label");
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
        new Vocabulary(plain, parser.part(solution, List.of("costs", "tolerance", "step")));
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
    allow(entry, keys, "range", "valid", "values", "open", "inferred", "length", "language");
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
    return new Attribute(
        name,
        type,
        column,
        entry.find("unit").map(Yaml::text).orElse(""),
        null,
        entry.find("label").map(Yaml::text).orElse(""),
        ChecksParser.parse(entry, type, moreKeys.equals(PROBLEM_KEYS)));
  }

  private static Type type(Yaml entry, List<String> keys) {
    String word =
        entry
            .require("type")
            .word(
                "number",
                "category",
                "ordinal",
                "boolean",
                "string",
                "set",
                "date",
                "time",
                "datetime",
                "location",
                "text",
                "series",
                "vector",
                "graph",
                "image");
    return switch (word) {
      case "number" -> {
        allow(entry, keys, "range", "valid");
        yield new Type.Numeric(range(entry, Yaml::number));
      }
      case "date", "time", "datetime" -> {
        allow(entry, keys, "range", "valid");
        Type.Moment plain =
            new Type.Moment(Moments.Kind.valueOf(word.toUpperCase(Locale.ROOT)), null);
        yield new Type.Moment(plain.kind(), range(entry, end -> ChecksParser.position(end, plain)));
      }
      case "category", "set" -> {
        allow(entry, keys, "values", "open", "inferred");
        boolean open = entry.find("open").map(Yaml::truth).orElse(false);
        Type.Category category =
            new Type.Category(symbols(entry, open, TaxonomyParser.nodes(entry)), open);
        yield word.equals("set") ? new Type.Tags(category) : category;
      }
      case "ordinal" -> {
        allow(entry, keys, "values");
        yield new Type.Ordinal(symbols(entry, false, List.of()));
      }
      case "text" -> {
        allow(entry, keys, "language");
        yield new Type.Prose(
            entry
                .find("language")
                .map(given -> given.word(Analysis.LANGUAGES.toArray(String[]::new)))
                .orElse(Type.Prose.ENGLISH));
      }
      case "series" -> {
        allow(entry, keys, "range", "length");
        yield new ContentType.Series(
            range(entry, Yaml::number),
            entry.find("length").map(given -> given.whole(1, Limits.SEQUENCE)).orElse(null));
      }
      case "vector" -> {
        allow(entry, keys, "length");
        yield new ContentType.Vector(entry.require("length").whole(1, Limits.SEQUENCE));
      }
      default -> {
        allow(entry, keys);
        yield switch (word) {
          case "boolean" -> new Type.Bool();
          case "string" -> new Type.ShortText();
          case "graph" -> new ContentType.Structure();
          case "image" -> new ContentType.Image();
          default -> new Type.Location();
        };
      }
    };
  }

  private static void allow(Yaml entry, List<String> keys, String... more) {
    entry.allow(Stream.concat(keys.stream(), Stream.of(more)).toArray(String[]::new));
  }

  private static Type.@Nullable Range range(Yaml entry, ToDoubleFunction<Yaml> position) {
    Yaml range = entry.find("range").orElse(null);
    if (range == null) {
      return null;
    }
    double[] ends = range.items().stream().mapToDouble(position).toArray();
    if (ends.length != 2 || ends[0] > ends[1]) {
      throw range.fault("a range is [low, high], with a decimal point and the lower number first.");
    }
    Type.Range result = new Type.Range(ends[0], ends[1]);
    if (Double.isInfinite(result.width())) {
      throw range.fault("the range is too wide to compute with.");
    }
    return result;
  }

  private static Symbols symbols(Yaml entry, boolean open, List<String> nodes) {
    Optional<Yaml> values =
        open || !nodes.isEmpty() ? entry.find("values") : Optional.of(entry.require("values"));
    Set<String> names = new LinkedHashSet<>();
    for (Yaml item : values.map(Yaml::items).orElse(List.of())) {
      if (!names.add(item.text())) {
        throw item.fault(Spelling.quote(item.text()) + " is listed twice.");
      }
    }
    Symbols listed = new Symbols(List.copyOf(names));
    nodes.stream().filter(node -> listed.find(node).isEmpty()).forEach(names::add);
    if (names.isEmpty() && !open) {
      throw entry.fault("list at least one value, or set open: true.");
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
          new Attribute(
              plain.name(),
              plain.type(),
              plain.column(),
              plain.unit(),
              formula,
              plain.label(),
              plain.checks()));
    }
    return attributes;
  }
}
