package dev.precedent.retrieval;

import java.util.function.Consumer;

/**
 * A part of the index. Nodes never change: an update copies the path to the leaves that it touches.
 */
sealed interface IndexNode permits IndexNode.Branch, Leaf {
  Bounds bounds();

  int size();

  /** Passes on the rows of each leaf. */
  default void blocks(Consumer<Block> visitor) {
    if (this instanceof Branch branch) {
      branch.left.blocks(visitor);
      branch.right.blocks(visitor);
    } else {
      visitor.accept(((Leaf) this).block);
    }
  }

  record Branch(
      Split split, IndexNode left, IndexNode right, @Override Bounds bounds, @Override int size)
      implements IndexNode {
    Branch(ColumnLayout layout, Split split, IndexNode left, IndexNode right) {
      this(
          split,
          left,
          right,
          new Bounds(layout, left.bounds(), right.bounds()),
          left.size() + right.size());
    }
  }
}
