package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A vector's length, and its direction in 16-bit steps: a quarter of the bytes, and enough to bound
 * an angle closely.
 */
public final class Direction {
  /** The steps in a unit. A product of two directions then fits an int, by Cauchy and Schwarz. */
  private static final int STEPS = 32_000;

  private static final double UNIT = 1.0 / STEPS / STEPS;

  /** The squares of a shorter vector lose digits. */
  private static final double SHORTEST = 1e-100;

  public final double length;

  /** Two in each, since the compiler turns only a loop over ints into vector code. */
  private final int[] pairs;

  private final double squares;

  /** The most that two vectors of some lengths can score, if their cosine is no greater. */
  interface Ceiling {
    double of(double length, double otherLength, double cosine);
  }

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

  /** Those of some points; null for a row without one. */
  static List<@Nullable Direction> ofEach(
      List<@Nullable Value> points, Function<Value, Direction> direction) {
    List<@Nullable Direction> all = new ArrayList<>(points.size());
    points.forEach(point -> all.add(point == null ? null : direction.apply(point)));
    return all;
  }

  /** By the law of cosines, less what rounding may have added to the lengths. */
  static double distance(double length, double otherLength, double cosine) {
    double gap = Math.max(0, Math.abs(length - otherLength) - 1e-10 * (length + otherLength));
    return Math.sqrt(gap * gap + 2 * length * otherLength * (1 - cosine));
  }

  /** The most that each of some others can score; NaN for one of another dimension, or none. */
  Function<List<@Nullable Direction>, IntToDoubleFunction> ceilings(Ceiling ceiling) {
    ToDoubleFunction<Direction> cosines = cosines();
    // Rounding has moved the two tips toward or from each other by this much at most.
    double error = Math.sqrt(2.0 * pairs.length) / STEPS;
    return others ->
        row -> {
          Direction other = others.get(row);
          if (other == null || other.pairs.length != pairs.length) {
            return Double.NaN;
          }
          double apart =
              Math.min(length, other.length) < SHORTEST
                  ? 0
                  : Math.sqrt(2 - 2 * cosines.applyAsDouble(other)) - error;
          return ceiling.of(length, other.length, apart > 0 ? 1 - apart * apart / 2 : 1);
        };
  }

  /**
   * For another direction, about their cosine. It goes by the distance between their tips, so small
   * angles stay apart.
   */
  public ToDoubleFunction<Direction> cosines() {
    ToIntFunction<Direction> products = products();
    return other -> 1 - ((squares + other.squares) / 2 - products.applyAsInt(other)) * UNIT;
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
