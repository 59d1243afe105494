package dev.precedent.statistics.novelty;

import dev.precedent.model.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * The sums from which one component of a mixture follows, so that a case can be added at any time.
 *
 * @param label its class's categories
 * @param products of each pair of numbers; the lower triangle
 * @param levels how often each category had each level
 */
@SuppressWarnings(
    "ArrayRecordComponent") // they are never compared, nor changed once they are shared
record Tally(Values label, int count, double[] sums, double[][] products, int[][] levels) {
  static Tally empty(Values label, Space space) {
    int size = space.numbers().size();
    return new Tally(
        label,
        0,
        new double[size],
        IntStream.rangeClosed(1, size).mapToObj(double[]::new).toArray(double[][]::new),
        space.categories().stream()
            .map(each -> new int[each.values().size() + 1])
            .toArray(int[][]::new));
  }

  /** An unknown number counts as the mean of those that are known. */
  Tally plus(List<Space.Point> points) {
    Tally next =
        new Tally(
            label,
            count + points.size(),
            sums.clone(),
            Stream.of(products).map(double[]::clone).toArray(double[][]::new),
            Stream.of(levels).map(int[]::clone).toArray(int[][]::new));
    double[] usual = new double[sums.length];
    Arrays.setAll(
        usual,
        i ->
            count > 0
                ? mean(i)
                : points.stream()
                    .mapToDouble(point -> point.numbers()[i])
                    .filter(Double::isFinite)
                    .average()
                    .orElse(0));
    double[] numbers = new double[sums.length];
    for (Space.Point point : points) {
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = Double.isNaN(point.numbers()[i]) ? usual[i] : point.numbers()[i];
        next.sums[i] += numbers[i];
        for (int j = 0; j <= i; j++) {
          next.products[i][j] += numbers[i] * numbers[j];
        }
      }
      for (int i = 0; i < levels.length; i++) {
        if (point.levels()[i] >= 0) {
          next.levels[i][point.levels()[i]]++;
        }
      }
    }
    return next;
  }

  double mean(int number) {
    return sums[number] / count;
  }

  /** The sum of the products of two numbers' distances from their means. */
  double scatter(int one, int other) {
    return products[Math.max(one, other)][Math.min(one, other)] - sums[one] * sums[other] / count;
  }

  /** A level that it has never seen is rare, and not impossible. */
  double[] chances(int category) {
    return MathArrays.normalizeArray(
        IntStream.of(levels[category]).mapToDouble(seen -> seen + 0.1).toArray(), 1);
  }

  /**
   * The square of a point's distance from its centre, with each category as a corner of a simplex.
   */
  double distance(Space.Point point) {
    double sum = 0;
    for (int i = 0; i < sums.length; i++) {
      double apart = point.numbers()[i] - mean(i);
      sum += Double.isNaN(apart) ? 0 : apart * apart;
    }
    for (int i = 0; i < levels.length; i++) {
      for (int level = 0; point.levels()[i] >= 0 && level < levels[i].length; level++) {
        double apart = (level == point.levels()[i] ? 1 : 0) - (double) levels[i][level] / count;
        sum += apart * apart;
      }
    }
    return sum;
  }
}
