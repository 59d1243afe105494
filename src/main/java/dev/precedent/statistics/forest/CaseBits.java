package dev.precedent.statistics.forest;

/**
 * Up to 64 cases as the bits of a long, grouped by one feature so that a node parts them all at
 * once.
 */
final class CaseBits {
  private static final int BUCKETS = 32;

  private final double[] values;
  private final int first;
  final boolean category;

  /** For a category, the cases with each code. For a number, those in the buckets below each. */
  private final long[] groups;

  private long unknown;

  /** The codes that some case has. */
  private long codes;

  private double low = Double.POSITIVE_INFINITY;
  private final double scale;

  /** Those from some place on. */
  CaseBits(double[] values, int first, boolean category) {
    this.values = values;
    this.first = first;
    this.category = category;
    int count = Math.min(Long.SIZE, values.length - first);
    groups = new long[category ? Long.SIZE : BUCKETS + 1];
    double high = Double.NEGATIVE_INFINITY;
    for (int i = first; i < first + count; i++) {
      low = values[i] < low ? values[i] : low;
      high = values[i] > high ? values[i] : high;
    }
    scale = BUCKETS / (high - low);
    for (int i = 0; i < count; i++) {
      double value = values[first + i];
      if (Double.isNaN(value)) {
        unknown |= 1L << i;
      } else if (category) {
        codes |= 1L << (int) value;
        groups[(int) value & (Long.SIZE - 1)] |= 1L << i;
      } else {
        groups[bucket(value) + 1] |= 1L << i;
      }
    }
    for (int i = 1; i <= BUCKETS && !category; i++) {
      groups[i] |= groups[i - 1];
    }
  }

  /** Those of some cases that {@link Tree#goesLeft go left} at a node. */
  long left(Tree tree, int node, long cases) {
    double cut = tree.cut(node);
    long left = tree.unknownGoesLeft(node) ? unknown : 0;
    if (category) {
      for (long rest = (long) cut & codes; rest != 0; rest &= rest - 1) {
        left |= groups[Long.numberOfTrailingZeros(rest)];
      }
      return left & cases;
    }
    // Only the cases in the cut's own bucket need a look.
    int bucket = bucket(cut);
    for (long rest = cases & groups[bucket + 1] & ~groups[bucket]; rest != 0; rest &= rest - 1) {
      left |= values[first + Long.numberOfTrailingZeros(rest)] <= cut ? Long.lowestOneBit(rest) : 0;
    }
    return (left | groups[bucket]) & cases;
  }

  /** It never falls as the value rises. */
  private int bucket(double value) {
    return Math.max(0, Math.min(BUCKETS - 1, (int) ((value - low) * scale)));
  }
}
