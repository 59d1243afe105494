package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Summarising;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A term on vectors or sets. Each row is bounded by its summary, so that few are scored. */
final class SummaryProbe<S> extends Probe {
  private final Summarising<S> measure;
  private final ToDoubleFunction<S> ceilings;
  private List<@Nullable S> rows = List.of();

  SummaryProbe(
      Comparison comparison, int term, Column column, double factor, Summarising<S> measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    ceilings = measure.ceilings(asked);
  }

  @Override
  boolean sieves() {
    return true;
  }

  @Override
  void enter(Block block) {
    rows = block.summaries(column, measure);
  }

  @Override
  double ceiling(Block block, int row) {
    S stored = rows.get(row);
    double most = stored == null ? 1 : ceilings.applyAsDouble(stored);
    return most == 0 ? 0 : most < 1 - SLACK ? most + SLACK : 1;
  }
}
