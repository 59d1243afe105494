package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The rows that go into one change of the tree, in blocks. A row is known by one int, which has its
 * block's place above its own. Once they weigh too much for the heap, they are moved to files.
 */
final class RowPile {
  private static final int ROW_BITS = Integer.numberOfTrailingZeros(IndexBuilder.LEAF_ROWS);
  private static final long HEAP_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

  final ColumnLayout layout;
  private final Optional<CacheFolder> scratch;
  private final List<Block> blocks = new ArrayList<>();

  /** The places of the blocks that it has filled itself. */
  private final BitSet own = new BitSet();

  private BlockBuilder open;
  private long weight;

  /** With a scratch folder, it need not fit the heap. */
  RowPile(ColumnLayout layout, Optional<CacheFolder> scratch) {
    this.layout = layout;
    this.scratch = scratch;
    open = new BlockBuilder(layout, 0);
  }

  void add(Case stored) {
    open.add(stored);
    if (open.size() == IndexBuilder.LEAF_ROWS || open.weight() > IndexBuilder.LEAF_BYTES) {
      close();
    }
  }

  /** Adds the rows of a node, and gives them. */
  IntStream add(IndexNode node) {
    int first = blocks.size();
    node.blocks(blocks::add);
    weight += node.leaves().mapToLong(leaf -> leaf.weight).sum();
    return rowsOf(IntStream.range(first, blocks.size()));
  }

  /** Those of the cases that were added. */
  int[] rows() {
    close();
    return rowsOf(own.stream()).toArray();
  }

  Block block(int row) {
    return blocks.get(row >>> ROW_BITS);
  }

  /** A row's place in its block. */
  static int place(int row) {
    return row & (IndexBuilder.LEAF_ROWS - 1);
  }

  String id(int row) {
    return block(row).id(place(row));
  }

  /** Where what is made of these rows should be moved, if they are too many for the heap. */
  Optional<CacheFolder> overflow() {
    return weight > HEAP_BYTES ? scratch : Optional.empty();
  }

  private IntStream rowsOf(IntStream places) {
    return places.flatMap(
        at -> IntStream.range(at << ROW_BITS, (at << ROW_BITS) + blocks.get(at).size()));
  }

  private void close() {
    if (open.size() > 0) {
      weight += open.weight();
      own.set(blocks.size());
      Block full = open.build();
      blocks.add(overflow().flatMap(folder -> parked(full, folder)).orElse(full));
      open = new BlockBuilder(layout, 0);
    }
  }

  private Optional<Block> parked(Block block, CacheFolder folder) {
    BytesOut out = new BytesOut(block.size() * layout.rowBytes);
    block.data().write(layout, out);
    return folder
        .park(out.bytes())
        .map(
            bytes ->
                new Block(layout, BlockData.read(layout, new BytesIn(bytes)), Constraints.NONE));
  }
}
