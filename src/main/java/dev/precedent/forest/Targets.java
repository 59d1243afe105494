package dev.precedent.forest;

import java.util.List;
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
  /** The rows of each family. */
  List<int[]> members() {
    int[] sizes = new int[IntStream.of(families).max().orElse(-1) + 1];
    IntStream.of(families).forEach(family -> sizes[family]++);
    List<int[]> members = IntStream.of(sizes).mapToObj(int[]::new).toList();
    for (int row = families.length - 1; row >= 0; row--) {
      members.get(families[row])[--sizes[families[row]]] = row;
    }
    return members;
  }

  public int size() {
    return labels.length;
  }
}
