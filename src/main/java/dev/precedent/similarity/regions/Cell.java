package dev.precedent.similarity.regions;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A part of a shape that is still to be searched.
 *
 * @param open the conditions that its box does not hold by its ends alone
 * @param bound none of its points scores more
 * @param depth how many splits made it
 * @param stalls how many of the latest have hardly lowered the bound
 */
record Cell(Box box, List<Condition> open, double bound, int depth, int stalls) {
  /** Parts that together hold all its points, and in which a solution is no longer overrated. */
  List<Cell> split(
      Shape shape, Objective objective, BitSet live, LinearProgramme.Solution solution) {
    double[] values = solution.values();
    for (Condition condition : open) {
      if (condition instanceof Condition.Whole whole
          && !whole.holds(values)
          && values[whole.variable()] == box.clamp(whole.variable(), values[whole.variable()])) {
        return cut(whole.variable(), values[whole.variable()]);
      }
    }
    // The solution may keep pointing at what does not matter, so now and then it is not asked.
    boolean stuck = stalls % 3 == 2;
    Point point = new Point(shape, Arrays.copyOf(values, shape.size()));
    for (Condition condition : open) {
      if (condition instanceof Condition.Either either && (stuck || !either.holds(point))) {
        return choose(either);
      }
    }
    return (stuck ? halve(shape, live) : Optional.<List<Cell>>empty())
        .or(() -> atWorst(shape, objective, live, solution))
        .or(() -> halve(shape, live))
        .orElse(List.of());
  }

  /** In the middle of the widest of some variables' axes; nothing if it is as good as a point. */
  Optional<List<Cell>> halve(Shape shape, BitSet among) {
    return among.stream()
        .filter(each -> shape.definition(each) instanceof Axis && part(shape, each) > 1e-10)
        .boxed()
        .max(Comparator.comparingDouble(each -> part(shape, each)))
        .map(widest -> cut(widest, box.middle(widest)));
  }

  /** At the score or the operation that the solution gets most wrong, by what that is worth. */
  private Optional<List<Cell>> atWorst(
      Shape shape, Objective objective, BitSet live, LinearProgramme.Solution solution) {
    double[] values = solution.values();
    double worst = 1e-11;
    Supplier<List<Cell>> parts = null;
    double[] weights = objective.weights();
    for (int i = 0; i < weights.length; i++) {
      Term term = objective.terms.get(i);
      double value = box.clamp(term.variable, values[term.variable]);
      double gap = (values[shape.size() + i] - term.score(value)) * weights[i];
      if (gap > worst && part(shape, term.variable) > 1e-10) {
        worst = gap;
        parts =
            () ->
                term.step(value, box.low[term.variable], box.high[term.variable])
                    .filter(any -> !isWhole(term.variable))
                    .map(step -> cut(term.variable, step.low(), step.high()))
                    .orElseGet(() -> cutNear(term.variable, value, 0.02));
      }
    }
    for (int variable : live.stream().toArray()) {
      Definition definition = shape.definition(variable);
      if (definition instanceof Definition.Product || definition instanceof Definition.Bend) {
        double miss = Math.abs(definition.value(values) - values[variable]);
        double gap =
            (Double.isFinite(miss + box.width(variable))
                    ? Math.min(1, miss / box.width(variable))
                    : 0.01)
                * (solution.prices()[variable] + 1e-4);
        int input =
            IntStream.of(definition.inputs())
                .boxed()
                .max(Comparator.comparingDouble(each -> part(shape, each)))
                .orElseThrow();
        if (gap > worst && part(shape, input) > 1e-10) {
          worst = gap;
          boolean turns =
              definition instanceof Definition.Bend bend
                  && box.low[input] < 0
                  && box.high[input] > 0
                  && (bend.function().curvature(-1, 1) == 0
                      || bend.function() instanceof UnaryFunction.Kink);
          parts = () -> turns ? cut(input, 0) : cutNear(input, values[input], 0.2);
        }
      }
    }
    return Optional.ofNullable(parts).map(Supplier::get);
  }

  private List<Cell> choose(Condition.Either either) {
    return either.options().stream()
        .map(
            option ->
                new Cell(
                    box.copy(),
                    open.stream().map(each -> each.equals(either) ? option : each).toList(),
                    bound,
                    depth + 1,
                    stalls))
        .toList();
  }

  /** At a value, but some part of the width away from both ends. */
  private List<Cell> cutNear(int variable, double value, double margin) {
    double width = box.width(variable);
    return cut(
        variable,
        Double.isFinite(width) && !Double.isNaN(value)
            ? Math.max(
                box.low[variable] + margin * width,
                Math.min(box.high[variable] - margin * width, value))
            : box.middle(variable));
  }

  /** An interval with one end is cut ever farther from it. */
  private List<Cell> cut(int variable, double value) {
    double at = value;
    if (Double.isInfinite(box.width(variable))
        && (at == box.low[variable] || at == box.high[variable])) {
      at += (at == box.low[variable] ? 4 : -4) * Math.max(1, Math.abs(at));
    }
    Condition.Whole whole = new Condition.Whole(variable);
    double below = Math.min(Math.max(Math.floor(at), whole.least(box)), whole.most(box) - 1);
    return isWhole(variable) ? cut(variable, below, below + 1) : cut(variable, at, at);
  }

  private List<Cell> cut(int variable, double end, double start) {
    Box lower = box.copy();
    Box upper = box.copy();
    return Stream.concat(
            Stream.of(lower).filter(part -> part.narrow(variable, Double.NaN, end)),
            Stream.of(upper).filter(part -> part.narrow(variable, start, Double.NaN)))
        .map(part -> new Cell(part, open, bound, depth + 1, stalls))
        .toList();
  }

  private boolean isWhole(int variable) {
    return open.contains(new Condition.Whole(variable));
  }

  /** How much of a variable's declared interval is left. */
  private double part(Shape shape, int variable) {
    double declared = shape.declared.width(variable);
    double width = box.width(variable);
    double size = Math.max(Math.abs(box.low[variable]), Math.abs(box.high[variable]));
    if (!(width > 0) || Double.isInfinite(width)) {
      return width > 0 && Math.abs(box.middle(variable)) < 1e30 ? 0.5 : 0;
    }
    // Near 0 even a small part may matter, as in a range over many powers of ten.
    return Math.max(
        width / declared, width > 1e-20 * box.scale[variable] ? 1e-3 * width / size : 0);
  }
}
