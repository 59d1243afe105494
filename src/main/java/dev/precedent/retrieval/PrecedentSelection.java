package dev.precedent.retrieval;

import dev.precedent.model.InputException;
import java.util.Arrays;

/**
 * How learned knowledge picks precedents from a shortlist, and how it weighs them.
 *
 * @param sharpness how fast a weight falls with distance; with 0 the k nearest weigh the same
 * @param blend the part of the vote that goes by forest proximity, and not by similarity
 * @param identical the part that is set aside for cases with the very same problem, if there are
 *     any
 */
public record PrecedentSelection(double sharpness, double blend, double identical) {
  /**
   * Added to each distance, as a part of the k-th, so that the nearest case has a finite weight.
   */
  private static final double SOFTNESS = 0.2;

  public PrecedentSelection {
    if (!(sharpness >= 0
        && sharpness <= 100
        && blend >= 0
        && blend <= 1
        && identical >= 0
        && identical < 1)) {
      throw new InputException("the settings of the vote are out of range.");
    }
  }

  /** Each case's weight. At most k are above 0, and those sum to 1. */
  public double[] weigh(Shortlist.Scores scores, int k) {
    double[] similarities = scores.similarities();
    int count = Math.min(k, similarities.length);
    double[] near = new double[similarities.length];
    for (int i = 0; i < count; i++) {
      double farthest = 1 - similarities[count - 1];
      double distance = farthest > 0 ? (1 - similarities[i]) / farthest : 0;
      near[i] = StrictMath.pow(distance + SOFTNESS, -sharpness);
    }
    double[] weights = best(near, k);
    if (blend > 0) {
      weights = best(mix(weights, best(scores.proximities(), k), blend), k);
    }
    return identical > 0 ? best(mix(weights, best(scores.identical(), k), identical), k) : weights;
  }

  private static double[] mix(double[] first, double[] second, double part) {
    double[] mixed = new double[first.length];
    boolean any = false;
    for (int i = 0; i < mixed.length; i++) {
      mixed[i] = (1 - part) * first[i] + part * second[i];
      any |= second[i] > 0;
    }
    return any ? mixed : first;
  }

  /** The k greatest weights, scaled to sum to 1, and 0 for the rest. The earlier wins a tie. */
  private static double[] best(double[] weights, int k) {
    double[] sorted = new double[weights.length];
    int positive = 0;
    for (double weight : weights) {
      sorted[positive] = weight;
      positive += weight > 0 ? 1 : 0;
    }
    double least = 0;
    int ties = 0;
    if (positive > k) {
      Arrays.sort(sorted, 0, positive);
      least = sorted[positive - k];
      while (ties < k && sorted[positive - k + ties] == least) {
        ties++;
      }
    }
    double[] kept = new double[weights.length];
    double total = 0;
    for (int i = 0; i < kept.length; i++) {
      if (weights[i] > least || (weights[i] == least && ties-- > 0)) {
        kept[i] = weights[i];
        total += weights[i];
      }
    }
    for (int i = 0; i < kept.length && total > 0; i++) {
      kept[i] /= total;
    }
    return kept;
  }
}
