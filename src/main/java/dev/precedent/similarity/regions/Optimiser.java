package dev.precedent.similarity.regions;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a shape's best point by branch and bound. A point that meets the constraints bounds the
 * similarity from below; each cell's box and then its relaxation bound it from above. The steps
 * depend on the shape and the problem alone, so the result is the same in any search.
 */
final class Optimiser {
  /** The most cells that are searched for one case. */
  static final int STEPS = 5_000;

  private static final double EXACT = 1e-9;

  /** For so many steps a linear shape is solved exactly, and not only to the tolerance. */
  private static final int EXACT_STEPS = 40;

  private static final int TANGENT_ROUNDS = 30;

  private final Shape shape;
  private final Objective objective;
  private final double tolerance;

  /** Among equal bounds the deepest goes first, since it soonest gives a point. */
  private final PriorityQueue<Cell> cells =
      new PriorityQueue<>(
          Comparator.comparingDouble(Cell::bound).thenComparingInt(Cell::depth).reversed());

  private @Nullable Point best;
  private double lower = Double.NEGATIVE_INFINITY;
  private boolean linear = true;
  private int steps;

  Optimiser(Shape shape, Objective objective, double tolerance) {
    this.shape = shape;
    this.objective = objective;
    this.tolerance = tolerance;
    cells.add(new Cell(shape.declared.copy(), List.of(shape.whole), 1, 0, 0));
  }

  /** Searches for any point of a shape. */
  static Optimiser anyPoint(Shape shape) {
    Optimiser search = new Optimiser(shape, new Objective(), EXACT);
    while (!search.isDone()) {
      search.step();
    }
    return search;
  }

  Optional<Point> best() {
    return Optional.ofNullable(best);
  }

  /** No point scores more; minus infinity once it is known that there is none. */
  double upper() {
    return cells.isEmpty() ? lower : Math.max(lower, cells.element().bound());
  }

  boolean isSettled() {
    return cells.isEmpty() || upper() - lower <= tolerance;
  }

  boolean isDone() {
    return steps >= STEPS
        || (isSettled() && (!linear || steps >= EXACT_STEPS || !(upper() - lower > EXACT)));
  }

  /** Searches the most promising cell. */
  void step() {
    steps++;
    explore(cells.remove());
    if (isDone() && upper() - lower > EXACT) {
      grant();
    }
  }

  /**
   * Moves each axis alone as far as it goes: 99.98 is within the tolerance, but people expect 100.
   */
  private void grant() {
    double[] aim = objective.aim(shape.declared);
    for (int axis : shape.axes) {
      if (best != null && objective.felt.get(axis) && best.values[axis] != aim[axis]) {
        Box box = shape.pinned(best, other -> other != axis && objective.felt.get(other));
        double[] values = best.values.clone();
        if (shape.contract(box, List.of(shape.whole)).isPresent()) {
          values[axis] = box.clamp(axis, aim[axis]);
          PointRepair.near(shape, box, values, objective.felt::get).ifPresent(this::keep);
        }
      }
    }
  }

  private void explore(Cell cell) {
    Box box = cell.box();
    List<Condition> open = shape.contract(box, cell.open()).orElse(null);
    if (open == null) {
      return;
    }
    double bound = Math.min(cell.bound(), objective.best(box));
    if (isPromising(bound)) {
      offer(objective.aim(box), box);
    }
    if (isPromising(bound)) {
      Relaxation relaxation = new Relaxation(shape, objective, box, open);
      linear &= relaxation.isLinear();
      LinearProgramme.Solution solution =
          objective.isConcave() ? tangents(relaxation, box, open) : eachTerm(relaxation, box);
      if (isPromising(solution.bound())) {

        double proven = Math.min(bound, solution.bound());
        int stalls =
            cell.bound() - proven < 0.05 * (proven - Math.max(0, lower)) ? cell.stalls() + 1 : 0;
        new Cell(box, open, proven, cell.depth(), stalls)
            .split(shape, objective, relaxation.live, solution)
            .forEach(cells::add);
      }
    }
  }

  /** Keeps the point of the shape nearest to some values, if it is the best so far. */
  void offer(double[] near, Box box) {
    double[] aim = objective.aim(box);
    // Some measures give more for an equal value than for any other, however near.
    double[] values =
        IntStream.range(0, aim.length)
            .mapToDouble(
                i ->
                    objective.felt.get(i) && Math.abs(near[i] - aim[i]) <= 1e-11 * box.scale[i]
                        ? aim[i]
                        : near[i])
            .toArray();
    List<IntPredicate> pins =
        List.of(
            objective.felt::get,
            axis -> objective.felt.get(axis) && values[axis] == aim[axis],
            axis -> false);
    for (IntPredicate pinned : pins) {
      Optional<Point> found = PointRepair.near(shape, box, values, pinned);
      if (found.isPresent()) {
        keep(found.get());
        return;
      }
    }
  }

  void keep(Point point) {
    if (objective.at(point) > lower + 1e-13) {
      Point tidy = point.tidied(1e-10);
      best = objective.at(tidy) > objective.at(point) - 1e-10 ? tidy : point;
      lower = objective.at(best);
    }
  }

  private boolean isPromising(double bound) {
    return bound > Math.max(lower + EXACT, -1e-6);
  }

  /** Solves, and adds tangents for as long as that closes the gap quickly (Kelley 1960). */
  private LinearProgramme.Solution tangents(Relaxation relaxation, Box box, List<Condition> open) {
    if (best != null && steps > 1) {
      Point known = best;
      relaxation.touch(objective.each(term -> term.score(known)));
    }
    LinearProgramme.Solution solution = relaxation.solve();
    for (int round = 0; round < TANGENT_ROUNDS && isPromising(solution.bound()); round++) {
      offer(solution.values(), box);
      if (steps == 1
          && round == 0
          && isPromising(solution.bound())
          && solveExactly(relaxation, solution, box, open)) {
        return new LinearProgramme.Solution(
            solution.values(), lower, solution.prices(), solution.slopes());
      }
      double gap = solution.bound() - Math.max(0, lower);
      if (!isPromising(solution.bound())
          || (gap < tolerance / 100 && !linear)
          || !relaxation.tighten(solution.values())) {
        break;
      }
      LinearProgramme.Solution next = relaxation.solve();
      solution = next.bound() <= solution.bound() ? next : solution;
      if (round >= (steps == 1 ? 6 : 1)
          && solution.bound() - Math.max(0, lower) > 0.8 * gap
          && relaxation.overrating(solution.values()) < 0.3 * gap) {
        offer(solution.values(), box);
        break;
      }
    }
    if (isPromising(solution.bound()) && best != null) {
      shrink(box, solution);
    }
    return solution;
  }

  /** Hands a quadratic or an integer programme to its own solver, and tells if that settles it. */
  private boolean solveExactly(
      Relaxation relaxation, LinearProgramme.Solution first, Box box, List<Condition> open) {
    if (objective.isRound() && linear) {
      // The tangent at the true optimum then proves it.
      relaxation
          .nearest(first.values(), open)
          .ifPresent(
              values -> {
                offer(values, box);
                Point point = new Point(shape, values);
                relaxation.touch(objective.each(term -> term.score(point)));
              });
      return false;
    }
    List<Condition.Whole> wholes =
        open.stream()
            .filter(Condition.Whole.class::isInstance)
            .map(Condition.Whole.class::cast)
            .toList();
    if (!linear
        || objective.terms.isEmpty()
        || wholes.size() < open.size()
        || wholes.stream().allMatch(each -> each.holds(first.values()))) {
      return false;
    }
    return relaxation
        .solveWhole(wholes)
        .map(
            values -> {
              offer(values, box);
              return Math.abs(lower - values[values.length - 1]) <= EXACT;
            })
        .orElse(false);
  }

  /** Cuts off the ends of a box that, by the multipliers, cannot beat the best point. */
  private void shrink(Box box, LinearProgramme.Solution solution) {
    for (int variable = 0; variable < shape.size(); variable++) {
      double slope = solution.slopes()[variable];
      double reach = (solution.bound() - lower + EXACT) / Math.abs(slope);
      if (reach < box.width(variable)) {
        box.narrow(
            variable,
            slope > 0 ? box.high[variable] - reach : Double.NaN,
            slope > 0 ? Double.NaN : box.low[variable] + reach);
      }
    }
  }

  /** Where the aggregation has no tangents, each score is bounded by itself. */
  private LinearProgramme.Solution eachTerm(Relaxation relaxation, Box box) {
    LinearProgramme.Solution highest = relaxation.solve();
    double[] ceilings = new double[objective.terms.size()];
    double top = -1;
    for (int i = 0; i < ceilings.length && highest.bound() > Double.NEGATIVE_INFINITY; i++) {
      LinearProgramme.Solution solution = relaxation.solve(i);
      ceilings[i] = Math.max(0, Math.min(1, solution.bound()));
      offer(solution.values(), box);
      highest = ceilings[i] > top ? solution : highest;
      top = Math.max(top, ceilings[i]);
    }
    offer(highest.values(), box);
    return new LinearProgramme.Solution(
        highest.values(),
        highest.bound() > Double.NEGATIVE_INFINITY ? objective.combine(ceilings) : highest.bound(),
        highest.prices(),
        highest.slopes());
  }
}
