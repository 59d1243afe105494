package dev.precedent.similarity.measures;

import dev.precedent.model.Sequence;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A vector's length, and its direction in 16-bit steps: a quarter of the bytes, and enough to bound
 * an angle closely.
 */
public final class Direction {
  /** The steps in a unit. A product of two directions then fits an int, by Cauchy and Schwarz. */
  private static final int STEPS = 32_000;

  /** The squares of a shorter vector lose digits. */
  private static final double SHORTEST = 1e-100;

  public final double length;

  /** Two in each, since the compiler turns only a loop over ints into vector code. */
  private final int[] pairs;

  public Direction(Sequence vector) {
    double[] numbers = vector.toArray();
    length = Math.sqrt(StatUtils.sumSq(numbers));
    pairs = new int[(numbers.length + 1) / 2];
    for (int i = 0; i < numbers.length && length >= SHORTEST; i++) {
      pairs[i / 2] |=
          ((int) Math.round(numbers[i] / length * STEPS) & 0xFFFF) << (i % 2 * Short.SIZE);
    }
  }

  /** For another direction, the most that the cosine of the two vectors can be. */
  public ToDoubleFunction<Direction> cosinesAtMost() {
    int[] high = IntStream.of(pairs).map(pair -> pair >> Short.SIZE).toArray();
    int[] low = IntStream.of(pairs).map(pair -> (short) pair).toArray();
    // Rounding has moved each unit vector by this much at most.
    double error = Math.sqrt(2.0 * pairs.length) / (2 * STEPS);
    return other ->
        Math.min(length, other.length) < SHORTEST
            ? 1
            : Math.min(
                1,
                product(high, low, other.pairs) / ((double) STEPS * STEPS) + error * (2 + error));
  }

  private static int product(int[] high, int[] low, int[] pairs) {
    int sum = 0;
    for (int i = 0; i < pairs.length; i++) {
      sum += high[i] * (pairs[i] >> Short.SIZE) + low[i] * ((pairs[i] << Short.SIZE) >> Short.SIZE);
    }
    return sum;
  }
}
