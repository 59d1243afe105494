package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.MeasureProvider;
import dev.precedent.similarity.measures.Custom;
import dev.precedent.similarity.measures.StringMeasure;
import dev.precedent.similarity.measures.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Reads an attribute's {@code measure}. A measure is a word, or one key with its parameters. */
public final class MeasureParser {
  private static final String[] SPELLINGS = {
    "edit-distance", "jaro-winkler", "n-gram", "shingles", "equal"
  };

  private MeasureParser() {}

  public static Measure measure(Yaml entry, Type type) {
    return entry.isMapping() && entry.find("custom").isPresent()
        ? custom(entry.choice("custom").parameters(), type)
        : Kind.of(type).measure(entry);
  }

  /** For values that a table can list. */
  public static Measure tabled(Yaml entry, Type type) {
    return chosen(entry.choice("table", "custom"), type);
  }

  /** For values that are names: by a table, a taxonomy or their spelling. */
  public static Measure named(Yaml entry, Type type) {
    return chosen(
        entry.choice(
            Stream.concat(
                    Stream.of("table", "taxonomy", "case-sensitive", "custom"),
                    Stream.of(SPELLINGS))
                .toArray(String[]::new)),
        type);
  }

  private static Measure chosen(Yaml.Choice choice, Type type) {
    return switch (choice.word()) {
      case "table" -> table(choice.parameters(), type);
      case "taxonomy" -> TaxonomyParser.taxonomy(choice.parameters(), type);
      case "case-sensitive" ->
          new StringMeasure.CaseSensitive(spelling(choice.parameters().choice(SPELLINGS)));
      case "custom" -> custom(choice.parameters(), type);
      case "equal" ->
          type instanceof Type.ShortText
              ? spelling(choice)
              : choice.plain(Kind.of(type).usualMeasure());
      default -> spelling(choice);
    };
  }

  private static StringMeasure spelling(Yaml.Choice choice) {
    IntSupplier run = () -> choice.given().map(n -> n.whole(1, 10)).orElse(3);
    return switch (choice.word()) {
      case "edit-distance" ->
          choice
              .given()
              .<StringMeasure>map(
                  most -> new StringMeasure.EditsUpTo(most.whole(1, Limits.STRING_CHARS)))
              .orElseGet(StringMeasure.Edits::new);
      case "jaro-winkler" -> choice.plain(new StringMeasure.JaroWinkler());
      case "n-gram" -> new StringMeasure.Grams(run.getAsInt());
      case "shingles" -> new StringMeasure.Shingles(run.getAsInt());
      default -> choice.plain(new StringMeasure.Equal());
    };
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
    return new Table(cells, Kind.of(type).usualMeasure());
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
