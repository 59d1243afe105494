package dev.precedent.statistics.forest;

import java.util.stream.IntStream;

/**
 * What the trees learn to tell apart.
 *
 * @param labels each row's class, from 0; all 0 for a solution without categories
 * @param classes how many classes there are
 * @param families each row's family, from 0 without gaps; a tree is grown on all of one, or on none
 * @param numbers for each number of the solution, each row's value, with mean 0 and variance 1
 */
@SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
public record Targets(int[] labels, int classes, int[] families, double[][] numbers) {
  int[] familySizes() {
    int[] sizes = new int[IntStream.of(families).max().orElse(-1) + 1];
    IntStream.of(families).forEach(family -> sizes[family]++);
    return sizes;
  }

  int size() {
    return labels.length;
  }
}
