package dev.precedent.statistics.forest;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cut of a node's rows that leaves the least variance: for classes, Gini's impurity. */
final class CutSearch {
  /** A sort key is a row's rank above these bits, and its place in the node below them. */
  private static final int PLACE_BITS = 16;

  private static final int PLACE = (1 << PLACE_BITS) - 1;
  private static final int[] NO_ORDER = {};

  /**
   * To divide is slow, so a cut is first judged with these, and exactly only if it is nearly the
   * best.
   */
  private static final double[] INVERSES =
      IntStream.rangeClosed(0, ForestSettings.MAX_ROWS).mapToDouble(i -> 1.0 / i).toArray();

  private static final double NEARLY = 1 - 1e-12;

  private final Targets targets;
  private final int leaf;
  private final int[] rows;
  private final int[] keys;
  private final int[] sorted;

  /**
   * How many rows have each rank, and the ranks that any has, as bits. Both are clear between two
   * features.
   */
  private final int[] tallies = new int[Binned.BINS + 1];

  private final long[] ranks = new long[CaseBits.words(tallies.length)];
  private final int[] starts = new int[tallies.length];

  /**
   * By place in the node, the targets. Its classes are numbered anew, so that those which it lacks
   * cost nothing.
   */
  private final int[] labels;

  private final double[][] numbers;

  /** Each class's number in the node, counted from 1, while the node is begun. */
  private final int[] renumbered;

  private int classes;

  /** The node's count of each class and sum of each number, and those left of a cut. */
  private final int[] all;

  private final double[] sums;
  private final int[] left;
  private final double[] leftSums;

  private int from;
  private int size;
  private int squares;
  private double best;
  private @Nullable Gap found;

  /** For a number, bins up to {@code lastBin} go left; for a category, the bits of the value. */
  record Cut(int feature, double value, int lastBin, boolean unknownLeft) {
    /**
     * 1 for a row that goes left, and else 0: a branch on it would be mispredicted half the time.
     */
    int side(Binned column, int row) {
      int bin = column.bins[row];
      if (bin == column.unknown) {
        return unknownLeft ? 1 : 0;
      }
      return lastBin < 0 ? (int) ((long) value >>> bin) & 1 : (bin - lastBin - 1) >>> 31;
    }
  }

  /** The two ranks between which the best cut so far lies. */
  @SuppressWarnings("ArrayRecordComponent") // it is never compared
  private record Gap(
      int feature, Binned column, int[] order, int last, int next, boolean unknownLeft) {
    Cut cut() {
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

  CutSearch(Targets targets, int[] rows, int leaf) {
    this.targets = targets;
    this.rows = rows;
    this.leaf = leaf;
    keys = new int[rows.length];
    sorted = new int[rows.length];

    labels = new int[rows.length];
    numbers = new double[targets.numbers().length][rows.length];
    renumbered = new int[targets.classes()];
    all = new int[Math.min(rows.length, targets.classes())];
    left = new int[all.length];
    sums = new double[numbers.length];
    leftSums = new double[sums.length];
  }

  /** Begins with a node, and tells whether its rows differ in their targets. */
  boolean begin(int start, int end) {
    from = start;
    size = end - start;
    found = null;
    countClasses();
    best = (double) squares / size;
    boolean mixed = classes > 1;
    for (int n = 0; n < sums.length; n++) {
      double[] own = numbers[n];
      double sum = 0;
      for (int i = 0; i < size; i++) {
        own[i] = targets.numbers()[n][rows[from + i]];
        sum += own[i];
        mixed |= own[i] != own[0];
      }
      sums[n] = sum;
      best += sum * sum / size;
    }
    best += 1e-9;
    return mixed;
  }

  private void countClasses() {
    int[] given = targets.labels();
    Arrays.fill(all, 0, classes, 0);
    classes = 0;
    squares = 0;
    for (int i = 0; i < size; i++) {
      int label = given[rows[from + i]];
      if (renumbered[label] == 0) {
        left[classes] = label;
        renumbered[label] = ++classes;
      }
      labels[i] = renumbered[label] - 1;
      squares += 2 * all[labels[i]]++ + 1;
    }
    for (int i = 0; i < classes; i++) {
      renumbered[left[i]] = 0;
    }
  }

  boolean hasFound() {
    return found != null;
  }

  @Nullable Cut best() {
    return found == null ? null : found.cut();
  }

  /** Tries every cut of a feature, and tells whether it has more than one value here. */
  boolean consider(int feature, Binned column, SplittableRandom random) {
    int[] order = column.feature.isCategory() ? orderOfCodes(column, random) : NO_ORDER;
    for (int i = 0; i < size; i++) {
      int bin = column.bins[rows[from + i]];
      int rank = order.length > 0 ? order[bin] : bin;
      tallies[rank]++;
      ranks[rank >> 6] |= 1L << rank;
      keys[i] = (rank << PLACE_BITS) | i;
    }
    int unknowns = tallies[column.unknown];
    sort(column.unknown);
    if ((sorted[0] ^ sorted[size - 1]) <= PLACE) {
      return false;
    }
    int at = scan(sorted, 0);
    if (at >= 0) {
      found = gap(feature, column, order, at, unknowns == 0 && 2 * (at + 1) >= size);
    }
    if (unknowns > 0) {
      System.arraycopy(sorted, 0, keys, unknowns, size - unknowns);
      for (int i = 0; i < unknowns; i++) {
        keys[i] = sorted[size - 1 - i];
      }
      at = scan(keys, unknowns);
      found = at < 0 ? found : gap(feature, column, order, at - unknowns, true);
    }
    return true;
  }

  private Gap gap(int feature, Binned column, int[] order, int at, boolean unknownLeft) {
    return new Gap(
        feature,
        column,
        order,
        sorted[at] >>> PLACE_BITS,
        sorted[at + 1] >>> PLACE_BITS,
        unknownLeft);
  }

  /**
   * Ranks a category's values by the mean of one target, so that a cut parts them into two sets.
   */
  private int[] orderOfCodes(Binned column, SplittableRandom random) {
    int label = labels[random.nextInt(size)];
    double[] own = all[label] < size ? null : numbers[random.nextInt(sums.length)];
    double[] means = new double[column.unknown + 1];
    int[] counts = new int[means.length];
    for (int i = 0; i < size; i++) {
      int bin = column.bins[rows[from + i]];
      double target = own != null ? own[i] : labels[i] == label ? 1 : 0;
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

  /** A counting sort that visits only the ranks which some row has. */
  private void sort(int highest) {
    int start = 0;
    for (int word = 0; word <= highest >> 6; word++) {
      for (long rest = ranks[word]; rest != 0; rest &= rest - 1) {
        int rank = (word << 6) + Long.numberOfTrailingZeros(rest);
        starts[rank] = start;
        start += tallies[rank];
        tallies[rank] = 0;
      }
      ranks[word] = 0;
    }
    for (int i = 0; i < size; i++) {
      sorted[starts[keys[i] >>> PLACE_BITS]++] = keys[i];
    }
  }

  /**
   * Moves the rows left one by one, and tells the place of the last that goes left of a better cut;
   * -1 if there is none.
   *
   * @param lead how many rows go left of any cut
   */
  private int scan(int[] sequence, int lead) {
    Arrays.fill(left, 0, classes, 0);
    Arrays.fill(leftSums, 0);
    int leftSquares = 0;
    int rightSquares = squares;
    int bestAt = -1;
    double nearly = best * NEARLY;
    for (int at = 0; at < size - leaf; at++) {
      int place = sequence[at] & PLACE;
      int count = left[labels[place]]++;
      leftSquares += 2 * count + 1;
      rightSquares -= 2 * (all[labels[place]] - count) - 1;
      double onLeft = leftSquares;
      double onRight = rightSquares;
      for (int n = 0; n < sums.length; n++) {
        leftSums[n] += numbers[n][place];
        onLeft += leftSums[n] * leftSums[n];
        onRight += (sums[n] - leftSums[n]) * (sums[n] - leftSums[n]);
      }
      if (onLeft * INVERSES[at + 1] + onRight * INVERSES[size - at - 1] > nearly
          && at >= lead
          && at + 1 >= leaf
          && (sequence[at] ^ sequence[at + 1]) > PLACE) {
        double purity = onLeft / (at + 1) + onRight / (size - at - 1);
        if (purity > best) {
          best = purity;
          nearly = purity * NEARLY;
          bestAt = at;
        }
      }
    }
    return bestAt;
  }
}
