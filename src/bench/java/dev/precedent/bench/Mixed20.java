package dev.precedent.bench;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.CaseBase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The workload mixed-20: twelve numbers from 0 to 1 and eight categories, the last two with a table
 * of random scores, under weights from 1 to 5. Clustered points lie around 50 centres.
 */
final class Mixed20 {
  static final int NUMBERS = 12;
  static final int[] SIZES = {3, 5, 8, 12, 20, 30, 10, 25};
  static final int K = 10;
  private static final int TABLES = 2;

  final double[] weights;

  /** For each category, the score by the query's code and the case's; null for plain equality. */
  final double[][][] tables = new double[SIZES.length][][];

  final String yaml;
  final Domain domain;
  private final Random random = new Random(20);
  private final List<Point> centres = new ArrayList<>();

  static final class Point {
    final double[] numbers = new double[NUMBERS];
    final int[] codes = new int[SIZES.length];
  }

  Mixed20(boolean clustered) {
    weights = random.ints(NUMBERS + SIZES.length, 1, 6).asDoubleStream().toArray();
    StringBuilder text = new StringBuilder("format: 1\nproblem:\n");
    for (int i = 0; i < NUMBERS; i++) {
      text.append("  n%d: {type: number, range: [0, 1], weight: %s}\n".formatted(i, weights[i]));
    }
    for (int i = 0; i < SIZES.length; i++) {
      List<String> values = IntStream.range(0, SIZES[i]).mapToObj(code -> "v" + code).toList();
      text.append(
          "  c%d: {type: category, values: %s, weight: %s%s}\n"
              .formatted(
                  i, values, weights[NUMBERS + i], i < SIZES.length - TABLES ? "" : table(i)));
    }
    yaml =
        text
            + "solution: {label: {type: category, values: [v0, v1, v2]}}\nretrieval: {k: "
            + K
            + "}\n";
    domain = Domain.parse(yaml, "mixed-20");
    centres.addAll(Stream.generate(this::next).limit(clustered ? 50 : 0).toList());
  }

  Point next() {
    Point centre = centres.isEmpty() ? null : centres.get(random.nextInt(centres.size()));
    Point point = new Point();
    Arrays.setAll(
        point.numbers,
        i ->
            centre == null
                ? random.nextDouble()
                : Math.max(0, Math.min(1, centre.numbers[i] + 0.05 * random.nextGaussian())));
    Arrays.setAll(
        point.codes,
        i ->
            centre != null && random.nextDouble() < 0.8
                ? centre.codes[i]
                : random.nextInt(SIZES[i]));
    return point;
  }

  /** A point as a problem, each of whose values is unknown with some chance. */
  Values problem(Point point, double unknown) {
    Map<String, Value> values = new HashMap<>();
    List<Attribute> attributes = domain.vocabulary().problem();
    for (int i = 0; i < attributes.size(); i++) {
      if (unknown == 0 || random.nextDouble() >= unknown) {
        values.put(
            attributes.get(i).name(),
            i < NUMBERS
                ? new Value.Real(point.numbers[i])
                : new Value.Symbol("v" + point.codes[i - NUMBERS]));
      }
    }
    return Values.of(attributes, values);
  }

  /** Exactly half of a problem's values. */
  Values half(Values problem) {
    List<Attribute> attributes = new ArrayList<>(domain.vocabulary().problem());
    Collections.shuffle(attributes, random);
    return problem.only(attributes.subList(0, attributes.size() / 2));
  }

  Case toCase(int number, Point point, double unknown, long revision) {
    return new Case(
        Case.numbered(number),
        problem(point, unknown),
        new Values(Map.of("label", new Value.Symbol("v" + point.codes[0]))),
        "",
        revision);
  }

  CaseBase caseBase(int size, double unknown) {
    CaseBase.Edit edit = CaseBase.empty(domain.vocabulary(), domain.similarity()).edit();
    IntStream.range(0, size).forEach(number -> edit.add(toCase(number, next(), unknown, 1)));
    return edit.commit(1);
  }

  private String table(int category) {
    double[][] table = new double[SIZES[category]][SIZES[category]];
    Map<String, Map<String, Double>> cells = new TreeMap<>();
    for (int q = 0; q < table.length; q++) {
      for (int c = 0; c <= q; c++) {
        table[q][c] = q == c ? 1 : random.nextInt(100) / 100.0;
        table[c][q] = table[q][c];
        cells.computeIfAbsent("v" + q, key -> new TreeMap<>()).put("v" + c, table[q][c]);
        cells.computeIfAbsent("v" + c, key -> new TreeMap<>()).put("v" + q, table[q][c]);
      }
    }
    tables[category] = table;
    return ", measure: {table: " + Json.write(cells) + "}";
  }
}
