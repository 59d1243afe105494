package dev.precedent.similarity.measures;

import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Scorer;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * For series. A case of another length is first stretched to the query's. The score falls straight
 * from 1 to 0 as the distance per reading grows to a width.
 *
 * @param width the width of the readings' range
 */
public record SeriesMeasure(Distance distance, Preparation preparation, double width)
    implements Measure {
  /** The width for series that are scaled to a deviation of 1. */
  private static final double SCALED_WIDTH = 4;

  /** A way to compare two series of one length. */
  public sealed interface Distance permits Pointwise, Warping {
    /** How many of a query's readings it compares. */
    default int length(int readings) {
      return readings;
    }

    Ruler from(double[] query);
  }

  /** Measures from one query. */
  @FunctionalInterface
  interface Ruler {
    /** The distance; or, if that is above a limit, any number above the limit. */
    double to(double[] stored, double limit);

    default double atLeast(double[] stored) {
      return 0;
    }
  }

  /** Minkowski's distance between readings of the same time, as a mean. p is 1, 2 or infinite. */
  public record Pointwise(double p) implements Distance {
    @Override
    public Ruler from(double[] query) {
      return (stored, limit) -> {
        double most = p == 2 ? limit * limit * query.length : p == 1 ? limit * query.length : limit;
        double sum = 0;
        for (int i = 0; i < query.length && sum <= most; i++) {
          double gap = Math.abs(query[i] - stored[i]);
          sum = p == 2 ? sum + gap * gap : p == 1 ? sum + gap : Math.max(sum, gap);
        }
        return p == 2 ? Math.sqrt(sum / query.length) : p == 1 ? sum / query.length : sum;
      };
    }
  }

  /**
   * What is done to each series first.
   *
   * @param slopes whether its slopes stand in for its readings (Keogh and Pazzani 2001)
   * @param offset whether its mean is taken off
   * @param scale whether it is then divided by its root mean square
   */
  public record Preparation(boolean slopes, boolean offset, boolean scale) {
    public static final Preparation NONE = new Preparation(false, false, false);

    /** The series as it is compared, through so many points. */
    double[] apply(Sequence series, int length) {
      double[] readings = slopes ? slopesOf(series.resampled(length)) : series.resampled(length);
      double mean = offset ? StatUtils.mean(readings) : 0;
      double size =
          Math.sqrt(
              DoubleStream.of(readings).map(x -> (x - mean) * (x - mean)).average().orElseThrow());
      // A flat line has no scale, and its rounding errors are not to become one.
      double divisor = scale && size > 1e-12 * Math.abs(mean) ? size : 1;
      Arrays.setAll(readings, i -> (readings[i] - mean) / divisor);
      return readings;
    }

    private static double[] slopesOf(double[] readings) {
      return IntStream.range(0, readings.length)
          .mapToDouble(
              i -> {
                int before = Math.max(0, i - 1);
                int after = Math.min(readings.length - 1, i + 1);
                return (readings[after] - readings[before]) / Math.max(1, after - before);
              })
          .toArray();
    }
  }

  @Override
  public double score(Value query, Value stored) {
    return against(query).score(stored, 0);
  }

  @Override
  public Scorer against(Value query) {
    int length = distance.length(((Sequence) query).getLength());
    Ruler ruler = distance.from(readings(query, length));
    double zero = preparation.scale ? SCALED_WIDTH : Math.max(width, Double.MIN_NORMAL);
    return new Scorer() {
      @Override
      public double score(Value stored, double floor) {
        double limit = floor > 0 ? (1 - floor) * zero : Double.POSITIVE_INFINITY;
        return Math.max(0, 1 - ruler.to(readings(stored, length), limit) / zero);
      }

      @Override
      public double ceiling(Value stored) {
        return Math.max(0, 1 - ruler.atLeast(readings(stored, length)) / zero);
      }
    };
  }

  private double[] readings(Value value, int length) {
    Sequence series = (Sequence) value;
    return length == distance.length(series.getLength())
        ? series.derived(
            new Form(preparation, length), double[].class, () -> preparation.apply(series, length))
        : preparation.apply(series, length);
  }

  private record Form(Preparation preparation, int length) {}
}
