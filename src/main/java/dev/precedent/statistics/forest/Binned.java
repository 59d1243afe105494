package dev.precedent.statistics.forest;

import dev.precedent.model.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One feature of the training rows, with each value as its place in their order. */
public final class Binned {
  /** Enough for a cut in the far tail of ten thousand values. */
  static final int BINS = 2048;

  final Feature feature;

  /** Each row's bin; {@link #unknown} where it has no point. */
  final short[] bins;

  final int unknown;

  /** The least and greatest value in each bin. */
  private final double[] lows;

  private final double[] highs;

  public Binned(Feature feature, List<Values> problems) {
    this(
        feature,
        problems.stream().mapToDouble(each -> feature.read(each.get(feature.name()))).toArray());
  }

  /** A feature with each row's value, as {@link Feature#read} gives it. */
  public Binned(Feature feature, double[] values) {
    this.feature = feature;
    if (feature.isCategory()) {
      lows = IntStream.rangeClosed(0, feature.codes().size()).asDoubleStream().toArray();
      highs = lows;
    } else {
      double[] distinct = distinct(values);
      int count = Math.min(BINS, distinct.length);
      lows = new double[count];
      highs = new double[count];
      Arrays.setAll(lows, bin -> distinct[(int) ((long) bin * distinct.length / count)]);
      Arrays.setAll(highs, bin -> distinct[(int) ((bin + 1L) * distinct.length / count) - 1]);
    }
    unknown = lows.length;
    bins = new short[values.length];
    for (int row = 0; row < values.length; row++) {
      int found =
          Double.isNaN(values[row]) ? unknown : Arrays.binarySearch(lows, values[row] + 0.0);
      bins[row] = (short) (found >= 0 ? found : -found - 2);
    }
  }

  /** The known values, in order and each once. */
  private static double[] distinct(double[] values) {
    double[] sorted = new double[values.length];
    Arrays.setAll(sorted, i -> values[i] + 0.0);
    Arrays.sort(sorted);
    int count = 0;
    for (double value : sorted) {
      if (!Double.isNaN(value) && (count == 0 || value != sorted[count - 1])) {
        sorted[count++] = value;
      }
    }
    return Arrays.copyOf(sorted, count);
  }

  public Feature feature() {
    return feature;
  }

  /** The greatest bin that goes left of a cut. */
  int lastBinOf(double cut) {
    int found = Arrays.binarySearch(highs, cut);
    return found >= 0 ? found : -found - 2;
  }

  /** A short number between two neighbouring bins in the middle of these, and so in no bin. */
  double cutBetween(int left, int right) {
    double middle = highs[left] / 2 + lows[right] / 2;
    int last = Math.min(right - 1, Math.max(left, lastBinOf(middle)));
    double low = highs[last];
    double high = lows[last + 1];
    double unit = Math.pow(10, Math.ceil(-Math.log10((high - low) / 4)));
    double cut = Math.rint((low / 2 + high / 2) * unit) / unit;
    return cut >= low && cut < high ? cut : low;
  }
}
