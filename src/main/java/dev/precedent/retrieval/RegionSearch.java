package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.regions.RegionCandidate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search of the cases with constraints. Whatever has the highest bound goes next, be it a node
 * of the tree or a case at any level of detail; it ends when nothing can beat the k-th best.
 */
final class RegionSearch {
  /**
   * When time is up, so many more of the likeliest cases go in with the best points known of them.
   */
  private static final int HURRIED = 100;

  private final Comparison comparison;

  private final Filter filter;
  private final Ranking ranking;
  private final PriorityQueue<Pending> pending = new PriorityQueue<>();
  private final List<Line> lines = new ArrayList<>();
  private final double[] scores;

  /** The most that any case may score whose search ended before it was settled. */
  private double doubt = -1;

  /** A term that a box bounds. */
  private record Line(int term, int column, OrderedMeasure measure, Type.Range asked) {}

  private sealed interface Pending extends Comparable<Pending> {
    double bound();

    default RegionTree.@Nullable Member member() {
      return null;
    }

    /** Among equals, nodes go first and then cases in the order of ties, so that few are solved. */
    @Override
    default int compareTo(Pending other) {
      if (bound() != other.bound()) {
        return Double.compare(other.bound(), bound());
      }
      RegionTree.Member own = member();
      RegionTree.Member theirs = other.member();
      return own != null && theirs != null
          ? own.compare(theirs)
          : Boolean.compare(own != null, theirs != null);
    }
  }

  /** A case that is known only by its box so far. */
  private record Boxed(RegionTree.Member member, double bound) implements Pending {}

  private record Subtree(RegionTree node, double bound) implements Pending {}

  private record Candidate(RegionTree.Member member, RegionCandidate approach, double bound)
      implements Pending {}

  RegionSearch(Comparison comparison, ColumnLayout layout, Filter filter, Ranking ranking) {
    this.comparison = comparison;

    this.filter = filter;
    this.ranking = ranking;
    scores = new double[comparison.terms()];
    Arrays.fill(scores, 1);
    for (int term = 0;
        term < scores.length && comparison.similarity().network().isEmpty();
        term++) {
      Criterion criterion = comparison.criterion(term);
      if (criterion.measure() instanceof OrderedMeasure along
          && Similarity.tells(comparison.asked(term))) {
        lines.add(
            new Line(
                term,
                layout.column(criterion.name()).index(),
                along,
                along.line().span(comparison.asked(term))));
      }
    }
  }

  void run(RegionTree root) {
    long deadline = System.nanoTime() + (long) (comparison.similarity().tactics().seconds() * 1e9);
    int limit = 2 * ranking.capacity() + HURRIED;
    AtomicInteger hurried = new AtomicInteger();
    walk(
        root,
        candidate -> {
          if (System.nanoTime() - deadline < 0) {
            advance(candidate);
          } else if (hurried.getAndIncrement() < limit) {
            enter(candidate);
          } else {
            doubt = Math.max(doubt, candidate.bound);
            pending.clear();
          }
        });
    ranking.doubt(doubt);
  }

  private void walk(RegionTree root, Consumer<Candidate> visitor) {
    pending.add(new Subtree(root, 1));
    while (!pending.isEmpty() && pending.element().bound() >= ranking.least()) {
      Pending next = pending.remove();
      if (next instanceof Subtree subtree) {
        subtree.node.children.forEach(
            child -> pending.add(new Subtree(child, bound(child.low, child.high))));
        subtree.node.members.forEach(
            member -> pending.add(new Boxed(member, bound(member.low, member.high))));
      } else if (next instanceof Boxed boxed && ranking.takes(boxed.bound, boxed.member.block, 0)) {
        candidate(boxed.member).forEach(pending::add);
      } else if (next instanceof Candidate candidate
          && ranking.takes(candidate.bound, candidate.member.block, 0)) {
        visitor.accept(candidate);
      }
    }
  }

  /** Solves every case, without the tree, the hulls or a time limit. */
  void scan(RegionTree root) {
    root.all()
        .flatMap(this::candidate)
        .forEach(
            candidate -> {
              candidate.approach.finish();
              enter(candidate);
            });
    ranking.doubt(doubt);
  }

  /** Ranks each case by its bounding box alone. */
  void glance(RegionTree root) {
    walk(root, each -> ranking.add(each.bound, each.member.block, 0));
  }

  private Stream<Candidate> candidate(RegionTree.Member member) {
    if (!filter.admits(member.id, member.region::span)) {
      return Stream.empty();
    }
    RegionCandidate approach = new RegionCandidate(member.region, comparison, filter.formulas());
    return Stream.of(new Candidate(member, approach, approach.upper()));
  }

  private void advance(Candidate candidate) {
    candidate.approach.step();
    if (candidate.approach.isDone()) {
      enter(candidate);
    } else {
      pending.add(new Candidate(candidate.member, candidate.approach, candidate.approach.upper()));
    }
  }

  private void enter(Candidate candidate) {
    Block block = candidate.member.block;
    candidate
        .approach
        .result()
        .filter(found -> ranking.takes(found.similarity(), block, 0))
        .ifPresent(found -> ranking.add(new Neighbour(found, block)));
    if (!candidate.approach.isSettled()) {
      doubt =
          Math.max(
              doubt,
              comparison.similarity().tactics().sampling() == null
                  ? candidate.approach.upper()
                  : 2);
    }
  }

  private double bound(double[] low, double[] high) {
    for (Line line : lines) {
      scores[line.term] =
          Double.isFinite(high[line.column] - low[line.column])
              ? line.measure.best(line.asked, low[line.column], high[line.column])
              : 1;
    }
    return Math.min(1, comparison.combine(scores) + 1e-9);
  }
}
