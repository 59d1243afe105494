package dev.precedent.similarity.measures;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A vector's length, and its direction in 16-bit steps: a quarter of the bytes, and enough to bound
 * an angle closely.
 */
public final class Direction {
  /** The steps in a unit. A product of two directions then fits an int, by Cauchy and Schwarz. */
  private static final int STEPS = 32_000;

  private static final double UNIT = 1.0 / STEPS / STEPS;

  /** The squares of a shorter vector lose digits. */
  static final double SHORTEST = 1e-100;

  public final double length;

  /** Two in each, since the compiler turns only a loop over ints into vector code. */
  final int[] pairs;

  final double squares;

  Direction(double[] numbers) {
    length = Math.sqrt(StatUtils.sumSq(numbers));
    pairs = new int[(numbers.length + 1) / 2];
    double sum = 0;
    for (int i = 0; i < numbers.length && length >= SHORTEST; i++) {
      int steps = (int) Math.round(numbers[i] / length * STEPS);
      pairs[i / 2] |= (steps & 0xFFFF) << (i % 2 * Short.SIZE);
      sum += steps * steps;
    }
    squares = sum;
  }

  /** By the law of cosines, less what rounding may have added to the lengths. */
  static double distance(double length, double otherLength, double cosine) {
    double gap = Math.max(0, Math.abs(length - otherLength) - 1e-10 * (length + otherLength));
    return Math.sqrt(gap * gap + 2 * length * otherLength * (1 - cosine));
  }

  /**
   * For another direction, about their cosine. It goes by the distance between their tips, so small
   * angles stay apart.
   */
  public ToDoubleFunction<Direction> cosines() {
    ToIntFunction<Direction> products = products();
    return other -> 1 - squaredGap(other.squares, products.applyAsInt(other)) / 2;
  }

  /** The square of the distance to another's tip, given its squares and their product. */
  double squaredGap(double otherSquares, int product) {
    return (squares + otherSquares - 2.0 * product) * UNIT;
  }

  /** Rounding has moved two tips toward or from each other by this much at most. */
  double error() {
    return Math.sqrt(2.0 * pairs.length) / STEPS;
  }

  /** Equal for equal vectors, and for few others. */
  public int fingerprint() {
    return 31 * Arrays.hashCode(pairs) + Double.hashCode(length);
  }

  /** One side is unpacked first: with both packed the loop is too long to become vector code. */
  private ToIntFunction<Direction> products() {
    int[] high = new int[pairs.length];
    int[] low = new int[pairs.length];
    for (int i = 0; i < pairs.length; i++) {
      high[i] = pairs[i] >> Short.SIZE;
      low[i] = (short) pairs[i];
    }
    return other -> product(high, low, other.pairs);
  }

  private static int product(int[] high, int[] low, int[] pairs) {
    int sum = 0;
    for (int i = 0; i < pairs.length; i++) {
      sum += high[i] * (pairs[i] >> Short.SIZE) + low[i] * ((pairs[i] << Short.SIZE) >> Short.SIZE);
    }
    return sum;
  }
}
