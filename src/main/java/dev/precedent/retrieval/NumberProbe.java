package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.Difference;
import dev.precedent.similarity.measures.OrderedMeasure;

/** A term on a line. Within a leaf, a convex measure loses at least as much as its chord. */
final class NumberProbe extends BoundedProbe {
  private final OrderedMeasure along;
  private final Difference function;
  private final Type.Range span;

  /** The ends of the query, as the function sees them. */
  private final double origin;

  private final double top;
  private final boolean point;
  private final boolean sketched;

  /** For the current leaf: the least loss for each step, and the query's place among the steps. */
  private double stepLoss;

  private double place;

  NumberProbe(Comparison comparison, int term, Column column, double factor, OrderedMeasure along) {
    super(comparison, term, column, factor);
    this.along = along;
    function = along.function();
    span = along.line().span(asked);
    point = !asked.isRegion();
    sketched = point && factor > 0 && function.isConvex() && along.logFrom() == column.logFrom();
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
    // A leaf that is a speck beside its distance would give a slope of mere rounding errors.
    if (sketched && width > 1e-6 * Math.max(-low, high) && Double.isFinite(width)) {
      double near = function.best(low, high);
      double best = function.at(near);
      double slope = Math.min(slope(best, low, near - low), slope(best, high, high - near));
      stepLoss = Double.isFinite(slope) ? Math.max(0, slope) * width / Leaf.STEPS : 0;
      place = Math.min(Leaf.STEPS, (near - low) / width * Leaf.STEPS);
    }
    double part = place / Leaf.STEPS;
    most = factor * stepLoss * (Leaf.STEPS - 1);
    typical = most * (0.5 - part * (1 - part));
  }

  @Override
  double add(Leaf leaf, double bound, double scale, SketchSums lanes) {
    int weight = (int) (factor * stepLoss * scale);
    if (weight == 0) {
      return 0;
    }
    int[] sketch = leaf.sketches[column.index()];
    int at = (int) (place + 0.5);
    if (leaf.bounds().hasGaps(column.index())) {
      lanes.addSteps(sketch, at, weight, unknownSteps(bound, stepLoss));
    } else {
      lanes.addSteps(sketch, at, weight);
    }
    return Math.abs(place - at) * weight / scale;
  }

  private double slope(double best, double end, double distance) {
    return distance > 0 ? (best - function.at(end)) / distance : Double.POSITIVE_INFINITY;
  }
}
