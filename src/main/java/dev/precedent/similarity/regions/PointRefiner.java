package dev.precedent.similarity.regions;

import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses, among the points that score the same, the one that a person would expect. */
final class PointRefiner {
  /** A point this near to a limit, as a part of the numbers' size, lies on it. */
  private static final double ON = 1e-4;

  private final Shape shape;
  private final Objective objective;
  private final Predicate<Point> asGood;
  private Point point;

  PointRefiner(Point found, Objective objective, Predicate<Point> asGood) {
    shape = found.shape;
    this.objective = objective;
    this.asGood = asGood;
    point = found;
  }

  /** Near a smooth optimum the last digits make no difference, and round ones read better. */
  Point point() {
    return Optional.of(point.tidied(1e-6)).filter(asGood).orElse(point);
  }

  /** Spreads what must be given up over the attributes, and does not take it all from one. */
  void balance() {
    Box box = shape.declared.copy();
    List<Condition> met = asMet(shape.whole).toList();
    List<Condition> open = shape.contract(box, met).orElse(null);
    if (open != null
        && objective.isConcave()
        && !objective.isRound()
        && objective.best(box) > objective.at(point) + 1e-9) {
      Relaxation relaxation = new Relaxation(shape, objective, box, open);
      if (relaxation.isLinear()) {
        relaxation.balance(point).ifPresent(values -> adopt(values, objective.felt::get));
      }
    }
  }

  /**
   * Gives each number that the problem does not ask for a value of its own: in the problem the
   * middle of what is left, and in the solution the least, or the greatest where it is only capped.
   */
  void settle(Vocabulary vocabulary) {
    BitSet fixed = (BitSet) objective.felt.clone();
    for (int axis : shape.axes) {
      if (!fixed.get(axis) && shape.axis(axis).isOrdered()) {
        Box box = shape.pinned(point, fixed::get);
        fixed.set(axis);
        if (shape.contract(box, List.of(shape.whole)).isPresent()) {
          Attribute attribute = shape.axis(axis).attribute();
          double[] values = point.values.clone();
          values[axis] = vocabulary.inSolution(attribute) ? end(axis, box) : box.middle(axis);
          if (shape.whole.parts().contains(new Condition.Whole(axis))) {
            values[axis] = Math.floor(values[axis] + Condition.WHOLE);
          }
          adopt(values, fixed::get);
        }
      }
    }
  }

  /** The places of the constraints that the point lies on, or that a better choice would break. */
  IntStream binding(Vocabulary vocabulary) {
    List<Point> better = new ArrayList<>();
    for (Term term : objective.terms) {
      double own = point.values[term.variable];
      double peak =
          term.peak(shape.declared.low[term.variable], shape.declared.high[term.variable]);
      if (shape.definition(term.variable) instanceof Axis axis
          && term.score(peak) > term.score(own)) {
        boolean whole = shape.whole.parts().contains(new Condition.Whole(term.variable));
        better.add(
            point.with(
                term.variable,
                axis.choices().isEmpty()
                    ? own
                        + (whole
                            ? Math.signum(peak - own) * Math.min(1, Math.abs(peak - own))
                            : ON * (peak - own))
                    : peak));
      }
    }
    return IntStream.range(0, shape.constraints.size())
        .filter(
            i -> {
              Condition constraint = shape.constraints.get(i);

              return !onlyDefines(constraint, vocabulary)
                  && (constraint.margin(point) <= ON
                      || better.stream().anyMatch(each -> !constraint.holds(each)));
            });
  }

  /** An equation that a number of the solution follows freely holds nothing back. */
  private boolean onlyDefines(Condition constraint, Vocabulary vocabulary) {
    List<Condition.Within> limits = asMet(constraint).flatMap(Condition::limits).toList();
    return limits.stream()
        .filter(
            upper ->
                limits.stream()
                    .anyMatch(
                        lower ->
                            lower.variable() == upper.variable() && lower.low() == upper.high()))
        .anyMatch(
            equation ->
                IntStream.of(shape.axes)
                    .anyMatch(
                        axis ->
                            vocabulary.inSolution(shape.axis(axis).attribute())
                                && !shape.whole.parts().contains(new Condition.Whole(axis))
                                && point.values[axis] > shape.declared.low[axis]
                                && point.values[axis] < shape.declared.high[axis]
                                && point.gradient(equation.variable())[axis] != 0));
  }

  private double end(int axis, Box box) {
    Type.Range range = ((Type.Ordered) shape.axis(axis).attribute().type()).range();
    boolean supported =
        shape.constraints.stream()
            .flatMap(Condition::limits)
            .anyMatch(
                limit -> {
                  double slope = point.gradient(limit.variable())[axis];
                  return slope != 0 && Double.isFinite(slope > 0 ? limit.low() : limit.high());
                });
    double end = (supported ? box.low : box.high)[axis];
    end = range == null ? end : box.clamp(axis, range.clamp(end));
    return Double.isFinite(end) ? end : box.middle(axis);
  }

  /** A condition with its choices made as the point has made them. */
  private Stream<Condition> asMet(Condition condition) {
    if (condition instanceof Condition.Whole whole) {
      double value = Math.rint(point.values[whole.variable()]);
      return Stream.of(new Condition.Within(whole.variable(), value, value));
    }
    return condition instanceof Condition.All
        ? condition.parts().stream().flatMap(this::asMet)
        : condition instanceof Condition.Either either
            ? either.options().stream()
                .filter(option -> option.holds(point))
                .limit(1)
                .flatMap(this::asMet)
            : Stream.of(condition);
  }

  private void adopt(double[] values, IntPredicate pinned) {
    point =
        PointRepair.near(shape, shape.declared, values, pinned)
            .map(each -> each.tidied(1e-10))
            .filter(asGood)
            .orElse(point);
  }
}
