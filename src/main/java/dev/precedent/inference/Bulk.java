package dev.precedent.inference;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The range in which the bulk of an attribute's values lie, and the scale that suits them. */
public final class Bulk {
  /** Fewer values do not show where the bulk is. */
  private static final int ENOUGH = 10;

  /** At most one value in so many, at either end, is taken for a slip. */
  private static final int RARE = 40;

  /** By how many of its widths a number must lie outside the bulk to be a slip. */
  private static final double GAP = 1.5;

  /** By how many widths a date must lie outside the others. A month later is no slip. */
  private static final int DATE_GAP = 10;

  private static final int HEAVY_FROM = 20;

  private Bulk() {}

  /** Whether a point lies outside its attribute's range by more than that is wide. */
  public static boolean isFarOutside(Type.Ordered line, Value point) {
    Type.Range range = line.range();
    if (range == null || range.width() == 0) {
      return false;
    }
    OrderedMeasure scale = OrderedMeasure.usual(line);
    double position = line.position(point);
    double widths = line instanceof Type.Moment ? DATE_GAP : scale.isLogarithmic() ? GAP / 3 : GAP;
    return Math.abs(scale.scaled(position) - scale.scaled(range.clamp(position)))
        > widths * (scale.scaled(range.high()) - scale.scaled(range.low()));
  }

  /**
   * A number's type, from a sorted sample of its values and the span of them all. A solution keeps
   * its whole tail.
   */
  static Type.Numeric of(TypeName name, double[] sorted, Type.Range all, boolean solution) {
    double[] positive = DoubleStream.of(sorted).filter(value -> value > 0).toArray();
    if (!isHeavy(sorted, positive)) {
      return new Type.Numeric(name, withoutStrays(sorted, all, GAP));
    }
    double[] logs = DoubleStream.of(positive).map(Math::log).toArray();
    double top = withoutStrays(logs, new Type.Range(logs[0], Math.log(all.high())), GAP / 3).high();
    double high =
        top == Math.log(all.high()) ? all.high() : positive[Arrays.binarySearch(logs, top)];
    return solution
        ? new Type.Numeric(name, new Type.Range(all.low(), high))
        : new Type.Numeric(name, new Type.Range(quantile(positive, 0.02), high), true);
  }

  static Type.Range ofDates(double[] sorted, Type.Range all) {
    return withoutStrays(sorted, all, DATE_GAP);
  }

  /**
   * Grows from the core outward, until a gap comes that is so many times wider than all before it.
   */
  private static Type.Range withoutStrays(double[] sorted, Type.Range all, double gap) {
    int low = Math.max(sorted.length < 2 * ENOUGH ? 1 : 2, sorted.length / RARE);
    int high = sorted.length - 1 - low;
    if (sorted.length < ENOUGH
        || Arrays.stream(sorted, low, high + 1).distinct().limit(5).count() < 5) {
      return all;
    }
    double widest = sorted.length < RARE ? 2 * gap : gap;
    for (boolean grew = true; grew; ) {
      double allowed = widest * (sorted[high] - sorted[low]);
      boolean down = low > 0 && sorted[low] - sorted[low - 1] <= allowed;
      boolean up = high < sorted.length - 1 && sorted[high + 1] - sorted[high] <= allowed;
      low -= down ? 1 : 0;
      high += up ? 1 : 0;
      grew = down || up;
    }
    double allowed = widest * (sorted[high] - sorted[low]);
    return new Type.Range(
        sorted[low] - all.low() <= allowed ? all.low() : sorted[low],
        all.high() - sorted[high] <= allowed ? all.high() : sorted[high]);
  }

  /**
   * Whether they span orders of magnitude, crowd at the low end, and reach farther than an
   * exponential distribution does.
   */
  private static boolean isHeavy(double[] sorted, double[] positive) {
    if (positive.length < HEAVY_FROM
        || quantile(sorted, 0.01) < 0
        || positive.length < 0.7 * sorted.length
        || DoubleStream.of(positive).distinct().limit(HEAVY_FROM).count() < HEAVY_FROM) {
      return false;
    }
    double low = quantile(positive, 0.05);
    double middle = quantile(positive, 0.5);
    double high = quantile(positive, 0.95);
    return high >= 20 * low
        && quantile(positive, 0.99) >= 8 * middle
        && high - middle >= 4 * (middle - low)
        && quantile(positive, 0.8) - middle >= 1.2 * (middle - quantile(positive, 0.2));
  }

  private static double quantile(double[] sorted, double part) {
    return sorted[(int) (part * (sorted.length - 1))];
  }
}
