package dev.precedent.testing;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded vocabulary with every type, measure and aggregation, and values to go with it. */
public final class RandomDomain {
  private static final List<String> CURVES =
      List.of(
          "linear",
          "linear",
          "linear",
          "{linear: 3}",
          "{threshold: 2}",
          "{polynomial: 2}",
          "{polynomial: 0.5}",
          "{exponential: 2}",
          "{sigmoid: {half: 3}}",
          "{trapezoid: {full: 1, zero: 4}}");
  private static final List<String> LINES =
      Stream.concat(
              CURVES.stream(),
              Stream.of(
                  "{cyclic: 7}",
                  "{cyclic: {period: 5, curve: {threshold: 1}}}",
                  "{below: {constant: 1}}",
                  "{above: {constant: 0.2}, below: {exponential: 9}}",
                  "{piecewise: [[-6, 0.2], [-3, 0], [0, 1], [2, 0.1], [5, 0.9]]}"))
          .toList();
  private static final List<String> AGGREGATES =
      List.of(
          "mean",
          "mean",
          "mean",
          "mean",
          "{minkowski: 2}",
          "{minkowski: 0.5}",
          "{minkowski: 7}",
          "minimum",
          "maximum");
  private static final String TREE = "tree: {v0: [v1, v2], v1: [v3, v4], v5: [v6]}";

  public final Domain domain;
  public final String yaml;
  private final Random random;
  private final Map<String, Supplier<String>> points = new LinkedHashMap<>();
  private final double unknowns;
  private final double regions;

  public RandomDomain(Random random) {
    this.random = random;
    unknowns = pick(List.of(0.0, 0.0, 0.2));
    regions = pick(List.of(0.0, 0.0, 0.05));
    StringBuilder text = new StringBuilder("format: 1\nproblem:\n");
    int count = 1 + random.nextInt(9);
    for (int i = 0; i < count; i++) {
      text.append(
          "  a%d: {%s, weight: %s, unknown: %s}\n"
              .formatted(
                  i,
                  attribute("a" + i),
                  pick(List.of(1, 1, 0.1, 2, 50)),
                  pick(List.of(0, 0.5, 1))));
    }
    text.append(
        "  n: {type: number, range: [0, 9], weight: 0}\n  twice: {type: number, range: [0, 18], formula: 2 * n, weight: %d}\n"
            .formatted(random.nextInt(2)));
    points.put("n", () -> Integer.toString(random.nextInt(10)));
    text.append("solution: {out: {type: category, values: [x, y, z]}}\nretrieval:\n  aggregate: ")
        .append(pick(AGGREGATES));
    if (count > 2 && random.nextBoolean()) {
      text.append(
          "\n  groups: {g: {attributes: [a0, a2], weight: 3, aggregate: %s}}"
              .formatted(pick(AGGREGATES)));
    }
    yaml = text.toString();
    domain = Domain.parse(yaml, "random");
  }

  public Values problem(double moreUnknowns) {
    Map<String, Value> values = new HashMap<>();
    points
        .keySet()
        .forEach(
            name ->
                values.put(
                    name,
                    random.nextDouble() < unknowns + moreUnknowns
                        ? Value.UNKNOWN
                        : value(name, regions)));
    return Values.of(domain.vocabulary().given(), values);
  }

  public Value value(String name, double chanceOfRegion) {
    Type type = domain.vocabulary().require(name).type();
    Supplier<Value> point =
        () -> new Inputs(domain).problem(Map.of(name, points.get(name).get())).get(name);
    if (random.nextDouble() >= chanceOfRegion) {
      return point.get();
    }
    Value set = Value.oneOf(List.of(point.get(), point.get()));
    if (type instanceof Type.Ordered line && random.nextBoolean()) {
      return line.between(
          line.span(set).low(),
          random.nextInt(4) == 0 ? Double.POSITIVE_INFINITY : line.span(set).high());
    }
    return random.nextInt(3) == 0 ? Value.ANY : set;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String attribute(String name) {
    int size = pick(List.of(7, 7, 70, 300));
    String values =
        IntStream.range(0, size).mapToObj(i -> "v" + i).collect(joining(", ", "values: [", "]"));
    Supplier<String> listed = () -> "v" + random.nextInt(random.nextBoolean() ? 7 : size);
    Supplier<String> word =
        () ->
            Integer.toString(random.nextInt(500), 4).replace('1', random.nextBoolean() ? 'A' : 'a')
                + "x";
    String table =
        "{table: {v0: {v1: 0.9, v2: 0.3}, v1: {v0: 0.2, v1: 0.6, v3: 0.7}, v2: {v6: 1}}}";
    String taxonomy =
        "{taxonomy: {method: %s, %s}}"
            .formatted(pick(List.of("ancestor", "wu-palmer", "path")), TREE);
    double scale = pick(List.of(1.0, 1.0, 1.0, 1e-7, 40.0));
    double offset = pick(List.of(0.0, 0.0, 1e9));
    return switch (random.nextInt(14)) {
      case 0 -> with(name, listed, "type: category, " + values);
      case 1 ->
          with(
              name,
              listed,
              "type: category, "
                  + values
                  + ", measure: "
                  + pick(List.of(table, taxonomy, "jaro-winkler")));
      case 2 ->
          with(
              name,
              listed,
              "type: ordinal, "
                  + values
                  + ", measure: "
                  + pick(List.of(table, "linear", pick(LINES))));
      case 3 -> with(name, () -> pick(List.of("yes", "no")), "type: boolean");
      case 4 -> with(name, word, "type: category, open: true");
      case 5 ->
          with(
              name,
              word,
              "type: string, measure: "
                  + pick(List.of("edit-distance", "jaro-winkler", "{n-gram: 2}")));
      case 6 ->
          with(
              name,
              () -> pick(List.of("[]", listed.get(), listed.get() + "," + listed.get())),
              "type: set, "
                  + values
                  + ", measure: "
                  + pick(List.of("jaccard", "containment", "{best-match: " + taxonomy + "}")));
      case 7 ->
          with(
              name,
              () -> LocalDate.ofEpochDay(19_000 + random.nextInt(30)).toString(),
              "type: date, range: [2022-01-08, 2022-02-01], measure: " + pick(LINES));
      case 8 ->
          with(name, () -> random.nextInt(24) + ":" + (10 + random.nextInt(50)), "type: time");
      case 9 ->
          with(
              name,
              () -> random.nextInt(200) / 100.0 + " " + random.nextInt(200) / 100.0,
              "type: location, measure: " + pick(List.of("linear", "{exponential: 30}")));
      case 10 ->
          with(
              name,
              () -> Integer.toString(random.nextInt(10)),
              "type: number, range: [0, " + pick(List.of(9, 9, 0)) + "], measure: " + pick(LINES));
      default ->
          with(
              name,
              () -> Numbers.unambiguous(offset + scale * (5 + 3 * random.nextGaussian())),
              random.nextInt(4) == 0
                  ? "type: number, range: [0.5, 10], scale: log"
                  : "type: number, range: [0, 10], measure: " + pick(LINES));
    };
  }

  private String with(String name, Supplier<String> point, String declaration) {
    points.put(name, point);
    return declaration;
  }
}
