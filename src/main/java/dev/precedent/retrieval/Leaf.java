package dev.precedent.retrieval;

import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /** That of all its rows. */
  final long weight;

  private final Bounds bounds;

  /** Null while its rows are on the heap. */
  private volatile @Nullable Mapped mapped;

  /**
   * Its bytes, in a file.
   *
   * @param name that of the file; empty if it is only parked
   */
  record Mapped(ByteBuffer bytes, String name, long checksum) {}

  private Leaf(Block block) {
    this.block = block;
    bounds = new Bounds(block);
    revision = IntStream.range(0, block.size()).mapToLong(block::revision).max().orElse(0);
    weight = IntStream.range(0, block.size()).mapToLong(block::weight).sum();
    sketches = block.layout.columns.stream().map(this::sketch).toArray(int[][]::new);
  }

  /** One that was written earlier. */
  Leaf(ColumnLayout layout, Mapped mapped) {
    BytesIn in = new BytesIn(mapped.bytes);
    block = Block.read(layout, in);
    bounds = new Bounds(layout, in.longs());
    revision = in.number();
    weight = in.number();
    sketches = layout.columns.stream().map(column -> in.ints()).toArray(int[][]::new);
    this.mapped = mapped;
  }

  static Leaf of(RowPile pile, int[] rows) {
    BlockBuilder builder = new BlockBuilder(pile.layout, rows.length);
    IntStream.of(rows)
        .boxed()
        .sorted((a, b) -> pile.block(a).compare(RowPile.place(a), pile.block(b), RowPile.place(b)))
        .forEachOrdered(row -> builder.add(pile.block(row), RowPile.place(row)));
    return new Leaf(builder.build());
  }

  Optional<Mapped> mapped() {
    return Optional.ofNullable(mapped);
  }

  /** Moves its rows off the heap, unless the disk will not take them. */
  synchronized void park(CacheFolder scratch) {
    if (mapped == null) {
      BytesOut out = new BytesOut(size() * (block.layout.rowBytes + 2 * sketches.length));
      block.write(out);
      out.array(bounds.words()).number(revision).number(weight);
      Stream.of(sketches).forEach(sketch -> out.array(IntBuffer.wrap(sketch)));
      scratch
          .park(out.bytes())
          .ifPresent(bytes -> moveTo(new Mapped(bytes, "", CacheFolder.checksum(out.bytes()))));
    }
  }

  /** From now on it uses this copy of its bytes. */
  void moveTo(Mapped copy) {
    block.moveTo(new BytesIn(copy.bytes));
    mapped = copy;
  }

  @Override
  public Bounds bounds() {
    return bounds;
  }

  @Override
  public int size() {
    return block.size();
  }

  /** The byte that a position has or would have. A greater position never has a smaller one. */
  int step(Column column, double position) {
    double low = column.scaled(bounds.low(column.index()));
    double width = column.scaled(bounds.high(column.index())) - low;
    return Math.max(
        0, Math.min(STEPS - 1, (int) ((column.scaled(position) - low) / width * STEPS)));
  }

  /** The byte of one row. */
  int sketch(int column, int row) {
    return (sketches[column][row >> 2] >>> ((row & 3) << 3)) & 0xFF;
  }

  private int[] sketch(Column column) {
    if (column.kind() == Column.Kind.OBJECT) {
      return new int[0];
    }
    int[] words = new int[(block.size() + 3) / 4];
    for (int row = 0; row < block.size(); row++) {
      int sketch;
      if (!block.hasPoint(row, column)) {
        sketch = block.value(row, column).isKnown() ? REGION : UNKNOWN;
      } else if (column.kind() == Column.Kind.NUMBER) {
        sketch = step(column, block.number(row, column.slot()));
      } else {
        sketch = block.code(row, column.slot()) % STEPS;
      }
      words[row >> 2] |= sketch << ((row & 3) << 3);
    }
    return words;
  }
}
