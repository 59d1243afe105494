package dev.precedent.model.codecs;

import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;

/**
 * Changes the number of samples along a line with a triangular filter, which interpolates when it
 * stretches and averages when it shrinks.
 */
public final class Resampling {
  private final int[] firsts;
  private final double[][] weights;

  public Resampling(int from, int to) {
    firsts = new int[to];
    weights = new double[to][];
    double step = (double) from / to;
    double reach = Math.max(1, step);
    for (int i = 0; i < to; i++) {
      double centre = (i + 0.5) * step - 0.5;
      int first = Math.max(0, (int) Math.floor(centre - reach) + 1);
      int last = Math.min(from - 1, (int) Math.ceil(centre + reach) - 1);
      double[] row = new double[last - first + 1];
      Arrays.setAll(row, j -> reach - Math.abs(first + j - centre));
      firsts[i] = first;
      weights[i] = MathArrays.normalizeArray(row, 1);
    }
  }

  public double[] apply(double[] line) {
    double[] result = new double[firsts.length];
    Arrays.setAll(result, i -> at(i, line, 0, 1));
    return result;
  }

  /** One new sample, of a line that begins at an offset and whose samples lie a stride apart. */
  public double at(int place, double[] samples, int offset, int stride) {
    double sum = 0;
    for (int j = 0; j < weights[place].length; j++) {
      sum += weights[place][j] * samples[offset + (firsts[place] + j) * stride];
    }
    return sum;
  }
}
