package dev.precedent.retrieval;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Grows the tree: it routes changes to their leaves, and rebuilds only those. */
final class Planter {
  /** Longer leaves vectorise better; shorter ones are pruned better and updated sooner. */
  static final int LEAF_ROWS = 16_384;

  private static final int PARALLEL_ROWS = 100_000;

  private final Splitter splitter;
  private final int leafRows;

  Planter(Splitter splitter, int leafRows) {
    this.splitter = splitter;
    this.leafRows = leafRows;
  }

  /** The tree without the removed cases, which are found by their values, and with the added. */
  Node apply(Node root, Block removed, Block added) {
    return apply(root, removed, all(removed), added, all(added));
  }

  private Node apply(Node node, Block removed, int[] going, Block added, int[] coming) {
    if (going.length == 0 && coming.length == 0) {
      return node;
    } else if (node instanceof Node.Branch branch) {
      int[][] gone = sides(removed, going, branch.split());
      int[][] come = sides(added, coming, branch.split());
      Node left = apply(branch.left(), removed, gone[0], added, come[0]);
      Node right = apply(branch.right(), removed, gone[1], added, come[1]);
      return left.size() == 0
          ? right
          : right.size() == 0 ? left : new Node.Branch(added.layout, branch.split(), left, right);
    } else if (node.size() == 0) {
      return build(added, coming);
    }
    Block old = ((Leaf) node).block;
    Set<String> gone = IntStream.of(going).mapToObj(removed::id).collect(Collectors.toSet());
    Block merged = new Block(old.layout, old.size() + coming.length);
    IntStream.range(0, old.size())
        .filter(row -> gone.isEmpty() || !gone.contains(old.id(row)))
        .forEach(row -> merged.add(old, row));
    IntStream.of(coming).forEach(row -> merged.add(added, row));
    return build(merged, all(merged));
  }

  private Node build(Block block, int[] rows) {
    if (rows.length <= leafRows) {
      return new Leaf(block, rows);
    }
    Split split = splitter.choose(block, rows);
    Stream<int[]> sides = Stream.of(sides(block, rows, split));
    List<Node> children =
        (rows.length > PARALLEL_ROWS ? sides.parallel() : sides)
            .map(side -> build(block, side))
            .toList();
    return new Node.Branch(block.layout, split, children.get(0), children.get(1));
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
