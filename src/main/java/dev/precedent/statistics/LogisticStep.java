package dev.precedent.statistics;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;

/** One step of Newton's method for a logistic regression. Its priors are the caller's to add. */
public final class LogisticStep {
  public final double[] gradient;

  /** Its lower half. */
  public final double[][] curvature;

  private final double[] weights;

  public LogisticStep(double[] weights) {
    this.weights = weights;
    gradient = new double[weights.length];
    curvature = new double[weights.length][weights.length];
  }

  public void add(double[] row, boolean right, double count) {
    double sum = 0;
    for (int a = 0; a < row.length; a++) {
      sum += weights[a] * row[a];
    }
    double chance = 1 / (1 + StrictMath.exp(-sum));
    for (int a = 0; a < row.length; a++) {
      if (row[a] != 0) {
        gradient[a] += count * (chance - (right ? 1 : 0)) * row[a];
        double bend = count * chance * (1 - chance) * row[a];
        for (int b = 0; b <= a; b++) {
          curvature[a][b] += bend * row[b];
        }
      }
    }
  }

  /**
   * Moves the weights that are not held, none by more than some reach, and tells how long the full
   * step was.
   */
  public double take(BitSet held, double reach) {
    for (int a = 0; a < weights.length; a++) {
      gradient[a] = held.get(a) ? 0 : gradient[a];
      for (int b = 0; b < a; b++) {
        curvature[a][b] = held.get(a) || held.get(b) ? 0 : curvature[a][b];
        curvature[b][a] = curvature[a][b];
      }
    }
    var change =
        new LUDecomposition(new Array2DRowRealMatrix(curvature, false))
            .getSolver()
            .solve(new ArrayRealVector(gradient, false));
    double length = change.getLInfNorm();
    Arrays.setAll(weights, a -> weights[a] - change.getEntry(a) / Math.max(1, length / reach));
    return length;
  }
}
