package dev.precedent.inference.readers;

import dev.precedent.model.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Finds the numbers that a column uses for unknown, such as -9999. */
final class Sentinels {
  private static final double[] USUAL =
      DoubleStream.concat(
              DoubleStream.of(-1, -9, -999.25, -32_768, 32_767, 65_535),
              DoubleStream.of(
                      99,
                      99.9,
                      99.99,
                      999,
                      999.9,
                      999.99,
                      9_999,
                      9_999.9,
                      99_999,
                      999_999,
                      9_999_999,
                      99_999_999)
                  .flatMap(nines -> DoubleStream.of(nines, -nines)))
          .sorted()
          .toArray();

  private Sentinels() {}

  static boolean isUsual(double number) {
    return Arrays.binarySearch(USUAL, number) >= 0;
  }

  /**
   * Those that lie farther from all other numbers than these do from each other, or alone below 0.
   */
  static List<Double> among(Profile profile, double[] numbers) {
    double[] others =
        DoubleStream.of(numbers)
            .filter(number -> !isUsual(number) || number == -1)
            .sorted()
            .distinct()
            .toArray();
    if (others.length < 3
        || 2 * DoubleStream.of(others).filter(number -> Numbers.exact(number).endsWith("9")).count()
            > others.length) {
      return List.of(); // prices, perhaps
    }
    double low = Math.min(others[0], profile.ordinary.getMin());
    double high = Math.max(others[others.length - 1], profile.ordinary.getMax());
    return profile.sentinels.entrySet().stream()
        .filter(each -> each.getValue() > 1 || Math.abs(each.getKey()) >= 999)
        .map(Map.Entry::getKey)
        .filter(
            number ->
                number - high > high - low
                    || low - number > high - low
                    || (number < -1 && low >= 0))
        .toList();
  }

  /** Whether -1 recurs as the only negative of many numbers. It may as well be a measurement. */
  static boolean suspectsMinusOne(Profile profile, double[] numbers) {
    return profile.sentinels.getOrDefault(-1.0, 0)
            > Math.max(2, 2 * profile.numerals.getOrDefault("0", 0))
        && numbers.length > 10
        && profile.ordinary.getMin() >= 0
        && DoubleStream.of(numbers).allMatch(number -> number >= 0 || number == -1);
  }
}
