package dev.precedent.similarity.regions;

/**
 * A function of one number that, on each side of 0, is constant, or only rises or only falls.
 * Outside its domain it keeps its value at 0, and a condition beside it rules those points out.
 */
sealed interface UnaryFunction {
  double at(double x);

  double slope(double x);

  /** The argument with some sign that gives a value. */
  double root(double value, double sign);

  /** Between two arguments: 1 if it is convex, -1 if concave, and 0 if neither. */
  int curvature(double low, double high);

  /** The power is above 0, or it is -1. */
  record Power(double power) implements UnaryFunction {
    @Override
    public double at(double x) {
      return raise(power % 1 == 0 ? x : Math.max(0, x), power);
    }

    @Override
    public double slope(double x) {
      return power % 1 != 0 && x < 0 ? 0 : power * raise(x, power - 1);
    }

    @Override
    public double root(double value, double sign) {
      return sign * raise(Math.abs(value), 1 / power);
    }

    @Override
    public int curvature(double low, double high) {
      if (power % 2 == 0 || (power > 1 && power % 1 != 0)) {
        return 1;
      } else if (low >= 0) {
        return power > 1 || power < 0 ? 1 : -1;
      }
      return high <= 0 ? -1 : 0;
    }

    private static double raise(double x, double power) {
      if (power == 2 || power == 1 || power == -1) {
        return power == 2 ? x * x : power == 1 ? x : 1 / x;
      }
      return power == 0.5 ? Math.sqrt(x) : StrictMath.pow(x, power);
    }
  }

  record Exponential() implements UnaryFunction {
    @Override
    public double at(double x) {
      return StrictMath.exp(x);
    }

    @Override
    public double slope(double x) {
      return at(x);
    }

    @Override
    public double root(double value, double sign) {
      return StrictMath.log(value);
    }

    @Override
    public int curvature(double low, double high) {
      return 1;
    }
  }

  record Logarithm() implements UnaryFunction {
    @Override
    public double at(double x) {
      return StrictMath.log(Math.max(0, x));
    }

    @Override
    public double slope(double x) {
      return 1 / x;
    }

    @Override
    public double root(double value, double sign) {
      return StrictMath.exp(value);
    }

    @Override
    public int curvature(double low, double high) {
      return low >= 0 ? -1 : 0;
    }
  }

  /** x from 0 up, and below it x times a slope: -1 gives |x|, and 0 gives max(0, x). */
  record Kink(double below) implements UnaryFunction {
    @Override
    public double at(double x) {
      return x >= 0 ? x : below == 0 ? 0 : below * x;
    }

    @Override
    public double slope(double x) {
      return x >= 0 ? 1 : below;
    }

    @Override
    public double root(double value, double sign) {
      return sign * value;
    }

    @Override
    public int curvature(double low, double high) {
      return 1;
    }
  }
}
