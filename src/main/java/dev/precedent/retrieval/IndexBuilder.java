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

  /** Large values make a leaf shorter, since it is copied and written as a whole. */
  static final int LEAF_BYTES = 16 << 20;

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
  IndexNode apply(IndexNode root, RowPile removed, RowPile added) {
    return apply(root, removed, removed.rows(), added, added.rows());
  }

  private IndexNode apply(
      IndexNode node, RowPile removed, int[] going, RowPile added, int[] coming) {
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
        && coming.length <= node.size() / (BESIDE * BESIDE)
        && IntStream.of(coming)
            .allMatch(row -> added.block(row).revision(RowPile.place(row)) > revision)) {
      return new IndexNode.Branch(
          added.layout, new Split.Until(revision), node, build(added, coming));
    }
    return rebuild(
        node, IntStream.of(going).mapToObj(removed::id).collect(Collectors.toSet()), added, coming);
  }

  /** A new tree of a node's rows, without some of them and with others. */
  IndexNode rebuild(IndexNode node, Set<String> gone, RowPile added, int[] coming) {
    IntStream staying =
        added.add(node).filter(row -> gone.isEmpty() || !gone.contains(added.id(row)));
    return build(added, IntStream.concat(staying, IntStream.of(coming)).toArray());
  }

  /** Equal for two builders that would grow the same tree. */
  String key() {
    return leafRows + " " + splitter.key();
  }

  private IndexNode build(RowPile pile, int[] rows) {
    if (rows.length <= 1
        || (rows.length <= leafRows
            && IntStream.of(rows).mapToLong(row -> pile.block(row).weight(RowPile.place(row))).sum()
                <= LEAF_BYTES)) {
      Leaf leaf = Leaf.of(pile, rows);
      pile.overflow().ifPresent(leaf::park);
      return leaf;
    }
    Split split = splitter.choose(pile, rows);
    Stream<int[]> sides = Stream.of(sides(pile, rows, split));
    List<IndexNode> children =
        (rows.length > PARALLEL_ROWS ? sides.parallel() : sides)
            .map(side -> build(pile, side))
            .toList();
    return new IndexNode.Branch(pile.layout, split, children.get(0), children.get(1));
  }

  /** The rows that go left, and those that go right. */
  private static int[][] sides(RowPile pile, int[] rows, Split split) {
    boolean[] left = new boolean[rows.length];
    int lefts = 0;
    for (int i = 0; i < rows.length; i++) {
      left[i] = split.goesLeft(pile.block(rows[i]), RowPile.place(rows[i]));
      lefts += left[i] ? 1 : 0;
    }
    int[][] sides = {new int[lefts], new int[rows.length - lefts]};
    int[] filled = new int[2];
    for (int i = 0; i < rows.length; i++) {
      int side = left[i] ? 0 : 1;
      sides[side][filled[side]++] = rows[i];
    }
    return sides;
  }
}
