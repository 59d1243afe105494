package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Summarising;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** A term whose rows a leaf's summary bounds, so that few are scored. */
final class SummaryProbe<S> extends Probe {
  private final Summarising<S> measure;
  private final Function<S, IntToDoubleFunction> bySummary;
  private IntToDoubleFunction ceilings = row -> Double.NaN;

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
    ceilings = bySummary.apply(block.summary(column, measure));
  }

  @Override
  double above(Block block, int row, double floor) {
    double known = measure.isExact() ? ceilings.applyAsDouble(row) : Double.NaN;
    return Double.isNaN(known) ? super.above(block, row, floor) : known;
  }

  @Override
  double ceiling(Block block, int row) {
    double most = ceilings.applyAsDouble(row);
    return Double.isNaN(most) ? super.ceiling(block, row) : measure.isExact() ? most : eased(most);
  }
}
