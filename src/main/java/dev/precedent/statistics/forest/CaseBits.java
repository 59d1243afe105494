package dev.precedent.statistics.forest;

/** Some cases as bits, grouped by one feature so that a node parts them all at once. */
final class CaseBits {
  private static final int BUCKETS = 128;

  final boolean category;
  private final int words;

  /** For a category, the cases with each code. For a number, those in the buckets below each. */
  private final long[] groups;

  private final long[] unknown;

  /** The codes that some case has. */
  private long codes;

  private final double low;
  private final double scale;

  CaseBits(double[] values, boolean category) {
    this.category = category;
    words = words(values.length);
    double least = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      least = value < least ? value : least;
      high = value > high ? value : high;
    }
    low = least;
    scale = BUCKETS / (high - low);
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
   * whether any may be left. Of a case in the cut's own bucket it cannot tell.
   *
   * @param sets from {@code at}, two longs for each word: the cases that may have come here, and
   *     those that surely have. Those of the side are written after them.
   */
  boolean follow(Tree tree, int node, boolean left, long[] sets, int at) {
    long flip = left ? 0 : -1;
    long unknownLeft = tree.unknownGoesLeft(node) ? -1 : 0;
    int bucket = category ? 0 : bucket(tree.cut(node));
    int maybe = (bucket + 1 + (int) flip) * words;
    int surely = (bucket - (int) flip) * words;
    long any = 0;
    for (int word = 0; word < words; word++) {
      long both =
          (unknown[word] & unknownLeft) | (category ? having((long) tree.cut(node), word) : 0);
      int from = at + 2 * word;
      int to = from + 2 * words;
      sets[to] = sets[from] & ((category ? both : both | groups[maybe + word]) ^ flip);
      sets[to + 1] = sets[from + 1] & ((category ? both : both | groups[surely + word]) ^ flip);
      any |= sets[to];
    }
    return any != 0;
  }

  private long having(long someCodes, int word) {
    long cases = 0;
    for (long rest = someCodes & codes; rest != 0; rest &= rest - 1) {
      cases |= groups[Long.numberOfTrailingZeros(rest) * words + word];
    }
    return cases;
  }

  /** It never falls as the value rises. */
  private int bucket(double value) {
    return Math.max(0, Math.min(BUCKETS - 1, (int) ((value - low) * scale)));
  }
}
