package dev.precedent.similarity.regions;

import dev.precedent.expression.Span;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.measures.Equality;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An attribute that a case leaves open, as a number: its position if it is ordered, and else a
 * place among its choices.
 *
 * @param choices the only values that it may take; empty where it takes all between its ends
 */
record Axis(Attribute attribute, double low, double high, List<Value> choices)
    implements Definition {
  static final List<Value> TRUTHS = List.of(new Value.Flag(false), new Value.Flag(true));

  /** An open end is that of the attribute's range. A solution has no such limit. */
  static Axis of(Attribute attribute, Value region, boolean inSolution) {
    Type type = attribute.type();
    List<Value> choices = region instanceof Value.OneOf set ? set.points() : List.of();
    if (type instanceof Type.Ordered line) {
      Type.Range span = line.span(region);
      Type.Range range = inSolution && attribute.isNumber() ? null : line.range();
      if (range == null && type instanceof Type.Moment moment) {
        if (moment.kind() != Moments.Kind.TIME && Double.isInfinite(span.width())) {
          throw new InputException(
              attribute.name() + " has no range, so give it a first and a last date.");
        }
        range = new Type.Range(0, 24 - 1.0 / 3600);
      }
      return new Axis(
          attribute,
          range == null || Double.isFinite(span.low())
              ? span.low()
              : Math.min(range.low(), span.high()),
          range == null || Double.isFinite(span.high())
              ? span.high()
              : Math.max(range.high(), span.low()),
          choices);
    } else if (choices.isEmpty() && type instanceof Type.Category category && !category.open()) {
      choices = category.symbols().values();
    } else if (choices.isEmpty() && type instanceof Type.Bool) {
      choices = TRUTHS;
    } else if (choices.isEmpty()) {
      throw new InputException(
          attribute.name()
              + " can be anything, so give it a value, or list its choices, as in a|b.");
    }
    return new Axis(attribute, 0, choices.size() - 1, choices);
  }

  /** A virtual attribute, which follows from others. */
  static Axis computed(Attribute attribute) {
    return attribute.isNumber()
        ? new Axis(attribute, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, List.of())
        : new Axis(attribute, 0, 1, TRUTHS);
  }

  String name() {
    return attribute.name();
  }

  boolean isOrdered() {
    return attribute.type() instanceof Type.Ordered;
  }

  /** Whether each whole number between its ends is one of a short list of values. */
  boolean isListed() {
    return !isOrdered() || attribute.type() instanceof Type.Ordinal;
  }

  boolean isWhole() {
    return isListed()
        || (attribute.type() instanceof Type.Moment moment && moment.kind() == Moments.Kind.DATE);
  }

  Value at(double number) {
    return attribute.type() instanceof Type.Ordered line
        ? line.at(isWhole() ? Math.rint(number) : number)
        : choices.get((int) Math.round(number));
  }

  /** The number of a point; -1 for a value that is none of the choices. */
  double numberOf(Value point) {
    if (attribute.type() instanceof Type.Ordered line) {
      return line.position(point);
    }
    Equality equality = new Equality(attribute.type().takesAnyText());
    return IntStream.range(0, choices.size())
        .filter(i -> equality.score(point, choices.get(i)) == 1)
        .findFirst()
        .orElse(-1);
  }

  /** The narrowest value that holds its values between two numbers. */
  Value between(double from, double to) {
    if (!(attribute.type() instanceof Type.Ordered line)) {
      return Value.oneOf(choices.subList((int) Math.round(from), (int) Math.round(to) + 1));
    }
    List<Value> kept =
        choices.stream().filter(each -> numberOf(each) >= from && numberOf(each) <= to).toList();
    return kept.isEmpty() ? line.between(from, to) : Value.oneOf(kept);
  }

  @Override
  public int[] inputs() {
    return new int[0];
  }

  @Override
  public double value(double[] values) {
    throw new IllegalStateException("An axis is given, and not computed.");
  }

  @Override
  public Span span(Box box) {
    return new Span(low, high);
  }

  @Override
  public boolean explain(Span result, Box box) {
    return true;
  }

  @Override
  public double slope(int n, double[] values) {
    return 0;
  }
}
