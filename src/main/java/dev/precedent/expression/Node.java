package dev.precedent.expression;

import dev.precedent.model.Attribute;
import dev.precedent.model.Value;
import java.util.List;
import java.util.function.Function;

/** A part of a formula. Evaluating one over regions gives a region that holds every result. */
sealed interface Node {
  /** What a part of a formula gives. */
  enum Kind {
    NUMBER,
    TEXT,
    TRUTH
  }

  Kind kind();

  Value evaluate(Function<String, Value> values);

  record Constant(Value value, Kind kind) implements Node {
    @Override
    public Value evaluate(Function<String, Value> values) {
      return value;
    }
  }

  record Reference(Attribute attribute, Kind kind) implements Node {
    @Override
    public Value evaluate(Function<String, Value> values) {
      return values.apply(attribute.name());
    }
  }

  record Call(Operator operator, List<Node> operands) implements Node {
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
