package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Summarising;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A term whose rows a leaf's summary bounds, so that few are scored. */
final class SummaryProbe<S> extends Probe {
  private final Summarising<S> measure;
  private final Function<S, IntToDoubleFunction> bySummary;

  /** Null until the rows of the current leaf are bounded. */
  private @Nullable IntToDoubleFunction ceilings;

  SummaryProbe(
      Comparison comparison, int term, Column column, double factor, Summarising<S> measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    bySummary = measure.ceilings(asked);
  }

  @Override
  boolean sieves() {
    return true;
  }

  @Override
  void enter(Block block) {
    ceilings = null;
  }

  @Override
  void boundAll(Block block) {
    ceilings = bySummary.apply(block.summary(column, measure, measure::summarise));
  }

  @Override
  double above(Block block, int row, double floor) {
    double score = measure.isExact() ? known(row) : Double.NaN;
    return Double.isNaN(score) ? super.above(block, row, floor) : score;
  }

  @Override
  double ceiling(Block block, int row) {
    double most = known(row);
    return Double.isNaN(most) ? super.ceiling(block, row) : measure.isExact() ? most : eased(most);
  }

  private double known(int row) {
    return ceilings == null ? Double.NaN : ceilings.applyAsDouble(row);
  }
}
