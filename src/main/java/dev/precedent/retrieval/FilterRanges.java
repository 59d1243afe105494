package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * For each column that a filter's condition reads, the range outside which it is false, whatever
 * the other values are. Nodes and sketches are tested against these far sooner than by the
 * condition.
 */
final class FilterRanges {
  private static final int HALVINGS = 12;

  private final Filter filter;
  private final ColumnLayout layout;
  private final List<Range> ranges = new ArrayList<>();

  /** Whether the condition reads a column that has no range. */
  private boolean partial;

  /**
   * A point at either end, or beyond it, fails.
   *
   * @param codes the {@link Bounds#bit} of each code that may pass; all for a number
   */
  private record Range(Column column, double below, double above, long codes) {}

  /** None yet. */
  FilterRanges(Filter filter, ColumnLayout layout) {
    this.filter = filter;
    this.layout = layout;
  }

  /** They pay only where there is more than a leaf to search. */
  void find(IndexNode root) {
    Filter.Condition where = filter.where();
    if (where != null && root instanceof IndexNode.Branch) {
      Set<String> read = new LinkedHashSet<>();
      where.evaluate(
          name -> {
            read.add(name);
            return Value.ANY;
          });
      read.forEach(name -> find(layout.column(name), root.bounds()).ifPresent(ranges::add));
      partial = ranges.size() < read.size();
    }
  }

  boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** Whether the condition is false for every row within some bounds. */
  boolean excludes(Bounds bounds) {
    for (Range range : ranges) {
      int at = range.column.index();
      if (!bounds.hasGaps(at)
          && (range.column.kind() == Column.Kind.CODE
              ? (bounds.codes(at) & range.codes) == 0
              : bounds.high(at) <= range.below || bounds.low(at) >= range.above)) {
        return true;
      }
    }
    return partial && filter.fails(name -> bounds.region(layout.column(name)));
  }

  /** Bars the rows of a leaf that lie outside any range. */
  void bar(Leaf leaf, SketchSums lanes) {
    for (Range range : ranges) {
      boolean coded = range.column.kind() == Column.Kind.CODE;
      int least = coded ? (int) range.below + 1 : leaf.step(range.column, range.below);
      int greatest = coded ? (int) range.above - 1 : leaf.step(range.column, range.above);
      lanes.barOutside(leaf.sketches[range.column.index()], least, greatest);
    }
  }

  private Optional<Range> find(Column column, Bounds all) {
    if (column.kind() == Column.Kind.CODE && column.points().size() <= Leaf.STEPS) {
      int[] passing =
          IntStream.range(0, column.points().size())
              .filter(code -> !fails(column, column.points().get(code)))
              .toArray();
      long codes = IntStream.of(passing).mapToLong(Bounds::bit).reduce(0, (a, b) -> a | b);
      return passing.length == 0 || passing.length == column.points().size()
          ? Optional.empty()
          : Optional.of(new Range(column, passing[0] - 1, passing[passing.length - 1] + 1, codes));
    }
    double low = all.low(column.index());
    double high = all.high(column.index());
    if (column.kind() != Column.Kind.NUMBER || !(low < high)) {
      return Optional.empty();
    }
    double below = lastFailing(column, low, high, Double.NEGATIVE_INFINITY);
    double above = lastFailing(column, high, low, Double.POSITIVE_INFINITY);
    return Double.isInfinite(below) && Double.isInfinite(above)
        ? Optional.empty()
        : Optional.of(new Range(column, below, above, -1));
  }

  /** A position up to which all fail, on the way from one end to the other. */
  private double lastFailing(Column column, double end, double otherEnd, double none) {
    Type.Ordered line = column.line();
    if (!fails(column, line.at(end))) {
      return none;
    }
    double failing = end;
    double open = otherEnd;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = line.position(line.at(failing / 2 + open / 2));
      if (fails(column, line.between(Math.min(end, middle), Math.max(end, middle)))) {
        failing = middle;
      } else {
        open = middle;
      }
    }
    return failing;
  }

  private boolean fails(Column column, Value value) {
    return filter.fails(name -> name.equals(column.attribute().name()) ? value : Value.ANY);
  }
}
