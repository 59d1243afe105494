package dev.precedent.learning;

import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.forest.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Learns a category's table: two values are alike if their cases have like solutions (Stanfill and
 * Waltz 1986).
 */
final class ValueDifferences {
  static final int MOST_VALUES = 30;

  /** The score of two values that the solutions do not tell apart. */
  private static final double ALIKE = 0.8;

  /** Each value counts this many typical cases as its own, so that a rare one is like the mean. */
  private static final double TYPICAL = 3;

  private ValueDifferences() {}

  /** None for an attribute that is no closed category of three values or more. */
  static Optional<Tuning.Local> table(
      Attribute attribute, Examples examples, List<Values> problems) {
    if (!(attribute.type() instanceof Type.Category category) || category.open()) {
      return Optional.empty();
    }
    List<String> values =
        Feature.find(attribute, problems).orElseThrow().codes().keySet().stream()
            .limit(MOST_VALUES)
            .sorted()
            .toList();
    Targets targets = examples.targets();
    double[] overall = sums(targets, IntStream.range(0, problems.size()).toArray());
    List<double[]> means = new ArrayList<>();
    for (String value : values) {
      int[] rows =
          IntStream.range(0, problems.size())
              .filter(row -> problems.get(row).text(attribute.name()).equals(Optional.of(value)))
              .toArray();
      double[] mean = sums(targets, rows);
      Arrays.setAll(
          mean, i -> (mean[i] + TYPICAL * overall[i] / problems.size()) / (rows.length + TYPICAL));
      means.add(mean);
    }
    double widest =
        means.stream()
            .flatMapToDouble(a -> means.stream().mapToDouble(b -> MathArrays.distance1(a, b)))
            .max()
            .orElse(0);
    if (values.size() < 3 || widest == 0) {
      return Optional.empty();
    }
    Map<String, Map<String, Double>> table = new LinkedHashMap<>();
    for (int a = 0; a < values.size(); a++) {
      for (int b = 0; b < values.size(); b++) {
        double score =
            Math.rint(100 * ALIKE * (1 - MathArrays.distance1(means.get(a), means.get(b)) / widest))
                / 100;
        if (a != b && score > 0) {
          table
              .computeIfAbsent(values.get(a), key -> new LinkedHashMap<>())
              .put(values.get(b), score);
        }
      }
    }
    return Optional.of(Tuning.Local.table(table));
  }

  /** The count of each class, and then the sum of each number. */
  private static double[] sums(Targets targets, int[] rows) {
    double[] sums = new double[targets.classes() + targets.numbers().length];
    for (int row : rows) {
      sums[targets.labels()[row]]++;
      for (int n = 0; n < targets.numbers().length; n++) {
        sums[targets.classes() + n] += targets.numbers()[n][row];
      }
    }
    return sums;
  }
}
