package dev.precedent.similarity;

import java.util.Arrays;

/** Combines scores into one. Raising a score never lowers the result. */
public sealed interface Aggregation {
  /** Combines the scores from one place up to another, each with its weight above 0. */
  double combine(double[] scores, double[] weights, int from, int to);

  /** Whether the result never exceeds the weighted mean, which the index then uses as a bound. */
  boolean isAtMostMean();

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
    public boolean isAtMostMean() {
      return true;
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
    public boolean isAtMostMean() {
      return p >= 1;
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
    public boolean isAtMostMean() {
      return true;
    }
  }

  /** The greatest score, whatever the weights. */
  record Maximum() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights, int from, int to) {
      return Arrays.stream(scores, from, to).max().orElseThrow();
    }

    @Override
    public boolean isAtMostMean() {
      return false;
    }
  }
}
