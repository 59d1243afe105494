package dev.precedent.similarity.graphs;

import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The cheapest assignment of one graph's nodes to another's. A pair costs 1 if its labels differ,
 * and half an edit for each edge that must change; a node without a partner costs its deletion. The
 * sum is a lower bound on the edit distance that no order of the nodes can change (Blumenthal and
 * Gamper 2018).
 */
public final class NodeMatching {
  private static final int ROUNDS = 3;

  private final GraphHashes query;
  private final GraphHashes stored;
  private final double[][] costs;

  public NodeMatching(Graph query, Graph stored) {
    this.query = GraphHashes.of(query);
    this.stored = GraphHashes.of(stored);
    int size = Math.max(this.query.labels.length, this.stored.labels.length);
    costs = new double[size][size];
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        costs[row][column] = cost(row, column);
      }
    }
  }

  /** 1 - 2d / (d + the nodes and edges of both), which keeps the distance d a metric. */
  public double similarity() {
    int[] columns = Assignment.solve(costs);
    double edits =
        IntStream.range(0, columns.length).mapToDouble(row -> costs[row][columns[row]]).sum();
    return 1
        - 2
            * edits
            / (edits + query.labels.length + query.edges + stored.labels.length + stored.edges);
  }

  /**
   * The matched nodes, each with the part of the rounds in which the two have one colour. Among the
   * cheapest assignments it prefers pairs with like surroundings, and then those that keep edges.
   */
  public List<Pairing> pairs() {
    long[][] own = query.colours(ROUNDS);
    long[][] theirs = stored.colours(ROUNDS);
    double[][] alike = new double[costs.length][costs.length];
    double[][] refined = new double[costs.length][costs.length];
    for (int row = 0; row < costs.length; row++) {
      for (int column = 0; column < costs.length; column++) {
        for (int round = 0; round <= ROUNDS && isPair(row, column); round++) {
          alike[row][column] += own[round][row] == theirs[round][column] ? 1.0 / (ROUNDS + 1) : 0;
        }
        refined[row][column] = 4 * costs.length * costs[row][column] - alike[row][column];
      }
    }
    int[] columns = Assignment.solve(refined);
    followEdges(columns, refined, own[ROUNDS]);
    return IntStream.range(0, columns.length)
        .filter(row -> isPair(row, columns[row]))
        .mapToObj(
            row ->
                new Pairing(
                    query.ids.get(row), stored.ids.get(columns[row]), alike[row][columns[row]]))
        .toList();
  }

  /**
   * Walks the query from its rarest node, and swaps partners at no cost so that neighbours meet
   * neighbours.
   */
  private void followEdges(int[] columns, double[][] refined, long[] colours) {
    Map<Long, Long> counts =
        LongStream.of(colours)
            .boxed()
            .collect(Collectors.groupingBy(colour -> colour, Collectors.counting()));
    BitSet settled = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>();
    for (int start :
        IntStream.range(0, colours.length)
            .boxed()
            .sorted(Comparator.comparingLong(node -> counts.getOrDefault(colours[node], 0L)))
            .toList()) {
      settled.set(start);
      pending.add(start);
      while (!pending.isEmpty()) {
        int node = pending.remove();
        for (int next : query.ends[node]) {
          if (!settled.get(next) && isPair(node, columns[node])) {
            IntStream.of(stored.ends[columns[node]])
                .map(column -> ArrayUtils.indexOf(columns, column))
                .filter(
                    holder ->
                        !settled.get(holder)
                            && refined[next][columns[holder]] + refined[holder][columns[next]]
                                <= refined[next][columns[next]] + refined[holder][columns[holder]])
                .findFirst()
                .ifPresent(holder -> ArrayUtils.swap(columns, next, holder));
            settled.set(next);
            pending.add(next);
          }
        }
      }
    }
  }

  private boolean isPair(int row, int column) {
    return row < query.labels.length && column < stored.labels.length;
  }

  private double cost(int row, int column) {
    if (!isPair(row, column)) {
      return 1 + (row < query.labels.length ? query.links[row] : stored.links[column]).length / 2.0;
    }
    long[] own = query.sortedLinks[row];
    long[] theirs = stored.sortedLinks[column];
    return (query.labels[row] == stored.labels[column] ? 0 : 1)
        + (Math.max(own.length, theirs.length) - GraphHashes.shared(own, theirs)) / 2.0;
  }
}
