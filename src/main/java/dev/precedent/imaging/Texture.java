package dev.precedent.imaging;

import dev.precedent.model.Raster;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * A picture's grey-level statistics, and those of neighbouring pixels' co-occurrence in four
 * directions (Haralick 1973). Each is scaled to run from 0 to 1.
 *
 * @param mean how bright it is
 * @param deviation twice the standard deviation of the grey levels
 * @param skew above a half where a few pixels are much brighter than the rest
 * @param entropy how evenly the levels are used
 * @param contrast the root of neighbours' mean squared difference
 * @param homogeneity how often neighbours are alike
 * @param energy how few pairs of levels there are
 * @param correlation that of neighbours, moved so that a half is none
 */
public record Texture(
    double mean,
    double deviation,
    double skew,
    double entropy,
    double contrast,
    double homogeneity,
    double energy,
    double correlation) {
  private static final int LEVELS = 32;
  private static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};

  public static Texture of(Raster pixels) {
    double[] greys = pixels.greys();
    double mean = StatUtils.mean(greys);
    double deviation = Math.sqrt(StatUtils.populationVariance(greys, mean));
    double skew =
        deviation < 1e-9
            ? 0
            : DoubleStream.of(greys)
                .map(grey -> Math.pow((grey - mean) / deviation, 3))
                .average()
                .orElseThrow();

    double[][] pairs = coOccurrence(greys, pixels.width(), pixels.height());
    double[] shares = Stream.of(pairs).mapToDouble(StatUtils::sum).toArray();
    double middle = IntStream.range(0, LEVELS).mapToDouble(i -> i * shares[i]).sum();
    double variance =
        IntStream.range(0, LEVELS).mapToDouble(i -> (i - middle) * (i - middle) * shares[i]).sum();
    double squares = 0;
    double homogeneity = 0;
    for (int i = 0; i < LEVELS; i++) {
      for (int j = 0; j < LEVELS; j++) {
        squares += pairs[i][j] * (i - j) * (i - j);
        homogeneity += pairs[i][j] / (1 + (i - j) * (i - j));
      }
    }
    return new Texture(
        mean,
        2 * deviation,
        0.5 + Math.atan(skew) / Math.PI,
        DoubleStream.of(shares).filter(p -> p > 0).map(p -> -p * Math.log(p)).sum()
            / Math.log(LEVELS),
        Math.sqrt(squares) / (LEVELS - 1),
        homogeneity,
        Math.sqrt(Stream.of(pairs).mapToDouble(StatUtils::sumSq).sum()),
        variance < 1e-9 ? 1 : 1 - squares / (4 * variance));
  }

  /** The eight, in order. */
  public double[] toArray() {
    return new double[] {
      mean, deviation, skew, entropy, contrast, homogeneity, energy, correlation
    };
  }

  /** The share of each pair of levels, counted both ways. A lone pixel is its own neighbour. */
  private static double[][] coOccurrence(double[] greys, int width, int height) {
    int[] levels =
        DoubleStream.of(greys)
            .mapToInt(grey -> (int) Math.max(0, Math.min(LEVELS - 1, grey * LEVELS)))
            .toArray();
    double[][] counts = new double[LEVELS][LEVELS];
    counts[levels[0]][levels[0]] = levels.length == 1 ? 1 : 0;
    for (int at = 0; at < levels.length; at++) {
      for (int[] step : DIRECTIONS) {
        int x = at % width + step[0];
        int y = at / width + step[1];
        if (x >= 0 && x < width && y < height) {
          counts[levels[at]][levels[y * width + x]]++;
          counts[levels[y * width + x]][levels[at]]++;
        }
      }
    }
    double total = Stream.of(counts).mapToDouble(StatUtils::sum).sum();
    return Stream.of(counts).map(row -> MathArrays.scale(1 / total, row)).toArray(double[][]::new);
  }
}
