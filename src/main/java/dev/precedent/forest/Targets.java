package dev.precedent.forest;

/**
 * What the trees learn to tell apart.
 *
 * @param labels each row's class, from 0; all 0 for a solution without categories
 * @param classes how many classes there are
 * @param numbers for each number of the solution, each row's value, with mean 0 and variance 1
 */
@SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
public record Targets(int[] labels, int classes, double[][] numbers) {
  public int size() {
    return labels.length;
  }
}
