package dev.precedent.statistics;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds quantiles by grouping numbers into equal stretches, and sorting only those that hold one.
 * The ranking of questions does this for every attribute of each problem.
 */
final class Quantiles {
  private static final int STRETCHES = 256;

  private final double low;
  private final double scale;

  /** Where each stretch begins among the grouped numbers, and then the end. */
  private final int[] starts = new int[STRETCHES + 1];

  private final double[] grouped;

  private Quantiles(double[] numbers) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (double number : numbers) {
      least = number < least ? number : least;
      greatest = number > greatest ? number : greatest;
    }
    low = least;
    scale = STRETCHES / (greatest - least);
    for (double number : numbers) {
      starts[stretch(number) + 1] += Double.isNaN(number) ? 0 : 1;
    }
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
      starts[stretch + 1] += starts[stretch];
    }
    grouped = new double[starts[STRETCHES]];
    int[] next = starts.clone();
    for (double number : numbers) {
      if (!Double.isNaN(number)) {
        grouped[next[stretch(number)]++] = number;
      }
    }
  }

  /**
   * The upper ends of all but the last of so many equal parts, each once. If there are no more
   * different numbers than parts, each is a part. NaN counts as no number.
   */
  static double[] limits(double[] numbers, int parts) {
    Quantiles all = new Quantiles(numbers);
    double[] different = new double[parts + 1];
    int count = 0;
    for (int rank = 0; rank < all.grouped.length && count <= parts; rank++) {
      double number =
          all.starts[all.stretch(all.grouped[rank])] == rank ? all.at(rank) : all.grouped[rank];
      if (count == 0 || number != different[count - 1]) {
        different[count++] = number;
      }
    }
    return count <= parts
        ? Arrays.copyOf(different, Math.max(0, count - 1))
        : IntStream.range(1, parts)
            .mapToDouble(part -> all.at((int) ((long) part * all.grouped.length / parts)))
            .distinct()
            .toArray();
  }

  /** The number that sorting would put at a place. Its stretch is sorted afterwards. */
  private double at(int rank) {
    int stretch = stretch(grouped[rank]);
    Arrays.sort(grouped, starts[stretch], starts[stretch + 1]);
    return grouped[rank];
  }

  /** It never falls as the number rises. */
  private int stretch(double number) {
    return Math.min(STRETCHES - 1, (int) ((number - low) * scale));
  }
}
