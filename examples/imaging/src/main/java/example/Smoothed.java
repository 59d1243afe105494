package example;

import dev.precedent.imaging.Mask;
import dev.precedent.model.Raster;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A picture after a Gaussian blur, with the grey of its background and of its peak. */
final class Smoothed {
  final double background;
  final double contrast;

  private final int width;
  private final int height;
  private final double[] greys;

  Smoothed(Raster pixels, double blur) {
    width = pixels.width();
    height = pixels.height();
    greys =
        blur == 0
            ? pixels.greys()
            : along(along(pixels.greys(), blur, width, 1), blur, height, width);
    double[] sorted = greys.clone();
    Arrays.sort(sorted);
    background = sorted[sorted.length / 2];
    contrast = sorted[sorted.length - 1] - background;
  }

  /** What lies above a level, from the background (0) to the peak (1). */
  Mask above(double level) {
    return new Mask(width, height, at -> greys[at] >= background + level * contrast);
  }

  /** The largest piece of that. */
  Mask segment(double level) {
    return above(level).withoutSpecks(1);
  }

  /** Smooths along the lines of a length, whose pixels lie a stride apart. */
  private static double[] along(double[] greys, double blur, int length, int stride) {
    int reach = (int) Math.ceil(3 * blur);
    double[] weights =
        IntStream.rangeClosed(0, reach)
            .mapToDouble(i -> Math.exp(-i * i / (2 * blur * blur)))
            .toArray();
    double[] smoothed = new double[greys.length];
    for (int at = 0; at < greys.length; at++) {
      int place = at / stride % length;
      double total = 0;
      for (int step = Math.max(-reach, -place); step <= reach && place + step < length; step++) {
        smoothed[at] += weights[Math.abs(step)] * greys[at + step * stride];
        total += weights[Math.abs(step)];
      }
      smoothed[at] /= total;
    }
    return smoothed;
  }
}
