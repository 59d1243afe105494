package dev.precedent.retrieval;

import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A part of the index. Nodes never change: an update copies the path to the leaves that it touches.
 */
sealed interface IndexNode permits IndexNode.Branch, Leaf {
  Bounds bounds();

  int size();

  /** Passes on the rows of each leaf. */
  default void blocks(Consumer<Block> visitor) {
    visit(leaf -> visitor.accept(leaf.block));
  }

  default Stream<Leaf> leaves() {
    Stream.Builder<Leaf> all = Stream.builder();
    visit(all);
    return all.build();
  }

  private void visit(Consumer<Leaf> visitor) {
    if (this instanceof Branch branch) {
      branch.left.visit(visitor);
      branch.right.visit(visitor);
    } else {
      visitor.accept((Leaf) this);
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
