package dev.precedent.retrieval;

import dev.precedent.model.Value;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What the rows below a node can hold. It is one array, since a search mostly waits for memory. */
final class Bounds {
  private static final int UNKNOWN = 1;
  private static final int REGION = 2;

  /**
   * Two words for each column: the bits of its least and greatest position, or its codes and 0.
   * Then two flags for each column, for unknown values and for regions.
   */
  private final long[] words;

  private final int flagsAt;

  private Bounds(ColumnLayout layout) {
    flagsAt = 2 * layout.columns.size();
    words = new long[flagsAt + (flagsAt + Long.SIZE - 1) / Long.SIZE];
  }

  /** From its {@link #words()}. */
  Bounds(ColumnLayout layout, long[] words) {
    flagsAt = 2 * layout.columns.size();
    this.words = words;
  }

  Bounds(Block block) {
    this(block.layout);
    for (Column column : block.layout.columns) {
      int at = column.index();
      boolean onLine = column.kind() == Column.Kind.NUMBER;
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < block.size() && column.kind() != Column.Kind.OBJECT; row++) {
        if (!block.hasPoint(row, column)) {
          flag(at, block.value(row, column).isKnown() ? REGION : UNKNOWN);
        } else if (onLine) {
          low = Math.min(low, block.number(row, column.slot()));
          high = Math.max(high, block.number(row, column.slot()));
        } else {
          words[2 * at] |= bit(block.code(row, column.slot()));
        }
      }
      if (onLine) {
        span(at, low, high);
      }
    }
  }

  Bounds(ColumnLayout layout, Bounds left, Bounds right) {
    this(layout);
    Arrays.setAll(words, i -> left.words[i] | right.words[i]);
    for (Column column : layout.columns) {
      int at = column.index();
      if (column.kind() == Column.Kind.NUMBER) {
        span(at, Math.min(left.low(at), right.low(at)), Math.max(left.high(at), right.high(at)));
      }
    }
  }

  LongBuffer words() {
    return LongBuffer.wrap(words);
  }

  static long bit(int code) {
    return 1L << (code & 63);
  }

  /** The least position of a column's points; above the greatest if it has none. */
  double low(int column) {
    return Double.longBitsToDouble(words[2 * column]);
  }

  double high(int column) {
    return Double.longBitsToDouble(words[2 * column + 1]);
  }

  /** The {@link #bit} of each code in a column. */
  long codes(int column) {
    return words[2 * column];
  }

  /** Whether some rows have no point in a column. */
  boolean hasGaps(int column) {
    return flags(column) != 0;
  }

  boolean hasRegion(int column) {
    return (flags(column) & REGION) != 0;
  }

  /** A region that holds every known value of a column, for testing a filter. */
  Value region(Column column) {
    int at = column.index();
    if (hasRegion(at)) {
      return Value.ANY;
    } else if (column.kind() == Column.Kind.NUMBER && low(at) <= high(at)) {
      return column.line().between(low(at), high(at));
    } else if (column.kind() == Column.Kind.CODE
        && codes(at) != 0
        && column.points().size() <= Long.SIZE) {
      return Value.oneOf(
          IntStream.range(0, Long.SIZE)
              .filter(code -> (codes(at) & bit(code)) != 0)
              .mapToObj(column.points()::get)
              .toList());
    }
    return Value.ANY;
  }

  private long flags(int column) {
    return (words[flagsAt + (column >> 5)] >>> (2 * (column & 31))) & (UNKNOWN | REGION);
  }

  private void flag(int column, long flag) {
    words[flagsAt + (column >> 5)] |= flag << (2 * (column & 31));
  }

  private void span(int column, double low, double high) {
    words[2 * column] = Double.doubleToRawLongBits(low);
    words[2 * column + 1] = Double.doubleToRawLongBits(high);
  }
}
