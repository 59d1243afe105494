package dev.precedent.similarity.regions;

import dev.precedent.expression.Span;

/** An interval for each variable of a shape. */
final class Box {
  final double[] low;
  final double[] high;

  /** For each variable, the size of the numbers whose rounding errors it may hold. */
  final double[] scale;

  /** Whether an interval has shrunk markedly since this was last cleared. */
  boolean moved;

  Box(double[] low, double[] high, double[] scale) {
    this.low = low;
    this.high = high;
    this.scale = scale;
  }

  Box copy() {
    return new Box(low.clone(), high.clone(), scale);
  }

  Span span(int variable) {
    return new Span(low[variable], high[variable]);
  }

  double width(int variable) {
    return high[variable] - low[variable];
  }

  double clamp(int variable, double value) {
    return Math.max(low[variable], Math.min(high[variable], value));
  }

  /** The middle, or else the one end that is finite. */
  double middle(int variable) {
    double middle = low[variable] / 2 + high[variable] / 2;
    if (Double.isFinite(middle)) {
      return middle;
    }
    return Double.isFinite(low[variable])
        ? low[variable]
        : Double.isFinite(high[variable]) ? high[variable] : 0;
  }

  /** Whether it shares a value with an interval, or misses that only by a rounding error. */
  boolean meets(int variable, double from, double to) {
    double a = from > low[variable] ? from : low[variable];
    double b = to < high[variable] ? to : high[variable];
    return a <= b
        || (Double.isFinite(a - b)
            && a - b <= 1e-12 * (Math.abs(a) + Math.abs(b)) + 1e-14 * scale[variable]);
  }

  /**
   * Keeps what lies in an interval, and tells whether anything does. An end that is NaN is open.
   */
  boolean narrow(int variable, double from, double to) {
    if (!meets(variable, from, to)) {
      return false;
    }
    double a = from > low[variable] ? Math.min(from, high[variable]) : low[variable];
    double b = to < high[variable] ? Math.max(to, a) : high[variable];
    moved |=
        b - a < 0.98 * width(variable)
            || Double.isInfinite(a) != Double.isInfinite(low[variable])
            || Double.isInfinite(b) != Double.isInfinite(high[variable]);
    low[variable] = a;
    high[variable] = b;
    return true;
  }

  boolean narrow(int variable, Span span) {
    return narrow(variable, span.low(), span.high());
  }
}
