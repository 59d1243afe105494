package dev.precedent.statistics.bayes;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.statistics.Bins;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;

/**
 * An attribute as a variable. A state is a value's own text or, for a number or a date, a range
 * such as {@code 3..7}. A number belongs to the first state that ends at or above it, and else to
 * the last.
 */
final class Coding {
  private static final int BINS = 5;
  private static final int MOST_STATES = 64;

  private final Attribute attribute;
  private final List<String> states;
  private final List<Value> values = new ArrayList<>();
  private final double[] ends;

  /** Refuses a state that the attribute cannot have. */
  Coding(Attribute attribute, List<String> states) {
    this.attribute = attribute;
    this.states = states;
    ends = new double[states.size()];
    for (String state : states) {
      if (isBinned(attribute)) {
        Type.Ordered line = (Type.Ordered) attribute.type();
        double[] span =
            Stream.of(state.split("\\.\\.", -1)).mapToDouble(end -> position(line, end)).toArray();
        ends[values.size()] = span[span.length - 1];
        double middle = span[0] / 2 + span[span.length - 1] / 2;
        values.add(
            line.at(
                DoubleStream.of(span).allMatch(end -> end == Math.rint(end))
                    ? Math.rint(middle)
                    : span.length == 1 ? middle : Numbers.significant(middle, 9)));
      } else {
        values.add(attribute.type().point(new Value.Symbol(state)));
      }
    }
    if (isBinned(attribute)
        && !MathArrays.isMonotonic(ends, MathArrays.OrderDirection.INCREASING, true)) {
      throw new InputException("its ranges must be in rising order.");
    }
  }

  static Optional<Coding> of(Attribute attribute, List<Value> seen) {
    List<Value> points = seen.stream().filter(Value.Point.class::isInstance).toList();
    Type type = attribute.type();
    List<String> states = List.of();
    if (isBinned(attribute)) {
      Type.Ordered line = (Type.Ordered) type;
      Bins bins = new Bins(type, points, BINS);
      states =
          points.stream()
              .collect(
                  Collectors.groupingBy(
                      bins::of, TreeMap::new, Collectors.summarizingDouble(line::position)))
              .values()
              .stream()
              .map(
                  bin ->
                      line.at(bin.getMin())
                          + (bin.getMin() == bin.getMax() ? "" : ".." + line.at(bin.getMax())))
              .toList();
    } else if (type instanceof Type.Bool) {
      states = List.of("true", "false");
    } else if (type instanceof Type.Category || type instanceof Type.Ordinal) {
      states =
          Stream.concat(
                  type.listed().orElseThrow().names().stream(),
                  points.stream().map(Value::toString).sorted())
              .distinct()
              .toList();
    }
    return states.size() > MOST_STATES
            || states.size() < 2
            || points.stream().distinct().limit(2).count() < 2
        ? Optional.empty()
        : Optional.of(new Coding(attribute, states));
  }

  String name() {
    return attribute.name();
  }

  List<String> states() {
    return states;
  }

  /** A state's value; for a range, its middle. */
  Value value(int state) {
    return values.get(state);
  }

  /** -1 for what is unknown, a region, or a value that the variable lacks. */
  int state(Value value) {
    if (!(value instanceof Value.Point)) {
      return -1;
    } else if (!isBinned(attribute)) {
      return values.indexOf(value);
    }
    int found = Arrays.binarySearch(ends, ((Type.Ordered) attribute.type()).position(value));
    return Math.min(ends.length - 1, found >= 0 ? found : -found - 1);
  }

  private static boolean isBinned(Attribute attribute) {
    return attribute.isNumber() || attribute.type() instanceof Type.Moment;
  }

  private static double position(Type.Ordered line, String text) {
    if (!(line instanceof Type.Numeric)) {
      return line.position(line.point(new Value.Symbol(text)));
    } else if (!Numbers.read(text).isNumber()) {
      throw new InputException(
          "each state must be a number, or a range with both ends such as 3..7.");
    }
    return Numbers.read(text).under(Numbers.Mark.POINT);
  }
}
