package dev.precedent.expression;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A part of a formula. Evaluating one over regions gives a region that holds every result. */
public sealed interface Subexpression {
  /** What a part of a formula gives. */
  enum Kind {
    NUMBER,
    TEXT,
    TRUTH
  }

  Kind kind();

  Value evaluate(Function<String, Value> values);

  record Constant(Value value, Kind kind) implements Subexpression {
    @Override
    public Value evaluate(Function<String, Value> values) {
      return value;
    }
  }

  record Reference(Attribute attribute, Kind kind) implements Subexpression {
    @Override
    public Value evaluate(Function<String, Value> values) {
      return values.apply(attribute.name());
    }
  }

  /** An ordinal, a date or a time, as its position. */
  record Position(Subexpression of, Type.Ordered line) implements Subexpression {
    @Override
    public Kind kind() {
      return Kind.NUMBER;
    }

    @Override
    public Value evaluate(Function<String, Value> values) {
      Value value = of.evaluate(values);
      if (!value.isKnown()) {
        return value;
      }
      Type.Range span = line.span(value);
      return Value.between(span.low(), span.high());
    }
  }

  /** Whether a set has an item. */
  record Contains(Subexpression set, String item) implements Subexpression {
    @Override
    public Kind kind() {
      return Kind.TRUTH;
    }

    @Override
    public Value evaluate(Function<String, Value> values) {
      Value value = set.evaluate(values);
      if (value instanceof Value.Items given) {
        return new Value.Flag(given.items().contains(item));
      }
      return value.isKnown() ? Value.ANY : value;
    }
  }

  /** Free text in lower case, since its letter case tells nothing. */
  record Folded(Subexpression of) implements Subexpression {
    @Override
    public Kind kind() {
      return of.kind();
    }

    @Override
    public Value evaluate(Function<String, Value> values) {
      return fold(of.evaluate(values));
    }

    private static Value fold(Value value) {
      if (value instanceof Value.OneOf set) {
        return Value.oneOf(set.points().stream().map(Folded::fold).toList());
      }
      return value instanceof Value.Symbol text
          ? new Value.Symbol(text.value().toLowerCase(Locale.ROOT))
          : value;
    }
  }

  /** An operator or a function; the position is its place in the text, from 1. */
  record Call(Operator operator, List<Subexpression> operands, int position)
      implements Subexpression {
    @Override
    public Kind kind() {
      return operator.result();
    }

    @Override
    public Value evaluate(Function<String, Value> values) {
      Value first = operands.get(0).evaluate(values);
      return operator.apply(first, operands.size() > 1 ? operands.get(1).evaluate(values) : first);
    }
  }
}
