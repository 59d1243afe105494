package dev.precedent.statistics.forest;

/** Some cases as bits, grouped by one feature so that a node parts them all at once. */
final class CaseBits {
  private static final int BUCKETS = 128;

  private final double[] values;
  private final boolean category;
  private final int words;

  /** For a category, the cases with each code. For a number, those in the buckets below each. */
  private final long[] groups;

  private final long[] unknown;

  /** The codes that some case has. */
  private long codes;

  private final double low;
  private final double scale;

  CaseBits(double[] values, boolean category) {
    this.values = values;
    this.category = category;
    words = words(values.length);
    double least = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      least = value < least ? value : least;
      high = value > high ? value : high;
    }
    low = least;
    scale =
        high > low ? Math.min(Double.MAX_VALUE, (BUCKETS - 3) / (high - low)) : Double.MAX_VALUE;
    groups = new long[words * (1 + (category ? (int) Math.max(0, high) : BUCKETS))];
    unknown = new long[words];
    for (int i = 0; i < values.length; i++) {
      if (Double.isNaN(values[i])) {
        unknown[i / Long.SIZE] |= 1L << i;
      } else if (category) {
        codes |= 1L << (int) values[i];
        groups[((int) values[i]) * words + i / Long.SIZE] |= 1L << i;
      } else {
        groups[(bucket(values[i]) + 1) * words + i / Long.SIZE] |= 1L << i;
      }
    }
    for (int i = words; i < groups.length && !category; i++) {
      groups[i] |= groups[i - words];
    }
  }

  /** How many longs hold so many cases. */
  static int words(int cases) {
    return (cases + Long.SIZE - 1) / Long.SIZE;
  }

  /**
   * Keeps those of some cases that {@link Tree#goesLeft go} to one side of a node, and tells
   * whether any is left.
   *
   * @param sets has the cases from {@code at} on; those of the side are written after them
   */
  boolean follow(Tree tree, int node, boolean left, long[] sets, int at) {
    double cut = tree.cut(node);
    long flip = left ? 0 : -1;
    long unknownLeft = tree.unknownGoesLeft(node) ? -1 : 0;
    int group = category ? 0 : bucket(cut) * words;
    long any = 0;
    for (int word = 0; word < words; word++) {
      long here = sets[at + word];
      long going = category ? having((long) cut, word) : atMost(cut, group + word, word, here);
      sets[at + words + word] = here & ((going | (unknown[word] & unknownLeft)) ^ flip);
      any |= sets[at + words + word];
    }
    return any != 0;
  }

  /** Only those of some cases that lie in the cut's own bucket are compared with it. */
  private long atMost(double cut, int group, int word, long some) {
    long cases = groups[group];
    for (long rest = groups[group + words] & ~cases & some; rest != 0; rest &= rest - 1) {
      cases |=
          values[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] <= cut ? rest & -rest : 0;
    }
    return cases;
  }

  private long having(long someCodes, int word) {
    long cases = 0;
    for (long rest = someCodes & codes; rest != 0; rest &= rest - 1) {
      cases |= groups[Long.numberOfTrailingZeros(rest) * words + word];
    }
    return cases;
  }

  /** It never falls as the value rises. No case lies in the first or the last. */
  private int bucket(double value) {
    return 1 + Math.max(-1, Math.min(BUCKETS - 2, (int) ((value - low) * scale)));
  }
}
