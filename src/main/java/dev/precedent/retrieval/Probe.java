package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Along;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Equality;
import dev.precedent.similarity.Measure;

/**
 * One term of a query, against one column. This base class knows nothing of the measure, so it
 * gives no bound, and is scored only for rows that the other terms leave open.
 */
sealed class Probe permits NumberProbe, CodeProbe {
  final int term;
  final Column column;
  final Criterion criterion;
  final Value asked;

  /** What a loss in this term takes from the similarity, at least. */
  final double factor;

  Probe(Comparison comparison, int term, Column column, double factor) {
    this.term = term;
    this.column = column;
    this.criterion = comparison.criterion(term);
    this.asked = comparison.asked(term);
    this.factor = factor;
  }

  static Probe of(Comparison comparison, int term, Layout layout, double factor) {
    Measure measure = comparison.criterion(term).measure();
    Column column = layout.column(comparison.criterion(term).name());
    Value asked = comparison.asked(term);
    if (measure instanceof Along along && !(asked instanceof Value.Any)) {
      return new NumberProbe(comparison, term, column, factor, along);
    } else if (column.kind() == Column.Kind.CODE
        || (column.kind() == Column.Kind.HASHED
            && measure instanceof Equality
            && !asked.isRegion())) {
      return new CodeProbe(comparison, term, column, factor);
    }
    return new Probe(comparison, term, column, factor);
  }

  /** A row's score, by the criterion itself. */
  final double reference(Block block, int row) {
    return criterion.score(asked, block.value(row, column));
  }

  /** The best score of any row in a node, given that of its points. */
  final double orNoPoint(Bounds bounds, double points) {
    int at = column.index();
    return bounds.region[at] ? 1 : bounds.unknown[at] ? Math.max(points, reference()) : points;
  }

  /** Whether some rows of a node have no point in this column. */
  final boolean hasGaps(Bounds bounds) {
    return bounds.unknown[column.index()] || bounds.region[column.index()];
  }

  /** How many steps of this size an unknown value loses beyond the node's bound. */
  final int unknownSteps(double bound, double step) {
    return (int) Math.max(0, Math.min(Leaf.STEPS - 1, (bound - reference()) / step));
  }

  private double reference() {
    return criterion.score(asked, Value.UNKNOWN);
  }
}
