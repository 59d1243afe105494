package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Scorer;
import dev.precedent.similarity.Summarising;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.measures.TextMeasure;

/**
 * One term of a query, against one column. This base class knows nothing of the measure, so it
 * gives no bound for a node, and is scored only for rows that the other terms leave open.
 */
sealed class Probe permits BoundedProbe, TextProbe, SummaryProbe {
  /** Covers the rounding errors in a bound. */
  static final double SLACK = 1e-9;

  final int term;
  final Column column;
  final Criterion criterion;
  final Value asked;

  /** What a loss in this term takes from the similarity, at least. */
  final double factor;

  private final Scorer scorer;

  Probe(Comparison comparison, int term, Column column, double factor) {
    this.term = term;
    this.column = column;
    this.criterion = comparison.criterion(term);
    this.asked = comparison.asked(term);
    this.factor = factor;
    scorer = criterion.against(asked);
  }

  static Probe of(Comparison comparison, int term, ColumnLayout layout, double factor) {
    Measure measure = comparison.criterion(term).measure();
    Column column = layout.column(comparison.criterion(term).name());
    Value asked = comparison.asked(term);
    if (measure instanceof OrderedMeasure along && !(asked instanceof Value.Any)) {
      return new NumberProbe(comparison, term, column, factor, along);
    } else if (measure instanceof TextMeasure text && asked instanceof Value.Point) {
      return new TextProbe(comparison, term, column, factor, text);
    } else if (measure instanceof Summarising<?> summarising && asked instanceof Value.Point) {
      return new SummaryProbe<>(comparison, term, column, factor, summarising);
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
    return scorer.score(block.value(row, column), 0);
  }

  /** A row's score; or, if that is below a floor, any number below the floor. */
  double above(Block block, int row, double floor) {
    return scorer.score(block.value(row, column), floor);
  }

  /** Whether its ceilings are cheap enough to work out for all rows, before any is scored. */
  boolean sieves() {
    return false;
  }

  /** Comes before the ceilings of a block's rows. */
  void enter(Block block) {}

  /** Comes after that, if so many rows are left that all are worth bounding at once. */
  void boundAll(Block block) {}

  /** The most that a row can score. */
  double ceiling(Block block, int row) {
    Value stored = block.value(row, column);
    return stored.isKnown()
        ? Math.min(1, scorer.ceiling(stored) + SLACK)
        : criterion.score(asked, stored);
  }

  /** A bound, with room for its rounding errors. */
  static double eased(double most) {
    return most == 0 ? 0 : most < 1 - SLACK ? most + SLACK : 1;
  }
}
