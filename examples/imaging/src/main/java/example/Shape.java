package example;

import dev.precedent.imaging.Mask;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A segmented shape in its picture, and what can be measured on it. */
record Shape(Raster pixels, Mask mask) {
  /** The shape alone, white on black. */
  Picture silhouette() {
    double[] greys = new double[mask.width() * mask.height()];
    mask.pixels().forEach(at -> greys[at] = 1);
    return Picture.of(new Raster(mask.width(), mask.height(), greys));
  }

  /** The problem of the domain "features". */
  Map<String, Double> measurements() {
    double centreX = mean((x, y) -> x);
    double centreY = mean((x, y) -> y);
    // A pixel is a square, whose own variance is a twelfth.
    double xx = mean((x, y) -> (x - centreX) * (x - centreX)) + 1.0 / 12;
    double yy = mean((x, y) -> (y - centreY) * (y - centreY)) + 1.0 / 12;
    double xy = mean((x, y) -> (x - centreX) * (y - centreY));
    double spread = Math.hypot((xx - yy) / 2, xy);
    Mask ellipse =
        new Mask(
            mask.width(),
            mask.height(),
            at -> {
              double x = at % mask.width() - centreX;
              double y = Math.floorDiv(at, mask.width()) - centreY;
              return yy * x * x - 2 * xy * x * y + xx * y * y <= 4 * (xx * yy - xy * xy);
            });
    double shared = mask.area() * mean((x, y) -> ellipse.has((int) x, (int) y) ? 1 : 0);
    return Map.of(
        "elongation", Math.sqrt(((xx + yy) / 2 + spread) / ((xx + yy) / 2 - spread)),
        "fill", shared / (mask.area() + ellipse.area() - shared),
        "ramp", ramp());
  }

  /** The part of the rise from the background to the core that is not made right at the edge. */
  private double ramp() {
    double[] inner = band(1, 2);
    double[] outer = band(-2, -1);
    double[] core = band(4, Integer.MAX_VALUE);
    double top = average(core.length < 9 ? inner : core);
    return Math.max(
        0,
        Math.min(
            1,
            1
                - (average(inner) - average(outer))
                    / Math.max(1e-9, top - new Smoothed(pixels, 0).background)));
  }

  /**
   * The greys at some depths: 1 is the outermost pixel of the shape, and -1 the first beyond it.
   */
  private double[] band(int from, int to) {
    return IntStream.range(0, mask.width() * mask.height())
        .filter(
            at -> {
              int depth = depth(at % mask.width(), at / mask.width());
              return depth >= from && depth <= to;
            })
        .mapToDouble(at -> pixels.grey(at % mask.width(), at / mask.width()))
        .toArray();
  }

  private int depth(int x, int y) {
    boolean inside = mask.has(x, y);
    int reach = 1;
    while (reach < 4
        && mask.has(x + reach, y) == inside
        && mask.has(x - reach, y) == inside
        && mask.has(x, y + reach) == inside
        && mask.has(x, y - reach) == inside) {
      reach++;
    }
    return inside ? reach : -reach;
  }

  private double mean(DoubleBinaryOperator term) {
    return average(
        mask.pixels()
            .mapToDouble(
                at -> term.applyAsDouble(at % mask.width(), Math.floorDiv(at, mask.width())))
            .toArray());
  }

  private static double average(double[] numbers) {
    return DoubleStream.of(numbers).average().orElse(0);
  }
}
