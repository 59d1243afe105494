package dev.precedent.similarity.measures;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/**
 * Dynamic time warping within a band (Sakoe and Chiba 1978): the root of the least sum of squared
 * differences, over the length. A case's distance from the query's envelope bounds that from below,
 * and lets the table be given up early (Rakthanmanon and others 2012).
 *
 * @param window how far a reading may shift, as a part of the length
 */
public record Warping(double window) implements SeriesMeasure.Distance {
  /** The window, unless a measure says otherwise. */
  public static final double WINDOW = 0.1;

  /** A longer series is averaged down to this, since the work grows with the square. */
  private static final int LONGEST = 2_000;

  @Override
  public int length(int readings) {
    return Math.min(LONGEST, readings);
  }

  @Override
  public SeriesMeasure.Ruler from(double[] query) {
    return new Band(query, (int) Math.ceil(window * query.length - 1e-9));
  }

  private static final class Band implements SeriesMeasure.Ruler {
    private final double[] query;
    private final int reach;

    /** The least and greatest of the query within reach of each place; empty until needed. */
    private double[] lows = {};

    private double[] highs = {};

    Band(double[] query, int reach) {
      this.query = query;
      this.reach = reach;
    }

    @Override
    public double atLeast(double[] stored) {
      return Math.sqrt(outside(stored)[0] / query.length);
    }

    @Override
    public double to(double[] stored, double limit) {
      int length = query.length;
      double most = limit * limit * length;
      double[] rest = Double.isFinite(limit) ? outside(stored) : new double[length + 1];
      // Cell j + 1 is the cheapest path to the query's reading j.
      double[] above = new double[length + 1];
      double[] row = new double[length + 1];
      Arrays.fill(above, 1, length + 1, Double.POSITIVE_INFINITY);
      Arrays.fill(row, Double.POSITIVE_INFINITY);
      for (int i = 0; i < length; i++) {
        int first = Math.max(0, i - reach);
        int last = Math.min(length - 1, i + reach);
        double left = Double.POSITIVE_INFINITY;
        double least = left;
        row[first] = left;
        for (int j = first; j <= last; j++) {
          double gap = stored[i] - query[j];
          double before = above[j] < above[j + 1] ? above[j] : above[j + 1];
          left = gap * gap + (left < before ? left : before);
          least = left < least ? left : least;
          row[j + 1] = left;
        }
        if (least + rest[i + 1] > most) {
          return Double.POSITIVE_INFINITY;
        }
        double[] spent = above;
        above = row;
        row = spent;
      }
      return Math.sqrt(above[length] / length);
    }

    /** From each place to the end, the sum of the squares by which a series leaves the envelope. */
    private double[] outside(double[] stored) {
      if (lows.length == 0) {
        lows = envelope(Math::min);
        highs = envelope(Math::max);
      }
      double[] sums = new double[stored.length + 1];
      for (int i = stored.length - 1; i >= 0; i--) {
        double gap =
            stored[i] > highs[i]
                ? stored[i] - highs[i]
                : stored[i] < lows[i] ? lows[i] - stored[i] : 0;
        sums[i] = sums[i + 1] + gap * gap;
      }
      return sums;
    }

    private double[] envelope(DoubleBinaryOperator extreme) {
      double[] bounds = query.clone();
      for (int i = 0; i < bounds.length; i++) {
        for (int j = Math.max(0, i - reach); j <= Math.min(bounds.length - 1, i + reach); j++) {
          bounds[i] = extreme.applyAsDouble(bounds[i], query[j]);
        }
      }
      return bounds;
    }
  }
}
