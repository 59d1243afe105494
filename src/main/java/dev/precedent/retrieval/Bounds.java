package dev.precedent.retrieval;

import dev.precedent.model.Value;
import java.util.stream.IntStream;

/** What the rows below a node can hold, column by column. */
final class Bounds {
  /** The least and greatest position of a column's points; crossed if it has none. */
  final double[] low;

  final double[] high;

  /** Bit (code mod 64) is set for each code in a column. */
  final long[] codes;

  final boolean[] unknown;
  final boolean[] region;

  private Bounds(int columns) {
    low = new double[columns];
    high = new double[columns];
    codes = new long[columns];
    unknown = new boolean[columns];
    region = new boolean[columns];
  }

  Bounds(Block block) {
    this(block.layout.columns.size());
    for (Column column : block.layout.columns) {
      int at = column.index();
      low[at] = Double.POSITIVE_INFINITY;
      high[at] = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < block.size() && column.kind() != Column.Kind.OBJECT; row++) {
        double number =
            column.kind() == Column.Kind.NUMBER ? block.number(row, column.slot()) : Double.NaN;
        if (!Double.isNaN(number)) {
          low[at] = Math.min(low[at], number);
          high[at] = Math.max(high[at], number);
        } else if (column.kind() != Column.Kind.NUMBER && block.code(row, column.slot()) >= 0) {
          codes[at] |= bit(block.code(row, column.slot()));
        } else {
          (block.value(row, column).isKnown() ? region : unknown)[at] = true;
        }
      }
    }
  }

  Bounds(Bounds left, Bounds right) {
    this(left.low.length);
    for (int at = 0; at < low.length; at++) {
      low[at] = Math.min(left.low[at], right.low[at]);
      high[at] = Math.max(left.high[at], right.high[at]);
      codes[at] = left.codes[at] | right.codes[at];
      unknown[at] = left.unknown[at] || right.unknown[at];
      region[at] = left.region[at] || right.region[at];
    }
  }

  static long bit(int code) {
    return 1L << (code & 63);
  }

  /** A region that holds every known value of a column, for testing a filter. */
  Value region(Column column) {
    int at = column.index();
    if (!region[at] && low[at] <= high[at]) {
      return column.line().between(low[at], high[at]);
    } else if (!region[at]
        && column.kind() == Column.Kind.CODE
        && codes[at] != 0
        && column.points().size() <= Long.SIZE) {
      return Value.oneOf(
          IntStream.range(0, Long.SIZE)
              .filter(code -> (codes[at] & bit(code)) != 0)
              .mapToObj(column.points()::get)
              .toList());
    }
    return Value.ANY;
  }
}
