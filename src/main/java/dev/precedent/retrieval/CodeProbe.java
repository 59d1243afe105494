package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.Equality;
import java.util.List;

/**
 * A term on a category. One code scores best, and every other loses at least the gap to the next.
 */
final class CodeProbe extends BoundedProbe {
  private final int bestCode;
  private final double best;
  private final double next;

  /** The score of each code; empty where it is 1 for the best and else 0. */
  private final double[] table;

  /** For the current leaf: what the sketch counts for another code than the best. */
  private double gap;

  CodeProbe(Comparison comparison, int term, Column column, double factor) {
    super(comparison, term, column, factor);
    if (criterion.measure() instanceof Equality && !asked.isRegion()) {
      table = new double[0];
      bestCode = column.code(asked);
      best = 1;
      next = 0;
      return;
    }
    List<Value> points = column.points();
    table = new double[points.size()];
    int top = 0;
    double second = 0;
    for (int code = 0; code < table.length; code++) {
      table[code] = criterion.score(asked, points.get(code));
      if (code > 0) {
        second = Math.max(second, Math.min(table[code], table[top]));
        top = table[code] > table[top] ? code : top;
      }
    }
    bestCode = top;
    best = table[top];
    next = second;
  }

  @Override
  double bound(Bounds bounds) {
    return orNoPoint(bounds, mayHoldBest(bounds) ? best : next);
  }

  @Override
  double score(Block block, int row) {
    int code = block.code(row, column.slot());
    if (code < 0 || (code == bestCode && column.kind() == Column.Kind.HASHED)) {
      return reference(block, row);
    }
    return table.length > 0 ? table[code] : code == bestCode ? 1 : 0;
  }

  @Override
  void prepare(Bounds bounds) {
    boolean mixed =
        mayHoldBest(bounds)
            && (bounds.hasGaps(column.index())
                || bounds.codes(column.index()) != Bounds.bit(bestCode));
    gap = mixed ? best - next : 0;
    most = factor * gap;
    typical = most * (1 - 1.0 / Math.max(2, Long.bitCount(bounds.codes(column.index()))));
  }

  @Override
  double add(Leaf leaf, double bound, double scale, SketchSums lanes) {
    int[] sketch = leaf.sketches[column.index()];
    if (leaf.bounds().hasGaps(column.index())) {
      double step = gap / (Leaf.STEPS - 1);
      lanes.addMismatch(
          sketch, bestCode % Leaf.STEPS, (int) (factor * step * scale), unknownSteps(bound, step));
    } else {
      lanes.addMismatch(sketch, bestCode % Leaf.STEPS, (int) (factor * gap * scale));
    }
    return 0;
  }

  /** Whether a row's sketch tells its score, which the lanes only bound. */
  boolean refines() {
    return factor > 0 && next > 0 && table.length <= Leaf.STEPS;
  }

  /** The loss of a row beyond what the bound and the lanes have counted. */
  double refine(Leaf leaf, int row) {
    int code = leaf.sketch(column.index(), row);
    return code >= Leaf.REGION || code == bestCode ? 0 : factor * (next - table[code]);
  }

  private boolean mayHoldBest(Bounds bounds) {
    return (bounds.codes(column.index()) & Bounds.bit(bestCode)) != 0;
  }
}
