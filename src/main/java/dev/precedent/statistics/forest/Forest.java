package dev.precedent.statistics.forest;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Trees that tell how near a problem is to each of some cases. Many threads may share it. */
public final class Forest {
  /**
   * A larger leaf counts as this size. Only a few of its cases can be cited, and with their true
   * share it would be outvoted by any small one.
   */
  private static final int CROWD = 20;

  private final List<Feature> features;
  final List<Tree> trees;

  Forest(List<Feature> features, List<Tree> trees) {
    this.features = List.copyOf(features);
    this.trees = List.copyOf(trees);
  }

  /** The same trees, whose features have other names. */
  public Forest describedAs(List<Feature> others) {
    return new Forest(others, trees);
  }

  public List<Feature> features() {
    return features;
  }

  /**
   * Each case's proximity to a problem, from 0 to 1: the trees in which the two share a leaf, each
   * counted as 1 / (the size of the leaf), as a part of the same sum over all trees. Where the
   * problem lacks a value it goes down both sides, in the proportions of the training cases. That a
   * case lacks it too is nothing in common: there it may never have been needed, and here it is
   * just not known yet.
   *
   * @param problem the value of each feature
   * @param cases for each feature, the value of each case
   */
  public double[] proximities(double[] problem, double[][] cases) {
    double[] sums = new double[cases[0].length];
    for (int first = 0; first < sums.length; first += Long.SIZE) {
      Walk walk = new Walk(problem, cases, sums, first);
      long all = -1L >>> Math.max(0, first + Long.SIZE - sums.length);
      for (Tree tree : trees) {
        walk.down(tree, 0, all, 1);
      }
    }
    double own = trees.stream().mapToDouble(tree -> own(problem, tree, 0)).sum();
    return DoubleStream.of(sums).map(sum -> Math.min(1, sum / own)).toArray();
  }

  /** The most that any case can get from a tree. */
  private double own(double[] problem, Tree tree, int node) {
    int feature = tree.feature(node);
    if (feature == Tree.LEAF) {
      return 1.0 / Math.min(CROWD, tree.count(node));
    }
    boolean left = tree.goesLeft(node, problem[feature], features.get(feature).isCategory());
    int next = left ? node + 1 : tree.right(node);
    double most = own(problem, tree, next);
    // No leaf gives more than 1, so the other side is walked only if it can beat this one.
    double other =
        Double.isNaN(problem[feature]) ? 1 - (double) tree.count(next) / tree.count(node) : 0;
    return other <= most
        ? most
        : Math.max(most, own(problem, tree, left ? tree.right(node) : node + 1) * other);
  }

  /** One problem's way through the trees, with up to 64 cases that keep it company. */
  private final class Walk {
    private final double[] problem;
    private final CaseBits[] byFeature;
    private final double[] sums;
    private final int first;

    Walk(double[] problem, double[][] cases, double[] sums, int first) {
      this.problem = problem;
      this.sums = sums;
      this.first = first;
      byFeature = new CaseBits[cases.length];
      Arrays.setAll(
          byFeature,
          feature -> new CaseBits(cases[feature], first, features.get(feature).isCategory()));
    }

    void down(Tree tree, int from, long company, double chanceThere) {
      int node = from;
      long cases = company;
      double chance = chanceThere;
      while (cases != 0 && tree.feature(node) != Tree.LEAF) {
        int feature = tree.feature(node);
        long left = byFeature[feature].left(tree, node, cases);
        boolean goesLeft = false;
        if (Double.isNaN(problem[feature])) {
          double share = (double) tree.count(node + 1) / tree.count(node);
          down(tree, node + 1, left, chance * share);
          chance *= 1 - share;
        } else {
          goesLeft = tree.goesLeft(node, problem[feature], byFeature[feature].category);
        }
        cases = goesLeft ? left : cases & ~left;
        node = goesLeft ? node + 1 : tree.right(node);
      }
      for (long rest = cases; rest != 0; rest &= rest - 1) {
        sums[first + Long.numberOfTrailingZeros(rest)] +=
            chance / Math.min(CROWD, tree.count(node));
      }
    }
  }
}
