package dev.precedent.learning;

import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Scorer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.stat.StatUtils;

/** One problem and some cases that compete to answer it. */
final class RankingExample {
  /** A right answer that nobody backs costs no more than this allows, so that noise cannot rule. */
  private static final double HOPE = 0.05;

  /**
   * For each case and each criterion: one minus its score, to the power p; 0 if the problem lacks
   * it.
   */
  final float[][] distances;

  private final double[] right;
  private final double[][] errors;

  /**
   * Makes a contest.
   *
   * @param right how right each case is, from 0 to 1; empty for a solution of numbers alone
   * @param errors for each number of the solution, by how much each case is off
   */
  RankingExample(float[][] distances, double[] right, double[][] errors) {
    this.distances = distances;
    this.right = right;
    this.errors = errors;
  }

  /** A problem's value for each of some criteria. */
  static Value[] values(List<Criterion> criteria, Values problem) {
    return criteria.stream().map(each -> problem.get(each.name())).toArray(Value[]::new);
  }

  /** The distances of some cases' problems from a problem, each given as its {@link #values}. */
  static float[][] distances(
      List<Criterion> criteria, double p, Value[] problem, List<Value[]> cases) {
    float[][] distances = new float[cases.size()][criteria.size()];
    for (int term = 0; term < criteria.size(); term++) {
      Scorer scorer = criteria.get(term).against(problem[term]);
      for (int i = 0; i < distances.length && problem[term].isKnown(); i++) {
        double distance = 1 - scorer.score(cases.get(i)[term], 0);
        distances[i][term] =
            (float)
                (p == 1 ? distance : p == 2 ? distance * distance : StrictMath.pow(distance, p));
      }
    }
    return distances;
  }

  /** Each case's weighted distance. */
  double[] totals(double[] weights) {
    double[] totals = new double[distances.length];
    for (int i = 0; i < totals.length; i++) {
      for (int term = 0; term < weights.length; term++) {
        totals[i] += weights[term] * distances[i][term];
      }
    }
    return totals;
  }

  /**
   * The loss when each case's share is exp(-its weighted distance), as in neighbourhood components
   * analysis (Goldberger and others 2004). Its derivative by each weight is added to the gradient.
   */
  double loss(double[] weights, double[] gradient) {
    double[] shares = totals(weights);
    double nearest = StatUtils.min(shares);
    Arrays.setAll(shares, i -> StrictMath.exp(nearest - shares[i]));
    double total = StatUtils.sum(shares);
    Arrays.setAll(shares, i -> shares[i] / total);
    double[] slopes = new double[shares.length];
    double loss = 0;
    if (right.length > 0) {
      double support =
          HOPE
              + IntStream.range(0, shares.length)
                  .filter(i -> right[i] > 0)
                  .mapToDouble(i -> right[i] * shares[i])
                  .sum();
      loss -= StrictMath.log(support);
      Arrays.setAll(slopes, i -> -right[i] / support);
    }
    for (double[] off : errors) {
      double error = dot(shares, off);
      double size = Math.hypot(error, 0.05);
      loss += 3 * size;
      Arrays.setAll(slopes, i -> slopes[i] + 3 * off[i] * error / size);
    }
    double mean = dot(shares, slopes);
    for (int i = 0; i < shares.length; i++) {
      double pull = shares[i] * (mean - slopes[i]);
      for (int term = 0; term < weights.length; term++) {
        gradient[term] += pull * distances[i][term];
      }
    }
    return loss;
  }

  private static double dot(double[] first, double[] second) {
    return new ArrayRealVector(first, false).dotProduct(new ArrayRealVector(second, false));
  }
}
