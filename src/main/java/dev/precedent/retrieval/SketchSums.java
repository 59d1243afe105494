package dev.precedent.retrieval;

import java.util.Arrays;

/**
 * Adds up a lower bound on each row's loss from a leaf's sketches, in 16-bit lanes, two to an int.
 * Each loop is short and free of branches so that the JVM turns it into vector instructions; a
 * longer body, or one that mixes array types, runs five times slower.
 */
final class SketchSums {
  /** The greatest sum that a lane holds. */
  static final int MAX = 0xFFFF;

  /** The least sum of a row that is barred. */
  static final int BARRED = 0x8000;

  private static final int BARS = 0x80008000;
  private static final int EACH = 0x01010101;
  private static final int TOP = 0x80808080;
  private static final int LOW = 0x7F7F7F7F;
  private static final int EVEN = 0x00FF00FF;

  /** The sums of rows 0 and 2 of each word, and of rows 1 and 3. */
  private int[] even = new int[0];

  private int[] odd = new int[0];
  private int[] marks = new int[0];
  private int[] zeros = new int[0];
  private int words;

  void clear(int rows) {
    words = (rows + 3) / 4;
    if (even.length < words) {
      int room = words + words / 2;
      even = new int[room];
      odd = new int[room];
      marks = new int[room];
      zeros = new int[room];
    }
    Arrays.fill(even, 0, words, 0);
    Arrays.fill(odd, 0, words, 0);
  }

  /** Adds weight times the number of whole steps between each row and the boundary {@code at}. */
  void addSteps(int[] sketch, int at, int weight) {
    int[] evens = even;
    int[] odds = odd;
    int query = at * EACH;
    for (int i = 0; i < sketch.length; i++) {
      int above = (sketch[i] | TOP) - query;
      int below = (above & TOP) ^ TOP;
      int steps = above ^ (below - (below >>> 7));
      evens[i] += (steps & 0x007F007F) * weight;
      odds[i] += ((steps >>> 8) & 0x007F007F) * weight;
    }
  }

  /** Only counts those steps, for {@link #addCounted}. */
  void countSteps(int[] sketch, int at) {
    int[] steps = marks;
    int query = at * EACH;
    for (int i = 0; i < sketch.length; i++) {
      int above = (sketch[i] | TOP) - query;
      int below = (above & TOP) ^ TOP;
      steps[i] = (above ^ (below - (below >>> 7))) & LOW;
    }
  }

  /** Keeps those of the counted steps that lie between two numbers. */
  void clamp(int from, int to) {
    int[] steps = marks;
    int first = TOP - from * EACH;
    int last = TOP - to * EACH;
    int count = words;
    for (int i = 0; i < count; i++) {
      int begun = steps[i] + first;
      int ended = steps[i] + last;
      int isBegun = begun & TOP;
      int isEnded = ended & TOP;
      steps[i] = (begun & (isBegun - (isBegun >>> 7))) - (ended & (isEnded - (isEnded >>> 7)));
    }
  }

  /** Bars each row whose byte is a point's, and lies outside some ends. */
  void barOutside(int[] sketch, int least, int greatest) {
    int[] evens = even;
    int[] odds = odd;
    int low = least * EACH;
    int high = (greatest * EACH) | TOP;
    for (int i = 0; i < sketch.length; i++) {
      int outside = ~((((sketch[i] | TOP) - low) & (high - (sketch[i] & LOW))) | sketch[i]);
      evens[i] |= (outside << 8) & BARS;
      odds[i] |= outside & BARS;
    }
  }

  /** Adds the weight for each row whose code is another. */
  void addMismatch(int[] sketch, int code, int weight) {
    int[] evens = even;
    int[] odds = odd;
    int query = code * EACH;
    for (int i = 0; i < sketch.length; i++) {
      int differs = (sketch[i] ^ query) + LOW;
      evens[i] += ((differs >>> 7) & 0x00010001) * weight;
      odds[i] += ((differs >>> 15) & 0x00010001) * weight;
    }
  }

  /** The same where some rows have no point; a mismatch counts as 127 steps. */
  void addMismatch(int[] sketch, int code, int weight, int unknown) {
    int[] steps = marks;
    int query = code * EACH;
    for (int i = 0; i < sketch.length; i++) {
      steps[i] = (TOP - (((((sketch[i] ^ query) & LOW) + LOW) >>> 7) & EACH)) & LOW;
    }
    addCounted(sketch, weight, unknown);
  }

  /**
   * Adds weight times the counted steps. A region adds nothing, and an unknown value some steps.
   */
  void addCounted(int[] sketch, int weight, int unknown) {
    int[] evens = even;
    int[] odds = odd;
    int[] steps = marks;
    int instead = unknown * EACH;
    for (int i = 0; i < sketch.length; i++) {
      int top = sketch[i] & TOP;
      int chosen = steps[i] ^ ((steps[i] ^ (sketch[i] & instead)) & (top - (top >>> 7)));
      evens[i] += (chosen & EVEN) * weight;
      odds[i] += ((chosen >>> 8) & EVEN) * weight;
    }
  }

  /** Marks each word that has a sum of at most the limit, and may mark one that is 1 above. */
  void mark(int limit) {
    int[] evens = even;
    int[] odds = odd;
    int[] found = marks;
    int half = (limit >>> 1) * 0x00010001 | 0x80008000;
    int count = words;
    for (int i = 0; i < count; i++) {
      found[i] =
          ((half - ((evens[i] >>> 1) & 0x7FFF7FFF)) | (half - ((odds[i] >>> 1) & 0x7FFF7FFF)))
              & 0x80008000;
    }
  }

  /** The first marked word from this one on, or -1. */
  int nextMarked(int word) {
    int offset = Arrays.mismatch(marks, word, words, zeros, word, words);
    return offset < 0 ? -1 : word + offset;
  }

  /** Whether no more than so many words have a sum of at most the limit. */
  boolean atMost(int count, int limit) {
    mark(limit);
    int word = nextMarked(0);
    for (int seen = 0; word >= 0 && seen < count; seen++) {
      word = nextMarked(word + 1);
    }
    return word < 0;
  }

  /** Adds the sums of other lanes, less so many of their lowest bits, and clears those. */
  void takeIn(SketchSums finer, int bits) {
    addShifted(even, finer.even, bits);
    addShifted(odd, finer.odd, bits);
    finer.clear(4 * words);
  }

  private void addShifted(int[] sums, int[] finer, int bits) {
    int kept = (MAX >>> bits) * 0x00010001;
    int count = words;
    for (int i = 0; i < count; i++) {
      sums[i] += (finer[i] >>> bits) & kept;
    }
  }

  void add(int row, int loss) {
    ((row & 1) == 0 ? even : odd)[row >> 2] += loss << ((row & 2) << 3);
  }

  int sum(int row) {
    return (((row & 1) == 0 ? even : odd)[row >> 2] >>> ((row & 2) << 3)) & MAX;
  }

  /** A sum that at least {@code count} of the rows do not exceed, and not many more. */
  int smallest(int count, int rows) {
    int[] histogram = new int[256];
    int greatest = 1;
    for (int word = 0; word < words; word++) {
      greatest |= even[word] | odd[word];
    }
    int shift =
        Math.max(0, 24 - Integer.numberOfLeadingZeros((greatest | (greatest >>> 16)) & MAX));
    for (int row = 0; row < rows; row++) {
      histogram[sum(row) >>> shift]++;
    }
    int bin = 0;
    for (int seen = histogram[0]; seen < count && bin < 255; ) {
      seen += histogram[++bin];
    }
    return ((bin + 1) << shift) - 1;
  }
}
