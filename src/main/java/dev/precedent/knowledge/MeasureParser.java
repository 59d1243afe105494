package dev.precedent.knowledge;

import dev.precedent.model.ContentType;
import dev.precedent.model.Limits;
import dev.precedent.model.Spelling;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Along;
import dev.precedent.similarity.Custom;
import dev.precedent.similarity.GreatCircle;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.MeasureProvider;
import dev.precedent.similarity.Overlap;
import dev.precedent.similarity.Partners;
import dev.precedent.similarity.Spelt;
import dev.precedent.similarity.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Reads an attribute's {@code measure}. A measure is a word, or one key with its parameters. */
final class MeasureParser {
  private static final String[] SPELLINGS = {
    "edit-distance", "jaro-winkler", "n-gram", "shingles", "equal"
  };

  private MeasureParser() {}

  static Measure measure(Yaml entry, Type type) {
    if (entry.isMapping() && entry.find("custom").isPresent()) {
      return custom(entry.choice("custom").parameters(), type);
    } else if (type instanceof Type.Ordered line
        && !(type instanceof Type.Ordinal
            && entry.isMapping()
            && entry.find("table").isPresent())) {
      return new Along(line, CurveParser.difference(entry, line));
    } else if (type instanceof Type.Prose prose) {
      return ContentMeasureParser.text(entry, prose);
    } else if (type instanceof ContentType content) {
      return ContentMeasureParser.content(entry, content);
    } else if (type instanceof Type.Location) {
      return new GreatCircle(CurveParser.curve(entry, () -> Measure.KILOMETRES));
    } else if (type instanceof Type.Tags tags) {
      Yaml.Choice choice =
          entry.choice("jaccard", "containment", "best-match", "partners", "custom");
      return switch (choice.word()) {
        case "jaccard" -> choice.plain(new Overlap.Jaccard());
        case "containment" -> choice.plain(new Overlap.Containment());
        case "partners" -> partners(choice, tags);
        default ->
            new Partners(
                measure(choice.parameters(), tags.member()),
                Partners.Lead.QUERY,
                false,
                Partners.Combination.MEAN);
      };
    }
    Yaml.Choice choice =
        type instanceof Type.Category || type instanceof Type.ShortText
            ? entry.choice(
                Stream.concat(
                        Stream.of("table", "taxonomy", "case-sensitive", "custom"),
                        Stream.of(SPELLINGS))
                    .toArray(String[]::new))
            : entry.choice("table", "custom");
    return switch (choice.word()) {
      case "table" -> table(choice.parameters(), type);
      case "taxonomy" -> TaxonomyParser.taxonomy(choice.parameters(), type);
      case "case-sensitive" ->
          new Spelt.CaseSensitive(spelling(choice.parameters().choice(SPELLINGS)));
      case "custom" -> custom(choice.parameters(), type);
      case "equal" ->
          type instanceof Type.ShortText ? spelling(choice) : choice.plain(Measure.of(type));
      default -> spelling(choice);
    };
  }

  private static Spelt spelling(Yaml.Choice choice) {
    IntSupplier run = () -> choice.given().map(n -> n.whole(1, 10)).orElse(3);
    return switch (choice.word()) {
      case "edit-distance" ->
          choice
              .given()
              .<Spelt>map(most -> new Spelt.EditsUpTo(most.whole(1, Limits.STRING_CHARS)))
              .orElseGet(Spelt.Edits::new);
      case "jaro-winkler" -> choice.plain(new Spelt.JaroWinkler());
      case "n-gram" -> new Spelt.Grams(run.getAsInt());
      case "shingles" -> new Spelt.Shingles(run.getAsInt());
      default -> choice.plain(new Spelt.Equal());
    };
  }

  private static Measure partners(Yaml.Choice choice, Type.Tags type) {
    choice.parameters().allow("measure", "lead", "partner", "combine");
    BiFunction<String, String[], String> word =
        (key, words) ->
            choice
                .find(key)
                .map(given -> given.word(words))
                .orElse(words[0])
                .toUpperCase(Locale.ROOT);
    return new Partners(
        measure(choice.parameters().require("measure"), type.member()),
        Partners.Lead.valueOf(word.apply("lead", new String[] {"query", "case", "longer"})),
        word.apply("partner", new String[] {"best", "worst"}).equals("WORST"),
        Partners.Combination.valueOf(word.apply("combine", new String[] {"mean", "max", "min"})));
  }

  static Aggregation aggregation(Yaml entry) {
    Yaml.Choice choice =
        entry.choice("mean", "minkowski", "minimum", "maximum", "root-mean-square");
    return switch (choice.word()) {
      case "mean" -> choice.plain(new Aggregation.Mean());
      case "minimum" -> choice.plain(new Aggregation.Minimum());
      case "root-mean-square" -> choice.plain(new Aggregation.RootMeanSquare());
      case "maximum" -> choice.plain(new Aggregation.Maximum());
      default ->
          Set.of("inf", ".inf", "infinity").contains(Spelling.fold(choice.parameters().text()))
              ? new Aggregation.Minimum()
              : new Aggregation.Minkowski(choice.parameters().number(0.1, 1000));
    };
  }

  private static Measure table(Yaml table, Type type) {
    Map<Value, Map<Value, Double>> cells = new HashMap<>();
    table
        .entries()
        .forEach(
            (query, row) -> {
              Map<Value, Double> scores =
                  cells.computeIfAbsent(point(row, type, query), key -> new HashMap<>());
              row.entries()
                  .forEach(
                      (stored, cell) -> scores.put(point(cell, type, stored), cell.fraction()));
            });
    return new Table(cells, Measure.of(type));
  }

  private static Value point(Yaml place, Type type, String text) {
    return place.at("the table has", () -> type.point(new Value.Symbol(text)));
  }

  private static Measure custom(Yaml entry, Type type) {
    Map<String, String> parameters = new LinkedHashMap<>();
    String name = (entry.isMapping() ? entry.require("name") : entry).text();
    if (entry.isMapping()) {
      entry.entries().forEach((key, value) -> parameters.put(key, value.text()));
      parameters.remove("name");
    }
    Map<String, MeasureProvider> providers = new TreeMap<>();
    Measure measure = null;
    try {
      ServiceLoader.load(MeasureProvider.class)
          .forEach(provider -> providers.put(provider.name(), provider));
      if (providers.containsKey(name)) {
        measure = providers.get(name).create(type, Collections.unmodifiableMap(parameters));
      }
    } catch (RuntimeException | ServiceConfigurationError e) {
      throw entry.fault(
          "the measure " + Spelling.quote(name) + " could not be made: " + e.getMessage());
    }
    if (measure == null) {
      throw entry.fault(
          "no measure "
              + Spelling.quote(name)
              + " is on the class path."
              + Spelling.suggest(name, providers.keySet()));
    }
    return new Custom(name, measure);
  }
}
