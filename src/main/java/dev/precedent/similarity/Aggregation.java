package dev.precedent.similarity;

/** Combines the attributes' scores into one similarity. */
public sealed interface Aggregation {
  /** Combines one or more scores, each with its weight above 0. */
  double combine(double[] scores, double[] weights);

  /** The weighted mean. */
  record Mean() implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights) {
      double sum = 0;
      double total = 0;
      for (int i = 0; i < scores.length; i++) {
        sum += weights[i] * scores[i];
        total += weights[i];
      }
      return sum / total;
    }
  }

  /** 1 - (sum of w (1 - s)^p / sum of w)^(1/p); for an infinite p, the least score. */
  record Minkowski(double p) implements Aggregation {
    @Override
    public double combine(double[] scores, double[] weights) {
      double farthest = 0;
      for (double score : scores) {
        farthest = Math.max(farthest, 1 - score);
      }
      if (farthest == 0 || Double.isInfinite(p)) {
        return 1 - farthest;
      }
      // Relative to the farthest, so that a large p cannot underflow into "identical".
      double sum = 0;
      double total = 0;
      for (int i = 0; i < scores.length; i++) {
        sum += weights[i] * Math.pow((1 - scores[i]) / farthest, p);
        total += weights[i];
      }
      return 1 - farthest * Math.pow(sum / total, 1 / p);
    }
  }
}
