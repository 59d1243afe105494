package dev.precedent.similarity.text;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.util.MathArrays;

/** Fits {@link Topics} by accelerated gradient descent, with a penalty on the weights. */
public final class TopicLearner {
  /** A term of one case alone teaches nothing about another, and may be a name. */
  private static final int LEAST_TEXTS = 2;

  /** The weights of all terms and classes together, which bounds the file. */
  private static final int WEIGHTS = 300_000;

  private static final int STEPS = 150;
  private static final double MOMENTUM = 0.9;

  /** The penalties on the weights' squares and on their sizes. */
  public enum Penalty {
    /** Many terms each tell a little. */
    RIDGE(0.2, 0),
    /** A few terms tell nearly all, and the others get no weight. */
    LASSO(0.01, 0.4);

    private final double squares;
    private final double sizes;

    Penalty(double squares, double sizes) {
      this.squares = squares;
      this.sizes = sizes;
    }
  }

  private TopicLearner() {}

  /** Each text has one label or more, which count from 0. */
  public static Topics learn(List<Terms> texts, int[][] labels, Penalty penalty) {
    int classes = Stream.of(labels).flatMapToInt(IntStream::of).max().orElse(0) + 1;
    Topics topics = new Topics(blank(texts, classes));
    Topics.Table table = topics.table();
    List<Topics.Features> features = texts.stream().map(topics::features).toList();
    // The biases are one more row, of a term that every text has.
    double[][] rows = ArrayUtils.add(table.weights(), table.biases());
    double[] rates = rates(features, rows.length, penalty);
    double[][] speeds = new double[rows.length][classes];
    for (int step = 0; step < STEPS; step++) {
      double[][] slopes =
          Stream.of(rows)
              .map(row -> MathArrays.scale(penalty.squares, row))
              .toArray(double[][]::new);
      for (int i = 0; i < labels.length; i++) {
        Topics.Features text = features.get(i);
        double[] errors = topics.probabilities(text);
        for (int label : labels[i]) {
          errors[label] -= 1.0 / labels[i].length;
        }
        add(slopes[rows.length - 1], 1, errors);
        for (int j = 0; j < text.places().length; j++) {
          add(slopes[text.places()[j]], text.sizes()[j], errors);
        }
      }
      for (int row = 0; row < rows.length; row++) {
        for (int label = 0; label < classes; label++) {
          double push = -rates[row] * slopes[row][label];
          speeds[row][label] = MOMENTUM * speeds[row][label] + push;
          double moved = rows[row][label] + (MOMENTUM * speeds[row][label] + push);
          rows[row][label] =
              Math.copySign(Math.max(0, Math.abs(moved) - rates[row] * penalty.sizes), moved);
        }
      }
    }
    Stream.of(rows).forEach(row -> Arrays.setAll(row, label -> rounded(row[label])));
    return topics;
  }

  /** The commonest terms, with no weight yet. */
  private static Topics.Table blank(List<Terms> texts, int classes) {
    Map<Integer, Integer> counts = new TreeMap<>();
    texts.forEach(
        text ->
            IntStream.range(0, text.size())
                .forEach(i -> counts.merge(text.hash(i), 1, Integer::sum)));
    int[] terms =
        counts.entrySet().stream()
            .filter(each -> each.getValue() >= LEAST_TEXTS)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(WEIGHTS / Math.max(10, classes))
            .mapToInt(Map.Entry::getKey)
            .sorted()
            .toArray();
    IntToDoubleFunction rarity = count -> rounded(Terms.rarity(texts.size(), count));
    return new Topics.Table(
        rarity.applyAsDouble(1),
        new double[classes],
        terms,
        IntStream.of(terms).map(term -> counts.getOrDefault(term, 0)).mapToDouble(rarity).toArray(),
        new double[terms.length][classes]);
  }

  /** For each row, a step that cannot overshoot: one over a bound on the curvature. */
  private static double[] rates(List<Topics.Features> features, int rows, Penalty penalty) {
    double[] curvatures = new double[rows];
    for (Topics.Features text : features) {
      double total = 1 + DoubleStream.of(text.sizes()).sum();
      curvatures[rows - 1] += total;
      for (int j = 0; j < text.places().length; j++) {
        curvatures[text.places()[j]] += text.sizes()[j] * total;
      }
    }
    return DoubleStream.of(curvatures)
        .map(curvature -> 1 / (curvature / 2 + penalty.squares))
        .toArray();
  }

  private static void add(double[] sum, double factor, double[] addend) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * addend[i];
    }
  }

  private static double rounded(double number) {
    return Math.rint(100 * number) / 100 + 0.0;
  }
}
