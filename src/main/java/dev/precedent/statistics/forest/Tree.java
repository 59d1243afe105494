package dev.precedent.statistics.forest;

import java.util.Arrays;

/** One tree, as flat arrays in the order of a walk that goes left first. */
final class Tree {
  static final int LEAF = -1;
  static final int MAX_DEPTH = 60;

  private int size;
  private int[] features = new int[16];

  /** A number goes left if it is at most this; a category if its bit is set in this. */
  private double[] cuts = new double[16];

  private boolean[] unknownLeft = new boolean[16];
  private int[] rights = new int[16];

  /** How many of the training cases reached each node. */
  private int[] counts = new int[16];

  /** Adds a node, whose left subtree must follow, and tells its place. */
  int add(int feature, double cut, boolean unknownGoesLeft, int count) {
    if (size == features.length) {
      features = Arrays.copyOf(features, 2 * size);
      cuts = Arrays.copyOf(cuts, 2 * size);
      unknownLeft = Arrays.copyOf(unknownLeft, 2 * size);
      rights = Arrays.copyOf(rights, 2 * size);
      counts = Arrays.copyOf(counts, 2 * size);
    }
    features[size] = feature;
    cuts[size] = cut;
    unknownLeft[size] = unknownGoesLeft;
    counts[size] = count;
    return size++;
  }

  /** Says that a node's right subtree is added next. */
  void turnRight(int node) {
    rights[node] = size;
  }

  /** Sets the count of a node whose subtrees are complete. */
  void close(int node) {
    counts[node] = counts[node + 1] + counts[rights[node]];
  }

  int size() {
    return size;
  }

  int feature(int node) {
    return features[node];
  }

  double cut(int node) {
    return cuts[node];
  }

  boolean unknownGoesLeft(int node) {
    return unknownLeft[node];
  }

  int right(int node) {
    return rights[node];
  }

  int count(int node) {
    return counts[node];
  }

  boolean goesLeft(int node, double value, boolean category) {
    if (Double.isNaN(value)) {
      return unknownLeft[node];
    }
    return category ? (((long) cuts[node] >>> (int) value) & 1) != 0 : value <= cuts[node];
  }
}
