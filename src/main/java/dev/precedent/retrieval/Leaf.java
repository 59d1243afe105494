package dev.precedent.retrieval;

import java.util.stream.IntStream;

/**
 * Some rows in the order of ties, with a byte for each value that sketches it: a number's step
 * between the leaf's least and greatest, or a code's low bits. Four bytes lie in each int.
 */
final class Leaf implements IndexNode {
  static final int STEPS = 128;

  /** The top bit marks a value that is no point; the others tell the two kinds apart. */
  static final int UNKNOWN = 0xFF;

  static final int REGION = 0x80;

  final Block block;

  /** By column; empty for one that has no sketch. */
  final int[][] sketches;

  /** The latest revision of any row. */
  final long revision;

  private final Bounds bounds;

  Leaf(Block source, int[] rows) {
    block = source.select(inOrderOfTies(source, rows));
    bounds = new Bounds(block);

    revision = IntStream.range(0, block.size()).mapToLong(block::revision).max().orElse(0);
    sketches = block.layout.columns.stream().map(this::sketch).toArray(int[][]::new);
  }

  @Override
  public Bounds bounds() {
    return bounds;
  }

  @Override
  public int size() {
    return block.size();
  }

  /** The byte of one row. */
  int sketch(int column, int row) {
    return (sketches[column][row >> 2] >>> ((row & 3) << 3)) & 0xFF;
  }

  private static int[] inOrderOfTies(Block source, int[] rows) {
    return IntStream.of(rows)
        .boxed()
        .sorted((a, b) -> source.compare(a, source, b))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private int[] sketch(Column column) {
    if (column.kind() == Column.Kind.OBJECT) {
      return new int[0];
    }
    int[] words = new int[(block.size() + 3) / 4];
    double low = column.scaled(bounds.low(column.index()));
    double width = column.scaled(bounds.high(column.index())) - low;
    for (int row = 0; row < block.size(); row++) {
      int sketch;
      if (!block.hasPoint(row, column)) {
        sketch = block.value(row, column).isKnown() ? REGION : UNKNOWN;
      } else if (column.kind() == Column.Kind.NUMBER) {
        sketch =
            Math.min(
                STEPS - 1,
                (int) ((column.scaled(block.number(row, column.slot())) - low) / width * STEPS));
      } else {
        sketch = block.code(row, column.slot()) % STEPS;
      }
      words[row >> 2] |= sketch << ((row & 3) << 3);
    }
    return words;
  }
}
