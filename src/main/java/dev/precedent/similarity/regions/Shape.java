package dev.precedent.similarity.regions;

import dev.precedent.expression.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A case's constraints as conditions on numbered variables. It never changes. */
final class Shape {
  private static final int ROUNDS = 12;

  private final List<Definition> definitions;

  /** The variables that are attributes. */
  final int[] axes;

  /** The variable of each attribute that varies, virtual ones too. */
  final Map<String, Named> named;

  /** One for each of the case's constraints. */
  final List<Condition> constraints;

  /** What holds besides: the choices of the axes, and what a query demands. */
  private final List<Condition> given;

  /** All of that at once. */
  final Condition whole;

  /** What the case's own values allow. */
  final Box declared;

  /**
   * An attribute's variable.
   *
   * @param defined where a virtual one has a value
   */
  record Named(int variable, Axis axis, Condition defined) {}

  Shape(
      List<Definition> definitions,
      Map<String, Named> named,
      List<Condition> constraints,
      List<Condition> given) {
    this.definitions = definitions;
    this.named = named;
    this.constraints = constraints;
    this.given = given;
    int size = definitions.size();
    axes =
        named.values().stream()
            .filter(each -> !each.axis.attribute().isVirtual())
            .mapToInt(Named::variable)
            .toArray();
    whole = Condition.all(Stream.concat(given.stream(), constraints.stream()).toList());
    declared = new Box(new double[size], new double[size], new double[size]);
    for (int variable = 0; variable < size; variable++) {
      Span span = definition(variable).span(declared);
      declared.low[variable] = Double.isNaN(span.low()) ? Double.NEGATIVE_INFINITY : span.low();
      declared.high[variable] = Double.isNaN(span.high()) ? Double.POSITIVE_INFINITY : span.high();
      declared.scale[variable] =
          definition(variable) instanceof Definition.Sum sum
              ? sum.size(declared.scale)
              : Math.max(finite(span.low()), finite(span.high()));
    }
  }

  /** The same variables under other constraints. */
  Shape under(List<Condition> others) {
    return new Shape(definitions, named, others, given);
  }

  int size() {
    return definitions.size();
  }

  Definition definition(int variable) {
    return definitions.get(variable);
  }

  Axis axis(int variable) {
    return (Axis) definitions.get(variable);
  }

  /** Whether a variable only numbers some values, so that no distance in it means anything. */
  boolean isChoice(int variable) {
    return definition(variable) instanceof Axis axis && axis.isListed();
  }

  /** The declared box, with some axes held at a point's values. */
  Box pinned(Point point, IntPredicate held) {
    Box box = declared.copy();
    IntStream.of(axes)
        .filter(held)
        .forEach(axis -> box.narrow(axis, point.values[axis], point.values[axis]));
    return box;
  }

  /** Adds to some variables all that they are computed from. */
  BitSet withInputs(BitSet variables) {
    for (int at = variables.length() - 1; at >= 0; at = variables.previousSetBit(at - 1)) {
      for (int input : definition(at).inputs()) {
        variables.set(input);
      }
    }
    return variables;
  }

  /**
   * Cuts from a box what cannot meet some conditions, by passing intervals up and down each formula
   * (HC4; Benhamou and others 1999).
   *
   * @return the conditions that the box does not yet hold by its ends alone; none if it is empty
   */
  Optional<List<Condition>> contract(Box box, List<Condition> conditions) {
    List<Condition> open = conditions;
    box.moved = true;
    for (int round = 0; round < ROUNDS && box.moved; round++) {
      box.moved = false;
      List<Condition> left = new ArrayList<>();
      for (Condition condition : open) {
        if (!impose(condition, box, left)) {
          return Optional.empty();
        }
      }
      open = left;
      if (!propagate(box)) {
        return Optional.empty();
      }
      box.moved |=
          open.stream()
              .anyMatch(each -> each instanceof Condition.Whole integer && !integer.isRounded(box));
    }
    return Optional.of(open);
  }

  private static boolean impose(Condition condition, Box box, List<Condition> left) {
    if (condition instanceof Condition.Within within) {
      return box.narrow(within.variable(), within.low(), within.high());
    } else if (condition instanceof Condition.Whole integer) {
      left.add(integer);
      double least = integer.least(box);
      double most = integer.most(box);
      box.moved |= !integer.isRounded(box);
      box.low[integer.variable()] = least;
      box.high[integer.variable()] = most;
      return least <= most;
    } else if (condition instanceof Condition.Either either) {
      List<Condition> options =
          either.options().stream().filter(option -> option.isPossible(box)).toList();
      if (options.size() > 1) {
        left.add(new Condition.Either(options));
      }
      return options.size() == 1 ? impose(options.get(0), box, left) : !options.isEmpty();
    }
    return condition.parts().stream().allMatch(part -> impose(part, box, left));
  }

  private boolean propagate(Box box) {
    for (int variable = 0; variable < size(); variable++) {
      if (!box.narrow(variable, definition(variable).span(box))) {
        return false;
      }
    }
    for (int variable = size() - 1; variable >= 0; variable--) {
      if (!definition(variable).explain(box.span(variable), box)) {
        return false;
      }
    }
    return true;
  }

  private static double finite(double end) {
    return Double.isFinite(end) ? Math.abs(end) : 0;
  }
}
