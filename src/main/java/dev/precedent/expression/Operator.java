package dev.precedent.expression;

import dev.precedent.expression.Subexpression.Kind;
import dev.precedent.model.Value;

/** The operators and functions of formulas. A condition that may go either way gives "any". */
public enum Operator {
  OR("or", 1, 2),
  AND("and", 2, 2),
  NOT("not", 3, 1),
  EQUAL("==", 4, 2),
  UNEQUAL("!=", 4, 2),
  LESS("<", 4, 2),
  AT_MOST("<=", 4, 2),
  MORE(">", 4, 2),
  AT_LEAST(">=", 4, 2),
  PLUS("+", 5, 2),
  MINUS("-", 5, 2),
  TIMES("*", 6, 2),
  DIVIDE("/", 6, 2),
  NEGATE("-", 7, 1),
  POWER("^", 8, 2),
  ABS("abs", 9, 1),
  SQRT("sqrt", 9, 1),
  LOG("log", 9, 1),
  EXP("exp", 9, 1),
  MIN("min", 9, 2),
  MAX("max", 9, 2),
  INTEGER("integer", 9, 1);

  final String symbol;
  final int precedence;
  final int arity;

  Operator(String symbol, int precedence, int arity) {
    this.symbol = symbol;
    this.precedence = precedence;
    this.arity = arity;
  }

  boolean isFunction() {
    return precedence == ABS.precedence;
  }

  boolean isComparison() {
    return precedence == EQUAL.precedence;
  }

  boolean isOrder() {
    return isComparison() && this != EQUAL && this != UNEQUAL;
  }

  Kind operand() {
    return precedence < EQUAL.precedence ? Kind.TRUTH : Kind.NUMBER;
  }

  Kind result() {
    return precedence <= EQUAL.precedence || this == INTEGER ? Kind.TRUTH : Kind.NUMBER;
  }

  /** Applies the operator; one that takes a single operand gets it twice. */
  Value apply(Value left, Value right) {
    if (this == AND || this == OR) {
      Value decisive = new Value.Flag(this == OR);
      if (left.equals(decisive) || right.equals(decisive)) {
        return decisive;
      }
    }
    if (!left.isKnown() || !right.isKnown()) {
      return Value.UNKNOWN;
    }
    Span a = Span.of(left);
    Span b = Span.of(right);
    return switch (this) {
      case OR, AND -> left.isRegion() || right.isRegion() ? Value.ANY : left;
      case NOT -> not(left);
      case EQUAL -> equal(left, right);
      case UNEQUAL -> not(equal(left, right));
      case LESS -> less(a, b);
      case AT_MOST -> not(less(b, a));
      case MORE -> less(b, a);
      case AT_LEAST -> not(less(a, b));
      case PLUS -> a.plus(b).toValue();
      case MINUS -> a.plus(b.negated()).toValue();
      case TIMES -> a.times(b).toValue();
      case DIVIDE -> a.dividedBy(b).toValue();
      case NEGATE -> a.negated().toValue();
      case POWER -> a.power(b).toValue();
      case ABS -> a.abs().toValue();
      case SQRT -> a.rising(Math::sqrt, 0).toValue();
      case LOG -> a.rising(StrictMath::log, 0).toValue();
      case EXP -> a.rising(StrictMath::exp, Double.NEGATIVE_INFINITY).toValue();
      case MIN -> a.corners(b, Math::min).toValue();
      case INTEGER ->
          a.isPoint() || Math.ceil(a.low()) > a.high()
              ? new Value.Flag(a.isPoint() && Math.abs(a.low() - Math.rint(a.low())) < 1e-9)
              : Value.ANY;
      case MAX -> a.corners(b, Math::max).toValue();
    };
  }

  private static Value not(Value truth) {
    return truth instanceof Value.Flag flag ? new Value.Flag(!flag.value()) : Value.ANY;
  }

  private static Value less(Span a, Span b) {
    return a.high() < b.low() || a.low() >= b.high()
        ? new Value.Flag(a.high() < b.low())
        : Value.ANY;
  }

  private static Value equal(Value left, Value right) {
    if (!left.isRegion() && !right.isRegion()) {
      return new Value.Flag(left.equals(right));
    }
    return overlap(left, right) ? Value.ANY : new Value.Flag(false);
  }

  private static boolean overlap(Value left, Value right) {
    if (left instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(point -> overlap(right, point));
    } else if (right instanceof Value.OneOf) {
      return overlap(right, left);
    } else if (!left.isRegion() && !right.isRegion()) {
      return left.equals(right);
    }
    Span a = Span.of(left);
    Span b = Span.of(right);
    return a.low() <= b.high() && b.low() <= a.high();
  }
}
