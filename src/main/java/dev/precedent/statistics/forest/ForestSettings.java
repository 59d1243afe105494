package dev.precedent.statistics.forest;

/**
 * How a forest is grown.
 *
 * @param trees how many trees
 * @param rows the most rows that one tree is grown on
 * @param tries how many random features are tried at a node
 * @param leaf the fewest of those rows in a leaf
 * @param seed decides every random choice
 */
public record ForestSettings(int trees, int rows, int tries, int leaf, long seed) {
  /** The most rows that a tree can be grown on. */
  public static final int MAX_ROWS = 20_000;

  public ForestSettings {
    rows = Math.min(rows, MAX_ROWS);
  }
}
