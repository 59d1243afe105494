package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The rows of one leaf that the cheap terms leave open. The most promising are finished first, so
 * that the rest can be given up at a glance, or part of the way.
 */
final class Finalists {
  private final Comparison comparison;
  private final Filter filter;
  private final Ranking ranking;
  private final Probe[] costly;
  private final double[] factors;
  private final PriorityQueue<Entrant> waiting = new PriorityQueue<>();

  private static final class Entrant implements Comparable<Entrant> {
    final int row;
    final double bound;
    final double[] scores;

    Entrant(int row, double bound, double[] scores) {
      this.row = row;
      this.bound = bound;
      this.scores = scores;
    }

    @Override
    public int compareTo(Entrant other) {
      return bound != other.bound
          ? Double.compare(other.bound, bound)
          : Integer.compare(row, other.row);
    }
  }

  /** The factors are the comparison's loss factors. */
  Finalists(
      Comparison comparison, double[] factors, Filter filter, Ranking ranking, List<Probe> costly) {
    this.comparison = comparison;
    this.filter = filter;
    this.ranking = ranking;
    this.costly = costly.toArray(Probe[]::new);
    this.factors = factors;
  }

  /** Comes before a leaf's rows. */
  void enter(Block block) {
    for (Probe probe : costly) {
      probe.enter(block);
    }
  }

  /** Takes a row whose cheap terms are scored. One that nothing else bounds is settled at once. */
  void offer(Block block, int row, double[] scores) {
    boolean bounded = false;
    for (Probe probe : costly) {
      scores[probe.term] = probe.ceiling(block, row);
      bounded |= scores[probe.term] < 1;
    }
    if (!bounded) {
      finish(block, row, scores);
      return;
    }
    double bound = bound(scores);
    if (ranking.takes(bound, block, row)) {
      waiting.add(new Entrant(row, bound, scores.clone()));
    }
  }

  /** Settles the rows that were offered. */
  void settle(Block block) {
    while (!waiting.isEmpty() && waiting.element().bound >= ranking.least()) {
      Entrant entrant = waiting.remove();
      finish(block, entrant.row, entrant.scores);
    }
    waiting.clear();
  }

  /** Scores the costly terms and ranks the row, unless it drops out on the way. */
  private void finish(Block block, int row, double[] scores) {
    for (Probe probe : costly) {
      if (!ranking.takes(bound(scores), block, row)) {
        return;
      }
      double floor = floor(probe, scores);
      scores[probe.term] = probe.above(block, row, floor - Probe.SLACK);
      if (scores[probe.term] < floor) {
        return;
      }
    }
    rank(block, row, scores);
  }

  /** The score below which one term leaves a row no chance. */
  private double floor(Probe probe, double[] scores) {
    double spare = 1 - ranking.least() + Probe.SLACK;
    for (int term = 0; term < scores.length; term++) {
      spare -= term == probe.term ? 0 : factors[term] * (1 - scores[term]);
    }
    return probe.factor > 0 ? 1 - spare / probe.factor : 0;
  }

  private double bound(double[] scores) {
    return Comparison.round(comparison.combine(scores) + IndexSearch.NOISE);
  }

  private void rank(Block block, int row, double[] scores) {
    double similarity = Comparison.round(comparison.combine(scores));
    if (ranking.takes(similarity, block, row) && filter.admits(block, row)) {
      ranking.add(similarity, block, row);
    }
  }
}
