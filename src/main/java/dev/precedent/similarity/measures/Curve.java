package dev.precedent.similarity.measures;

/** How similarity falls as a distance grows from 0. It never rises. */
public interface Curve {
  /** The score at a distance above 0. */
  double at(double distance);

  /** Whether it never lies above the chord between two of its points; the index can use that. */
  default boolean isConvex() {
    return false;
  }

  /** The distance on each side of which it is either convex or concave. */
  default double corner() {
    return 0;
  }

  /** max(0, 1 - d / width). */
  record Linear(double width) implements Curve {
    @Override
    public double at(double distance) {
      return distance >= width ? 0 : 1 - distance / width;
    }

    @Override
    public boolean isConvex() {
      return true;
    }
  }

  /** 1 up to the limit, then 0. */
  record Threshold(double limit) implements Curve {
    @Override
    public double at(double distance) {
      // The tolerance lets 1.1 - 0.9 count as 0.2.
      return distance <= limit * (1 + 1e-9) ? 1 : 0;
    }

    @Override
    public double corner() {
      return limit;
    }
  }

  /** max(0, 1 - d / width) to a power. */
  record Polynomial(double width, double power) implements Curve {
    @Override
    public double at(double distance) {
      return distance >= width ? 0 : Math.pow(1 - distance / width, power);
    }

    @Override
    public boolean isConvex() {
      return power >= 1;
    }

    @Override
    public double corner() {
      return width;
    }
  }

  /** Halves with each step of {@code half}. */
  record Exponential(double half) implements Curve {
    private static final double LN_2 = Math.log(2);

    @Override
    public double at(double distance) {
      return Math.exp(-LN_2 * distance / half);
    }

    @Override
    public boolean isConvex() {
      return true;
    }
  }

  /** 1 / (1 + exp((d - half) / softness)). */
  record Sigmoid(double half, double softness) implements Curve {
    @Override
    public double at(double distance) {
      return 1 / (1 + Math.exp((distance - half) / softness));
    }

    @Override
    public double corner() {
      return half;
    }
  }

  /** A fuzzy number: 1 up to {@code full}, then falling straight to 0 at {@code zero}. */
  record Trapezoid(double full, double zero) implements Curve {
    @Override
    public double at(double distance) {
      return distance <= full ? 1 : Math.max(0, (zero - distance) / (zero - full));
    }

    @Override
    public double corner() {
      return full;
    }
  }

  /** The same score at every distance. */
  record Constant(double score) implements Curve {
    @Override
    public double at(double distance) {
      return score;
    }

    @Override
    public boolean isConvex() {
      return true;
    }
  }
}
