package dev.precedent.retrieval;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Grows the tree: it routes changes to their leaves, and rebuilds only those. */
final class IndexBuilder {
  /** Longer leaves vectorise better; shorter ones are pruned better and updated sooner. */
  static final int LEAF_ROWS = 4_096;

  private static final int PARALLEL_ROWS = 100_000;

  /** New rows lie beside a leaf until they are this part of it, and are then merged into it. */
  private static final int BESIDE = 8;

  private final Splitter splitter;
  private final int leafRows;

  IndexBuilder(Splitter splitter, int leafRows) {
    this.splitter = splitter;
    this.leafRows = leafRows;
  }

  /** The tree without the removed cases, which are found by their values, and with the added. */
  IndexNode apply(IndexNode root, Block removed, Block added) {
    return apply(root, removed, all(removed), added, all(added));
  }

  private IndexNode apply(IndexNode node, Block removed, int[] going, Block added, int[] coming) {
    if (going.length == 0 && coming.length == 0) {
      return node;
    } else if (node instanceof IndexNode.Branch branch) {
      int[][] gone = sides(removed, going, branch.split());
      int[][] come = sides(added, coming, branch.split());
      IndexNode left = apply(branch.left(), removed, gone[0], added, come[0]);
      IndexNode right = apply(branch.right(), removed, gone[1], added, come[1]);
      if (left.size() == 0 || right.size() == 0) {
        return left.size() == 0 ? right : left;
      }
      IndexNode joined = new IndexNode.Branch(added.layout, branch.split(), left, right);
      return branch.split() instanceof Split.Until && right.size() * BESIDE > left.size()
          ? rebuild(joined, Set.of(), added, new int[0])
          : joined;
    } else if (node.size() == 0) {
      return build(added, coming);
    }
    long revision = ((Leaf) node).revision;
    if (going.length == 0
        && coming.length * BESIDE * BESIDE <= node.size()
        && IntStream.of(coming).allMatch(row -> added.revision(row) > revision)) {
      return new IndexNode.Branch(
          added.layout, new Split.Until(revision), node, build(added, coming));
    }
    return rebuild(
        node, IntStream.of(going).mapToObj(removed::id).collect(Collectors.toSet()), added, coming);
  }

  private IndexNode rebuild(IndexNode node, Set<String> gone, Block added, int[] coming) {
    Block merged = new Block(added.layout, node.size() + coming.length);
    node.blocks(
        old ->
            IntStream.range(0, old.size())
                .filter(row -> gone.isEmpty() || !gone.contains(old.id(row)))
                .forEach(row -> merged.add(old, row)));
    IntStream.of(coming).forEach(row -> merged.add(added, row));
    return build(merged, all(merged));
  }

  private IndexNode build(Block block, int[] rows) {
    if (rows.length <= leafRows) {
      return new Leaf(block, rows);
    }
    Split split = splitter.choose(block, rows);
    Stream<int[]> sides = Stream.of(sides(block, rows, split));
    List<IndexNode> children =
        (rows.length > PARALLEL_ROWS ? sides.parallel() : sides)
            .map(side -> build(block, side))
            .toList();
    return new IndexNode.Branch(block.layout, split, children.get(0), children.get(1));
  }

  /** The rows that go left, and those that go right. */
  private static int[][] sides(Block block, int[] rows, Split split) {
    IntStream.Builder left = IntStream.builder();
    IntStream.Builder right = IntStream.builder();
    for (int row : rows) {
      (split.goesLeft(block, row) ? left : right).accept(row);
    }
    return new int[][] {left.build().toArray(), right.build().toArray()};
  }

  private static int[] all(Block block) {
    return IntStream.range(0, block.size()).toArray();
  }
}
