package dev.precedent.similarity.graphs;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The cheapest way to give each row a column of its own, by shortest augmenting paths. It works on
 * a plain matrix, since a search solves one for every case.
 */
final class Assignment {
  private Assignment() {}

  /** For each row of a square matrix, its column. */
  static int[] solve(double[][] costs) {
    int size = costs.length;
    double[] rowPrices = new double[size];
    // One more column stands for the row that is being placed.
    double[] columnPrices = new double[size + 1];
    int[] holders = new int[size + 1];
    int[] before = new int[size + 1];
    double[] reach = new double[size];
    boolean[] visited = new boolean[size + 1];
    Arrays.fill(holders, -1);
    for (int placed = 0; placed < size; placed++) {
      Arrays.fill(reach, Double.POSITIVE_INFINITY);
      Arrays.fill(visited, false);
      holders[size] = placed;
      int column = size;
      while (holders[column] >= 0) {
        visited[column] = true;
        int row = holders[column];
        int next = -1;
        for (int other = 0; other < size; other++) {
          if (!visited[other]) {
            double cost = costs[row][other] - rowPrices[row] - columnPrices[other];
            if (cost < reach[other]) {
              reach[other] = cost;
              before[other] = column;
            }
            // Of equals, a free column ends the path at once.
            if (next < 0
                || reach[other] < reach[next]
                || (reach[other] == reach[next] && holders[other] < 0)) {
              next = other;
            }
          }
        }
        double step = reach[next];
        for (int other = 0; other <= size; other++) {
          if (visited[other]) {
            rowPrices[holders[other]] += step;
            columnPrices[other] -= step;
          } else {
            reach[other] -= step;
          }
        }
        column = next;
      }
      for (; column != size; column = before[column]) {
        holders[column] = holders[before[column]];
      }
    }
    int[] columns = new int[size];
    IntStream.range(0, size).forEach(column -> columns[holders[column]] = column);
    return columns;
  }
}
