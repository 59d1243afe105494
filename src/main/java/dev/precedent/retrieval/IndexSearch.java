package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * One search of the index. It visits nodes in the order of their bounds, sieves each leaf by its
 * sketches, and scores what is left with the very arithmetic of the reference scan.
 */
final class IndexSearch {
  /** Covers the rounding errors in an aggregation, which on paper never falls as a score rises. */
  static final double NOISE = 1e-14;

  /** A leaf this small is scored sooner than it is sieved. */
  static final int SIEVED_ROWS = 24;

  private final Comparison comparison;
  private final FilterRanges ranges;
  private final Ranking ranking;
  private final NumberProbe[] numbers;
  private final CodeProbe[] codes;
  private final CodeProbe[] tables;
  private final Finalists finalists;
  private final double[] bounds;
  private final double[] scores;
  private final Sieve sieve;

  /** The best similarity in the current leaf. */
  private double leafBound;

  private record Pending(IndexNode node, double bound) implements Comparable<Pending> {
    @Override
    public int compareTo(Pending other) {
      return Double.compare(other.bound, bound);
    }
  }

  IndexSearch(Comparison comparison, ColumnLayout layout, Filter filter, Ranking ranking) {
    this.comparison = comparison;
    ranges = new FilterRanges(filter, layout);
    this.ranking = ranking;
    double[] factors = comparison.lossFactors();
    List<NumberProbe> onLines = new ArrayList<>();
    List<CodeProbe> onCodes = new ArrayList<>();
    List<Probe> others = new ArrayList<>();
    for (int term = 0; term < factors.length; term++) {
      Probe probe = Probe.of(comparison, term, layout, factors[term]);
      if (probe instanceof NumberProbe number) {
        onLines.add(number);
      } else if (probe instanceof CodeProbe code) {
        onCodes.add(code);
      } else {
        others.add(probe);
      }
    }
    numbers = onLines.toArray(NumberProbe[]::new);
    codes = onCodes.toArray(CodeProbe[]::new);
    List<BoundedProbe> bounded = new ArrayList<>(onLines);
    bounded.addAll(onCodes);
    sieve = new Sieve(bounded.toArray(BoundedProbe[]::new), others, ranges);
    onCodes.removeIf(probe -> !probe.refines());
    tables = onCodes.toArray(CodeProbe[]::new);
    finalists = new Finalists(comparison, factors, filter, ranking, others);
    scores = new double[factors.length];
    bounds = new double[factors.length];
    Arrays.fill(bounds, 1);
  }

  /** Ranks just some rows. */
  void among(List<Neighbour> rows) {
    for (Neighbour each : rows) {
      finalists.enter(each.block);
      score(each.block, each.row);
      finalists.settle(each.block);
    }
  }

  void run(IndexNode root) {
    ranges.find(root);
    PriorityQueue<Pending> pending = new PriorityQueue<>();
    pending.add(new Pending(root, 1));
    while (!pending.isEmpty() && pending.element().bound >= ranking.least()) {
      IndexNode node = pending.remove().node;
      if (ranges.excludes(node.bounds())) {
        continue;
      }
      if (node instanceof IndexNode.Branch branch) {
        pending.add(new Pending(branch.left(), bound(branch.left())));
        pending.add(new Pending(branch.right(), bound(branch.right())));
      } else {
        visit((Leaf) node);
      }
    }
  }

  /** The best similarity in a node; leaves each term's best score in {@link #bounds}. */
  private double bound(IndexNode node) {
    Bounds held = node.bounds();
    for (NumberProbe probe : numbers) {
      bounds[probe.term] = probe.bound(held);
    }
    for (CodeProbe probe : codes) {
      bounds[probe.term] = probe.bound(held);
    }
    return Comparison.round(comparison.combine(bounds) + NOISE);
  }

  private void visit(Leaf leaf) {
    leafBound = bound(leaf);
    if (leaf.size() == 0 || !ranking.takes(leafBound, leaf.block, 0)) {
      return;
    }
    finalists.enter(leaf.block);
    if (leaf.size() <= SIEVED_ROWS) {
      for (int row = 0; row < leaf.size(); row++) {
        score(leaf.block, row);
      }
      finalists.settle(leaf.block);
      return;
    }
    sieve.fill(leaf, bounds, ranking.least());
    // While there is no k-th best to prune by, the most promising rows go first, and make one.
    int done = -1;
    if (ranking.vacancies() > 0) {
      done = sieve.lanes.smallest(ranking.vacancies(), leaf.size());
      scoreBetween(leaf, -1, done);
      finalists.settle(leaf.block);
    }
    scoreBetween(leaf, done, SketchSums.MAX);
    finalists.settle(leaf.block);
  }

  /**
   * Scores the rows whose sum is above one value and at most another, if they still have a chance.
   */
  private void scoreBetween(Leaf leaf, int above, int atMost) {
    SketchSums lanes = sieve.lanes;
    double allowed = sieve.allowed(ranking.least());
    if (allowed < above + 1) {
      return;
    }
    lanes.mark((int) Math.min(allowed, atMost));
    for (int word = lanes.nextMarked(0); word >= 0; word = lanes.nextMarked(word + 1)) {
      for (int row = 4 * word; row < Math.min(4 * word + 4, leaf.size()); row++) {
        int sum = lanes.sum(row);
        if (sum > above
            && sum <= atMost
            && sum <= allowed
            && sum + sieve.units(refinement(leaf, row)) <= sieve.uncapped(ranking.least())) {
          if (!ranking.takes(leafBound, leaf.block, row)) {
            return; // it could only tie, and loses the tie, as do the rows after it
          }
          score(leaf.block, row);
          allowed = sieve.allowed(ranking.least());
        }
      }
    }
  }

  private double refinement(Leaf leaf, int row) {
    double loss = 0;
    for (CodeProbe probe : tables) {
      loss += probe.refine(leaf, row);
    }
    return loss;
  }

  private void score(Block block, int row) {
    for (NumberProbe probe : numbers) {
      scores[probe.term] = probe.score(block, row);
    }
    for (CodeProbe probe : codes) {
      scores[probe.term] = probe.score(block, row);
    }
    finalists.offer(block, row, scores);
  }
}
