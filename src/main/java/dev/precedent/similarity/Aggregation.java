package dev.precedent.similarity;

import java.util.Arrays;

/** Combines scores into one. Raising a score never lowers the result. */
public sealed interface Aggregation {
  /** Combines the scores from one place up to another, each with its weight above 0. */
  double combine(double[] scores, double[] weights, int from, int to);

  /** Whether the result never exceeds the weighted mean, which the index then uses as a bound. */
  default boolean isAtMostMean() {
    return power() >= 1;
  }

  /**
   * The power of the losses whose weighted mean it rests on. From 1 up it is concave in the scores.
   */
  double power();

  /** If it is concave: how much it rises, at most, with each of the scores from here. */
  default double[] slopes(double[] scores, double[] weights, int from, int to) {
    double loss = 1 - combine(scores, weights, from, to);
    double[] slopes = new double[to - from];
    double total = Arrays.stream(weights, from, to).sum();
    for (int i = from; i < to; i++) {
      if (loss > 0 && Double.isInfinite(power()) && 1 - scores[i] >= loss - 1e-15) {
        slopes[i - from] = 1;
        return slopes;
      }
    }
    Arrays.setAll(
        slopes,
        i ->
            weights[from + i]
                / total
                * (loss > 0 ? Math.pow((1 - scores[from + i]) / loss, power() - 1) : 1));
    return slopes;
  }

  /** The weighted mean. */
  record Mean() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      double sum = 0;
      double total = 0;
      for (int i = from; i < to; i++) {
        sum += weights[i] * scores[i];
        total += weights[i];
      }
      return sum / total;
    }

    @Override
    public double power() {
      return 1;
    }
  }

  /** 1 - (sum of w (1 - s)^p / sum of w)^(1/p). */
  record Minkowski(double p) implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      double farthest = 1 - new Minimum().combine(scores, weights, from, to);
      if (farthest == 0) {
        return 1;
      }
      // Relative to the farthest, so that a large p cannot underflow into "identical".
      double sum = 0;
      double total = 0;
      for (int i = from; i < to; i++) {
        double part = (1 - scores[i]) / farthest;
        sum += weights[i] * (p == 2 ? part * part : Math.pow(part, p));
        total += weights[i];
      }
      return 1 - farthest * Math.pow(sum / total, 1 / p);
    }

    @Override
    public double power() {
      return p;
    }
  }

  /** The least score, whatever the weights. */
  record Minimum() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      double least = 1;
      for (int i = from; i < to; i++) {
        least = Math.min(least, scores[i]);
      }
      return least;
    }

    @Override
    public double power() {
      return Double.POSITIVE_INFINITY;
    }
  }

  /** The greatest score, whatever the weights. */
  record Maximum() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      return Arrays.stream(scores, from, to).max().orElseThrow();
    }

    @Override
    public double power() {
      return Double.NEGATIVE_INFINITY;
    }
  }

  /** The root of the weighted mean of the squared scores, which favours a few close matches. */
  record RootMeanSquare() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      double sum = 0;
      double total = 0;
      for (int i = from; i < to; i++) {
        sum += weights[i] * scores[i] * scores[i];
        total += weights[i];
      }
      return Math.sqrt(sum / total);
    }

    /** Like the maximum, it may lie above the mean. */
    @Override
    public double power() {
      return Double.NEGATIVE_INFINITY;
    }
  }
}
