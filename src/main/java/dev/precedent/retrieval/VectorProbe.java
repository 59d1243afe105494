package dev.precedent.retrieval;

import dev.precedent.model.Sequence;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.Direction;
import dev.precedent.similarity.measures.VectorMeasure;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A term on vectors. Each row is bounded by its {@link Direction}, so that few are scored. */
final class VectorProbe extends Probe {
  private final VectorMeasure measure;
  private final double length;
  private final ToDoubleFunction<Direction> cosines;
  private @Nullable Direction[] rows = {};

  VectorProbe(
      Comparison comparison, int term, Column column, double factor, VectorMeasure measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    Direction direction = new Direction((Sequence) asked);
    length = direction.length;
    cosines = direction.cosinesAtMost();
  }

  @Override
  boolean sieves() {
    return true;
  }

  @Override
  void enter(Block block) {
    rows = block.directions(column);
  }

  @Override
  double ceiling(Block block, int row) {
    Direction stored = rows[row];
    return stored == null
        ? 1
        : Math.min(
            1, measure.ceiling(length, stored.length, cosines.applyAsDouble(stored)) + SLACK);
  }
}
