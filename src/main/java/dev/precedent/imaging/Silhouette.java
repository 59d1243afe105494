package dev.precedent.imaging;

import dev.precedent.model.Raster;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Describes the shape in a picture by the magnitudes of its angular radial transform, as MPEG-7
 * does. They are taken about the centre of mass and in units of the radius of gyration, so
 * position, size, rotation and mirroring do not change them.
 */
public final class Silhouette {
  private static final int SIDE = 128;
  private static final double SPECK = 0.05;
  private static final int RADIAL = 4;
  private static final int ANGULAR = 12;

  private Silhouette() {}

  /** The magnitudes, of which the first is 1; all are 0 for a blank picture. */
  public static double[] describe(Raster pixels) {
    Mask mask =
        Mask.of(pixels.fitted(Math.max(SIDE, Math.max(pixels.width(), pixels.height()))))
            .withoutSpecks(SPECK);
    double[] xs = centred(mask.pixels().mapToDouble(at -> at % mask.width()).toArray());
    double[] ys =
        centred(mask.pixels().mapToDouble(at -> Math.floorDiv(at, mask.width())).toArray());
    double reach = 2 * Math.sqrt((StatUtils.sumSq(xs) + StatUtils.sumSq(ys)) / xs.length + 0.1);

    double[] real = new double[RADIAL * ANGULAR];
    double[] imaginary = new double[real.length];
    for (int i = 0; i < xs.length; i++) {
      double distance = Math.sqrt(xs[i] * xs[i] + ys[i] * ys[i]);
      double unitX = distance == 0 ? 0 : xs[i] / distance;
      double unitY = distance == 0 ? 0 : ys[i] / distance;
      for (int n = 0; n < RADIAL; n++) {
        double x = Math.cos(Math.PI * n * Math.min(1, distance / reach));
        double y = 0;
        for (int m = 0; m < ANGULAR; m++) {
          real[n * ANGULAR + m] += x;
          imaginary[n * ANGULAR + m] += y;
          double turned = x * unitX - y * unitY;
          y = x * unitY + y * unitX;
          x = turned;
        }
      }
    }
    Arrays.setAll(real, i -> Math.hypot(real[i], imaginary[i]) / Math.max(1, xs.length));
    return real;
  }

  private static double[] centred(double[] numbers) {
    double mean = StatUtils.mean(numbers);
    return DoubleStream.of(numbers).map(number -> number - mean).toArray();
  }
}
