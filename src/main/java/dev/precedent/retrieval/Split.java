package dev.precedent.retrieval;

/** Sends a row left or right by its own content alone, so that the row can be found again. */
sealed interface Split {
  boolean goesLeft(Block block, int row);

  /** By a number; rows without one go right. */
  record Below(int slot, double limit) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.number(row, slot) < limit;
    }
  }

  /** By a number of the nearest cluster's centre, so that a cluster stays whole. */
  record Between(Clusters clusters, Below cut) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return clusters.nearest(block, row, cut.slot) < cut.limit;
    }
  }

  /** By a set of codes, as in {@link Bounds#codes}. */
  record Among(int slot, long codes) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.code(row, slot) >= 0 && (codes & Bounds.bit(block.code(row, slot))) != 0;
    }
  }

  /** Keeps the latest few rows beside a large leaf, so that adding one does not copy it. */
  record Until(long revision) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.revision(row) <= revision;
    }
  }

  /** For rows that no column tells apart. */
  record ById(String limit) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.id(row).compareTo(limit) < 0;
    }
  }
}
