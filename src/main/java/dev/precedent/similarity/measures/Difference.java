package dev.precedent.similarity.measures;

import dev.precedent.model.Type;
import java.util.List;
import java.util.stream.DoubleStream;

/** Similarity as a function of the case's position minus the query's. */
public interface Difference {
  double at(double difference);

  /** The difference between two bounds, either of which may be infinite, that scores best. */
  double best(double low, double high);

  /** Differences between which it is either convex or concave: at least those from low to high. */
  DoubleStream corners(double low, double high);

  /** Whether it is convex on each side of 0. */
  default boolean isConvex() {
    return false;
  }

  static Difference symmetric(Curve curve) {
    return new Sided(curve, curve);
  }

  /**
   * A curve for each side; equal values score 1.
   *
   * @param below for a case that is less than the query
   * @param above for a case that is greater
   */
  record Sided(Curve below, Curve above) implements Difference {
    @Override
    @SuppressWarnings("ReferenceEquality") // one curve spares a branch that cannot be foretold
    public double at(double difference) {
      return difference == 0
          ? 1
          : (below == above || difference < 0 ? below : above).at(Math.abs(difference));
    }

    @Override
    public double best(double low, double high) {
      return low > 0 ? low : high < 0 ? high : 0;
    }

    @Override
    public DoubleStream corners(double low, double high) {
      return DoubleStream.of(-below.corner(), 0, above.corner());
    }

    @Override
    public boolean isConvex() {
      return below.isConvex() && above.isConvex();
    }
  }

  /** For angles, hours and months: a curve over the shorter way round. */
  record Cyclic(double period, Curve curve) implements Difference {
    @Override
    public double at(double difference) {
      double distance = Math.abs(Math.IEEEremainder(difference, period));
      // A whole number of turns may miss 0 by a rounding error.
      return distance <= period * 1e-12 ? 1 : Double.isNaN(distance) ? 0 : curve.at(distance);
    }

    @Override
    public double best(double low, double high) {
      double turn =
          low > 0
              ? Math.ceil(low / period) * period
              : high < 0 ? Math.floor(high / period) * period : 0;
      return turn >= low && turn <= high ? turn : at(low) >= at(high) ? low : high;
    }

    @Override
    public DoubleStream corners(double low, double high) {
      return DoubleStream.iterate(
              Math.floor(low / period) * period,
              turn -> turn < high + period,
              turn -> turn + period)
          .flatMap(
              turn ->
                  DoubleStream.of(
                      turn - curve.corner(), turn, turn + curve.corner(), turn + period / 2));
    }
  }

  /** Straight lines between points, and level beyond the first and the last. */
  record Piecewise(List<Knot> knots) implements Difference {
    /** The score at one difference; they come in rising order of it. */
    public record Knot(double difference, double score) {}

    @Override
    public double at(double difference) {
      Knot left = knots.get(0);
      for (Knot right : knots) {
        if (difference < right.difference) {
          double part = (difference - left.difference) / (right.difference - left.difference);
          return difference <= left.difference
              ? left.score
              : left.score + (right.score - left.score) * part;
        }
        left = right;
      }
      return left.score;
    }

    @Override
    public double best(double low, double high) {
      Type.Range allowed = new Type.Range(low, high);
      double best = allowed.clamp(0);
      for (Knot knot : knots) {
        double candidate = allowed.clamp(knot.difference);
        best = at(candidate) > at(best) ? candidate : best;
      }
      return best;
    }

    @Override
    public DoubleStream corners(double low, double high) {
      return knots.stream().mapToDouble(Knot::difference);
    }
  }
}
