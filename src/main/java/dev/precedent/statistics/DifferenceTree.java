package dev.precedent.statistics;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.MathArrays;

/**
 * A decision tree over pairs of neighbouring cases, whose leaves predict the difference of their
 * solutions from those of their problems (after Hanney and Keane 1996). It is grown on most of the
 * pairs, and keeps only the forks and leaves that help on the rest.
 */
public final class DifferenceTree {
  private static final int DEPTH = 3;
  private static final int MOST_TERMS = 6;
  private static final int CUTS = 6;

  /** The fewest held-out cases' worth of pairs in a leaf, and the worth of a prior of no slope. */
  private static final double LEAF = 25;

  private static final double RIDGE = 2;

  /** A term or a fork must explain this part of the squared gaps. */
  private static final double WORTH = 0.01;

  /** The difference in one number, or in its logarithm. */
  public record Term(int number, boolean log) {
    double of(CasePair pair) {
      return log
          ? StrictMath.log(pair.own[number] / pair.past[number])
          : pair.own[number] - pair.past[number];
    }
  }

  /** Whether the problem's number, or its excess over the precedent's, is above a limit or not. */
  public record Test(int number, boolean difference, double limit, boolean above) {
    double of(CasePair pair) {
      return pair.own[number] - (difference ? pair.past[number] : 0);
    }

    boolean narrows(Test earlier) {
      return number == earlier.number && difference == earlier.difference && above == earlier.above;
    }

    boolean holds(CasePair pair) {
      return (of(pair) > limit) == above;
    }
  }

  /**
   * One adaptation.
   *
   * @param support how many pairs meet its tests
   * @param before the mean error of those that it was not fitted on, and {@code after} it
   */
  public record Leaf(
      List<Test> tests, Map<Term, Double> slopes, int support, double before, double after) {
    /** The places of the numbers that it reads. */
    public Set<Integer> numbers() {
      return Stream.concat(
              slopes.keySet().stream().map(Term::number), tests.stream().map(Test::number))
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  /** Leaves, and the error that they remove from the pairs that check them. */
  private record Pruned(List<Leaf> leaves, double gain) {}

  private final List<Term> terms;
  private final double[] penalties;
  private final Map<CasePair, double[]> rows = new HashMap<>();

  private DifferenceTree(List<Term> terms, List<CasePair> pairs) {
    this.terms = terms;
    pairs.forEach(
        pair -> rows.put(pair, terms.stream().mapToDouble(term -> term.of(pair)).toArray()));
    Sums all = sums(pairs);
    penalties = new double[terms.size()];
    Arrays.setAll(penalties, i -> RIDGE * all.products[i][i] / all.weight + Double.MIN_NORMAL);
  }

  public static List<Leaf> grow(List<Term> terms, List<CasePair> pairs) {
    Map<Boolean, List<CasePair>> parts =
        pairs.stream().collect(Collectors.partitioningBy(pair -> pair.family % 3 == 0));
    return pairs.isEmpty()
        ? List.of()
        : new DifferenceTree(terms, pairs)
            .grow(List.of(), 0, requireNonNull(parts.get(false)), requireNonNull(parts.get(true)))
            .leaves;
  }

  static double predict(Map<Term, Double> slopes, CasePair pair) {
    return slopes.entrySet().stream()
        .mapToDouble(each -> each.getValue() * each.getKey().of(pair))
        .sum();
  }

  private Pruned grow(
      List<Test> tests, int depth, List<CasePair> fitting, List<CasePair> checking) {
    Sums sums = sums(fitting);
    Pruned leaf = leaf(tests, sums, fitting, checking);
    Optional<Test> fork = depth < DEPTH ? fork(fitting, sums) : Optional.empty();
    if (fork.isEmpty()) {
      return leaf;
    }
    List<Leaf> leaves = new ArrayList<>();
    double gain = 0;
    for (boolean above : List.of(false, true)) {
      Test test = new Test(fork.get().number, fork.get().difference, fork.get().limit, above);
      Pruned side =
          grow(
              Stream.concat(
                      tests.stream().filter(earlier -> !test.narrows(earlier)), Stream.of(test))
                  .toList(),
              depth + 1,
              fitting.stream().filter(test::holds).toList(),
              checking.stream().filter(test::holds).toList());
      leaves.addAll(side.leaves);
      gain += side.gain;
    }
    return gain > leaf.gain + WORTH * error(checking, Map.of()) ? new Pruned(leaves, gain) : leaf;
  }

  private Pruned leaf(
      List<Test> tests, Sums sums, List<CasePair> fitting, List<CasePair> checking) {
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < MOST_TERMS) {
      double needed = sums.explained(chosen) + WORTH * sums.gaps;
      Optional<List<Integer>> more =
          IntStream.range(0, terms.size())
              .filter(term -> !chosen.contains(term))
              .mapToObj(term -> Stream.concat(chosen.stream(), Stream.of(term)).toList())
              .max(Comparator.comparingDouble(sums::explained))
              .filter(each -> sums.explained(each) > needed);
      if (more.isEmpty()) {
        break;
      }
      chosen.add(more.get().get(chosen.size()));
    }
    double before = error(checking, Map.of());
    double after = error(checking, sums.slopes(chosen));
    if (after >= before * (1 - WORTH)) {
      return new Pruned(List.of(), 0);
    }
    double weight = checking.stream().mapToDouble(pair -> pair.share).sum();
    List<CasePair> all = Stream.concat(fitting.stream(), checking.stream()).toList();
    return new Pruned(
        List.of(
            new Leaf(tests, sums(all).slopes(chosen), all.size(), before / weight, after / weight)),
        before - after);
  }

  private Optional<Test> fork(List<CasePair> pairs, Sums all) {
    List<Integer> every = IntStream.range(0, terms.size()).boxed().toList();
    double best = all.explained(every) + WORTH * all.gaps;
    Test found = null;
    for (int i = 0; all.weight >= 2 * LEAF && i < 2 * pairs.get(0).own.length; i++) {
      Test probe = new Test(i / 2, i % 2 == 1, 0, true);
      List<CasePair> sorted = pairs.stream().sorted(Comparator.comparingDouble(probe::of)).toList();
      Sums below = new Sums();
      int next = 0;
      for (int cut = 1; cut <= CUTS; cut++) {
        double limit =
            Numbers.significant(probe.of(sorted.get(cut * sorted.size() / (CUTS + 1))), 3);
        while (next < sorted.size() && probe.of(sorted.get(next)) <= limit) {
          below.add(sorted.get(next++));
        }
        double explained =
            Math.min(below.weight, all.weight - below.weight) < LEAF
                ? 0
                : below.explained(every) + all.without(below).explained(every);
        if (explained > best) {
          best = explained;
          found = new Test(probe.number, probe.difference, limit, true);
        }
      }
    }
    return Optional.ofNullable(found);
  }

  private static double error(List<CasePair> pairs, Map<Term, Double> slopes) {
    return pairs.stream()
        .mapToDouble(pair -> pair.share * Math.abs(pair.gap - predict(slopes, pair)))
        .sum();
  }

  private Sums sums(List<CasePair> pairs) {
    Sums sums = new Sums();
    pairs.forEach(sums::add);
    return sums;
  }

  /** What a ridge regression through the origin needs to know of some pairs. */
  private final class Sums {
    final double[][] products = new double[terms.size()][terms.size()];
    final double[] withGap = new double[terms.size()];
    double gaps;
    double weight;

    void add(CasePair pair) {
      double[] row = requireNonNull(rows.get(pair));
      for (int a = 0; a < row.length; a++) {
        double scaled = pair.share * row[a];
        withGap[a] += scaled * pair.gap;
        for (int b = 0; b < row.length; b++) {
          products[a][b] += scaled * row[b];
        }
      }
      gaps += pair.share * pair.gap * pair.gap;
      weight += pair.share;
    }

    Sums without(Sums part) {
      Sums rest = new Sums();
      Arrays.setAll(rest.products, a -> MathArrays.ebeSubtract(products[a], part.products[a]));
      Arrays.setAll(rest.withGap, a -> withGap[a] - part.withGap[a]);
      return rest;
    }

    double explained(List<Integer> chosen) {
      double[] slopes = solve(chosen);
      return IntStream.range(0, slopes.length)
          .mapToDouble(i -> slopes[i] * withGap[chosen.get(i)])
          .sum();
    }

    Map<Term, Double> slopes(List<Integer> chosen) {
      double[] solved = solve(chosen);
      Map<Term, Double> slopes = new LinkedHashMap<>();
      IntStream.range(0, solved.length)
          .forEach(i -> slopes.put(terms.get(chosen.get(i)), Numbers.significant(solved[i], 3)));
      return slopes;
    }

    private double[] solve(List<Integer> chosen) {
      int[] at = chosen.stream().mapToInt(Integer::intValue).toArray();
      if (at.length == 0) {
        return new double[0];
      }
      RealMatrix matrix = MatrixUtils.createRealMatrix(products).getSubMatrix(at, at);
      IntStream.range(0, at.length).forEach(i -> matrix.addToEntry(i, i, penalties[at[i]]));
      return new LUDecomposition(matrix, 0)
          .getSolver()
          .solve(new ArrayRealVector(IntStream.of(at).mapToDouble(i -> withGap[i]).toArray()))
          .toArray();
    }
  }
}
