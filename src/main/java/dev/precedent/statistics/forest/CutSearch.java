package dev.precedent.statistics.forest;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Finds the cut of a node's rows that leaves the least variance: for classes, Gini's impurity. */
final class CutSearch {
  /** A sort key is a row's rank above these bits, and its place in the node below them. */
  private static final int PLACE_BITS = 16;

  private static final int PLACE = (1 << PLACE_BITS) - 1;

  private final Targets targets;
  private final int leaf;
  private final int[] rows;
  private final int[] keys;
  private final int[] sorted;
  private final int[] starts = new int[Short.MAX_VALUE / 8];

  /** The node's count of each class and sum of each number, and those left of a cut. */
  private final int[] all;

  private final double[] sums;
  private final int[] left;
  private final double[] leftSums;
  private int from;
  private int size;
  private double squares;
  private double best;
  private @Nullable Cut found;

  /** For a number, bins up to {@code lastBin} go left; for a category, the bits of the value. */
  record Cut(int feature, double value, int lastBin, boolean unknownLeft) {
    boolean goesLeft(Binned column, int row) {
      int bin = column.bins[row];
      if (bin == column.unknown) {
        return unknownLeft;
      }
      return lastBin < 0 ? (((long) value >>> bin) & 1) != 0 : bin <= lastBin;
    }
  }

  CutSearch(Targets targets, int[] rows, int leaf) {
    this.targets = targets;
    this.rows = rows;
    this.leaf = leaf;
    keys = new int[rows.length];
    sorted = new int[rows.length];
    all = new int[targets.classes()];
    left = new int[targets.classes()];
    sums = new double[targets.numbers().length];
    leftSums = new double[sums.length];
  }

  /** Begins with a node, and tells whether its rows differ in their targets. */
  boolean begin(int start, int end) {
    from = start;
    size = end - start;
    found = null;
    Arrays.fill(all, 0);
    squares = 0;
    for (int i = start; i < end; i++) {
      squares += 2 * all[targets.labels()[rows[i]]]++ + 1;
    }
    best = squares / size;
    boolean mixed = all[targets.labels()[rows[start]]] < size;
    for (int n = 0; n < sums.length; n++) {
      double[] numbers = targets.numbers()[n];
      sums[n] = 0;
      for (int i = start; i < end; i++) {
        sums[n] += numbers[rows[i]];
        mixed |= numbers[rows[i]] != numbers[rows[start]];
      }
      best += sums[n] * sums[n] / size;
    }
    best += 1e-9;
    return mixed;
  }

  @Nullable Cut best() {
    return found;
  }

  /** Tries every cut of a feature, and tells whether it has more than one value here. */
  boolean consider(int feature, Binned column, SplittableRandom random) {
    int[] order = column.feature.isCategory() ? orderOfCodes(column, random) : new int[0];
    int unknowns = 0;
    int low = Integer.MAX_VALUE;
    int high = 0;
    for (int i = 0; i < size; i++) {
      int bin = column.bins[rows[from + i]];
      int rank = order.length > 0 ? order[bin] : bin;
      unknowns += bin == column.unknown ? 1 : 0;
      low = Math.min(low, rank);
      high = Math.max(high, rank);
      keys[i] = (rank << PLACE_BITS) | i;
    }
    if (low == high) {
      return false;
    }
    sort(low, high);
    scan(feature, column, order, unknowns, false);
    if (unknowns > 0) {
      scan(feature, column, order, unknowns, true);
    }
    return true;
  }

  /**
   * Ranks a category's values by the mean of one target, so that a cut parts them into two sets.
   */
  private int[] orderOfCodes(Binned column, SplittableRandom random) {
    int label = targets.labels()[rows[from + random.nextInt(size)]];
    double[] numbers = all[label] < size ? null : targets.numbers()[random.nextInt(sums.length)];
    double[] means = new double[column.unknown + 1];
    int[] counts = new int[means.length];
    for (int i = from; i < from + size; i++) {
      int bin = column.bins[rows[i]];
      double target =
          numbers != null ? numbers[rows[i]] : targets.labels()[rows[i]] == label ? 1 : 0;
      means[bin] += (target - means[bin]) / ++counts[bin];
    }
    int[] order = new int[means.length];
    for (int a = 0; a < column.unknown; a++) {
      for (int b = 0; b < a; b++) {
        order[means[a] < means[b] ? b : a]++;
      }
    }
    order[column.unknown] = column.unknown;
    return order;
  }

  private void sort(int low, int high) {
    if (high - low > 12 * size) {
      System.arraycopy(keys, 0, sorted, 0, size);
      Arrays.sort(sorted, 0, size);
      return;
    }
    Arrays.fill(starts, 0, high - low + 2, 0);
    for (int i = 0; i < size; i++) {
      starts[(keys[i] >>> PLACE_BITS) - low + 1]++;
    }
    for (int rank = 1; rank <= high - low; rank++) {
      starts[rank] += starts[rank - 1];
    }
    for (int i = 0; i < size; i++) {
      sorted[starts[(keys[i] >>> PLACE_BITS) - low]++] = keys[i];
    }
  }

  /** Moves the rows left one by one; those with an unknown value first, or never. */
  private void scan(int feature, Binned column, int[] order, int unknowns, boolean unknownFirst) {
    Arrays.fill(left, 0);
    Arrays.fill(leftSums, 0);
    int[] labels = targets.labels();
    double[][] numbers = targets.numbers();
    double leftSquares = 0;
    double rightSquares = squares;
    int lead = unknownFirst ? unknowns : 0;
    int bestAt = -1;
    for (int moved = 1; moved <= size - leaf; moved++) {
      int at = moved <= lead ? size - moved : moved - lead - 1;
      int row = rows[from + (sorted[at] & PLACE)];
      int count = left[labels[row]]++;
      leftSquares += 2 * count + 1;
      rightSquares -= 2 * (all[labels[row]] - count) - 1;
      for (int n = 0; n < sums.length; n++) {
        leftSums[n] += numbers[n][row];
      }
      if (moved > lead && moved >= leaf && (sorted[at] ^ sorted[at + 1]) > PLACE) {
        double onLeft = leftSquares;
        double onRight = rightSquares;
        for (int n = 0; n < sums.length; n++) {
          onLeft += leftSums[n] * leftSums[n];
          onRight += (sums[n] - leftSums[n]) * (sums[n] - leftSums[n]);
        }
        double purity = onLeft / moved + onRight / (size - moved);
        if (purity > best) {
          best = purity;
          bestAt = at;
        }
      }
    }
    if (bestAt >= 0) {
      boolean unknownLeft = unknowns > 0 ? unknownFirst : 2 * (bestAt + 1) >= size;
      found = cut(feature, column, order, bestAt, unknownLeft);
    }
  }

  private Cut cut(int feature, Binned column, int[] order, int at, boolean unknownLeft) {
    int last = sorted[at] >>> PLACE_BITS;
    int next = sorted[at + 1] >>> PLACE_BITS;
    if (order.length > 0) {
      long codes = 0;
      for (int code = 0; code < column.unknown; code++) {
        codes |= order[code] <= last || next == column.unknown ? 1L << code : 0;
      }
      return new Cut(feature, (double) codes, -1, unknownLeft);
    }
    double value = next == column.unknown ? Double.MAX_VALUE : column.cutBetween(last, next);
    return new Cut(feature, value, column.lastBinOf(value), unknownLeft);
  }
}
