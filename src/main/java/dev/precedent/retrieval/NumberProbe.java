package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.Difference;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.measures.Ramp;
import java.util.Optional;

/**
 * A term on a line. Within a leaf, a convex measure loses at least as much as its chord, and any
 * other as its {@link Ramp}.
 */
final class NumberProbe extends BoundedProbe {
  private final OrderedMeasure along;
  private final Difference function;
  private final Type.Range span;

  /** The ends of the query, as the function sees them. */
  private final double origin;

  private final double top;
  private final boolean point;
  private final boolean sketched;
  private final boolean convex;
  private final Optional<Ramp> ramp;

  /** For the current leaf: the least loss for each step, and the query's place among the steps. */
  private double stepLoss;

  private double place;

  /** For the current leaf: how many steps lose nothing, and how many more lose anything. */
  private int free;

  private int counted;

  NumberProbe(Comparison comparison, int term, Column column, double factor, OrderedMeasure along) {
    super(comparison, term, column, factor);
    this.along = along;
    function = along.function();
    span = along.line().span(asked);
    point = !asked.isRegion();
    convex = function.isConvex();
    ramp = convex ? Optional.empty() : Ramp.under(along);
    sketched = point && factor > 0 && along.logFrom() == column.logFrom();
    top = along.scaled(span.high());
    origin = along.scaled(span.low());
  }

  @Override
  double bound(Bounds bounds) {
    double low = bounds.low(column.index());
    double high = bounds.high(column.index());
    return orNoPoint(
        bounds,
        low <= high
            ? function.at(function.best(along.scaled(low) - top, along.scaled(high) - origin))
            : 0);
  }

  @Override
  double score(Block block, int row) {
    double number = block.number(row, column.slot());
    return point && !Double.isNaN(number)
        ? function.at(along.scaled(number) - origin)
        : reference(block, row);
  }

  @Override
  void prepare(Bounds bounds) {
    double least = along.scaled(bounds.low(column.index()));
    double greatest = along.scaled(bounds.high(column.index()));
    double low = least - origin;
    double high = greatest - origin;
    double width = greatest - least;
    stepLoss = 0;
    free = 0;
    counted = Leaf.STEPS - 1;
    // A leaf that is a speck beside its distance would give a slope of mere rounding errors.
    if (sketched && width > 1e-6 * Math.max(-low, high) && Double.isFinite(width)) {
      double near = function.best(low, high);
      double best = function.at(near);
      place = Math.min(Leaf.STEPS, (near - low) / width * Leaf.STEPS);
      if (convex) {
        double slope = Math.min(slope(best, low, near - low), slope(best, high, high - near));
        stepLoss = Double.isFinite(slope) ? Math.max(0, slope) * width / Leaf.STEPS : 0;
      } else {
        ramp.ifPresent(floor -> climb(floor, Math.abs(near), 1 - best, width / Leaf.STEPS));
      }
    }
    most = factor * stepLoss * counted;
    double part = place / Leaf.STEPS;
    typical = factor * stepLoss * (meanBeyond(free, part) - meanBeyond(free + counted, part));
  }

  /** Fits the steps to what a ramp adds to the loss that the leaf's nearest row has. */
  private void climb(Ramp floor, double distance, double loss, double step) {
    double rise = floor.top() - loss;
    // The query's place is rounded by up to half a step.
    double level = Math.ceil(0.5 + (floor.start() - distance + loss / floor.slope()) / step);
    if (rise > 0 && level < Leaf.STEPS - 1) {
      double steps = Math.ceil(rise / (floor.slope() * step));
      stepLoss = rise / steps;
      free = (int) Math.max(0, level);
      counted = (int) Math.min(steps, Leaf.STEPS - 1 - free);
    }
  }

  /**
   * By how many steps evenly spread rows lie further than some, from a query at a part of the leaf.
   */
  private static double meanBeyond(int steps, double part) {
    double below = Math.max(0, part * Leaf.STEPS - steps);
    double above = Math.max(0, (1 - part) * Leaf.STEPS - steps);
    return (below * below + above * above) / (2 * Leaf.STEPS);
  }

  @Override
  double add(Leaf leaf, double bound, double scale, SketchSums lanes) {
    int weight = (int) (factor * stepLoss * scale);
    if (weight == 0) {
      return 0;
    }
    int[] sketch = leaf.sketches[column.index()];
    int at = (int) (place + 0.5);
    if (convex && !leaf.bounds().hasGaps(column.index())) {
      lanes.addSteps(sketch, at, weight);
    } else {
      lanes.countSteps(sketch, at);
      if (!convex) {
        lanes.clamp(free, free + counted);
      }
      lanes.addCounted(sketch, weight, Math.min(counted, unknownSteps(bound, stepLoss)));
    }
    return convex ? Math.abs(place - at) * weight / scale : 0;
  }

  private double slope(double best, double end, double distance) {
    return distance > 0 ? (best - function.at(end)) / distance : Double.POSITIVE_INFINITY;
  }
}
