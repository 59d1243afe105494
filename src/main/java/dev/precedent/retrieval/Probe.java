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
sealed class Probe permits BoundedProbe {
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
}
