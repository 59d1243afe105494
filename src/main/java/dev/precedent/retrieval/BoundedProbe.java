package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;

/** A term whose best score in a node is known, and whose loss a leaf's sketch can bound. */
abstract sealed class BoundedProbe extends Probe permits NumberProbe, CodeProbe {
  /** The score of a row in which the value is unknown. */
  private final double unknown;

  /** For the current leaf: the most that the sketch can add to a row's loss, and about its mean. */
  double most;

  double typical;

  BoundedProbe(Comparison comparison, int term, Column column, double factor) {
    super(comparison, term, column, factor);
    unknown = criterion.score(asked, Value.UNKNOWN);
  }

  /** The best score of any row within some bounds. */
  abstract double bound(Bounds bounds);

  /** A row's score, equal to {@link #reference} in every bit. */
  abstract double score(Block block, int row);

  /** Sets {@link #most} and {@link #typical} for a leaf. */
  abstract void prepare(Bounds bounds);

  /**
   * Adds each row's loss beyond the leaf's bound to the lanes, and tells by how much that may
   * overstate it.
   */
  abstract double add(Leaf leaf, double bound, double scale, SketchSums lanes);

  /** The best score of any row in a node, given that of its points. */
  final double orNoPoint(Bounds bounds, double points) {
    int at = column.index();
    return !bounds.hasGaps(at) ? points : bounds.hasRegion(at) ? 1 : Math.max(points, unknown);
  }

  /** How many steps of this size an unknown value loses beyond the node's bound. */
  final int unknownSteps(double bound, double step) {
    return (int) Math.max(0, Math.min(Leaf.STEPS - 1, (bound - unknown) / step));
  }
}
