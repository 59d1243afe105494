package dev.precedent.expression;

import dev.precedent.model.Value;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** A closed interval of numbers, for arithmetic on points and regions alike (Moore 1966). */
public record Span(double low, double high) {
  static final Span ALL = new Span(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  static final Span UNDEFINED = new Span(Double.NaN, Double.NaN);

  static Span of(Value value) {
    if (value instanceof Value.Real real) {
      return new Span(real.value(), real.value());
    } else if (value instanceof Value.Interval interval) {
      return new Span(interval.min(), interval.max());
    } else if (value instanceof Value.OneOf set) {
      return hull(set.points().stream().mapToDouble(point -> of(point).low).toArray());
    }
    return ALL;
  }

  Value toValue() {
    boolean defined = low < high || (low == high && Double.isFinite(low));
    return defined ? Value.between(low, high) : Value.UNKNOWN;
  }

  Span plus(Span other) {
    return new Span(low + other.low, high + other.high);
  }

  Span negated() {
    return new Span(-high, -low);
  }

  public Span times(Span other) {
    return corners(other, (a, b) -> a == 0 || b == 0 ? 0 : a * b);
  }

  Span dividedBy(Span other) {
    if (other.holdsZero()) {
      return other.isPoint() ? UNDEFINED : ALL;
    }
    return isPoint() && other.isPoint()
        ? hull(low / other.low)
        : times(new Span(1 / other.high, 1 / other.low));
  }

  Span power(Span exponent) {
    if (low >= 0 || (isPoint() && exponent.isPoint())) {
      return corners(exponent, StrictMath::pow);
    }
    if (!exponent.isPoint() || exponent.low < 0 || exponent.low % 1 != 0) {
      return ALL;
    }
    return (exponent.low % 2 == 0 ? abs() : this).corners(exponent, StrictMath::pow);
  }

  Span abs() {
    Span ends = hull(Math.abs(low), Math.abs(high));
    return holdsZero() ? new Span(0, ends.high) : ends;
  }

  /** Applies a rising function that is defined from {@code least} up. */
  Span rising(DoubleUnaryOperator function, double least) {
    return new Span(function.applyAsDouble(Math.max(low, least)), function.applyAsDouble(high));
  }

  Span corners(Span other, DoubleBinaryOperator function) {
    return hull(
        function.applyAsDouble(low, other.low),
        function.applyAsDouble(low, other.high),
        function.applyAsDouble(high, other.low),
        function.applyAsDouble(high, other.high));
  }

  boolean isPoint() {
    return low == high;
  }

  private boolean holdsZero() {
    return low <= 0 && high >= 0;
  }

  public static Span hull(double... numbers) {
    double low = numbers[0];
    double high = low;
    for (double number : numbers) {
      low = Math.min(low, number);
      high = Math.max(high, number);
    }
    return new Span(low, high);
  }
}
