package dev.precedent.statistics.forest;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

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
    Walk walk = new Walk(problem, cases);
    int[] members = IntStream.range(0, walk.sums.length).toArray();
    trees.forEach(tree -> walk.down(tree, 0, members, 0, members.length, 1));
    double own = trees.stream().mapToDouble(tree -> walk.own(tree, 0)).sum();
    return DoubleStream.of(walk.sums).map(sum -> Math.min(1, sum / own)).toArray();
  }

  /** One problem's way through the trees, with the cases that keep it company. */
  private final class Walk {
    private final double[] problem;
    private final double[][] cases;
    private final double[] sums;

    Walk(double[] problem, double[][] cases) {
      this.problem = problem;
      this.cases = cases;
      sums = new double[cases[0].length];
    }

    /** The most that any case can get from a tree. */
    double own(Tree tree, int node) {
      int feature = tree.feature(node);
      if (feature == Tree.LEAF) {
        return 1.0 / Math.min(CROWD, tree.count(node));
      }
      boolean left = tree.goesLeft(node, problem[feature], features.get(feature).isCategory());
      int next = left ? node + 1 : tree.right(node);
      return Double.isNaN(problem[feature])
          ? Math.max(
              own(tree, next),
              own(tree, left ? tree.right(node) : node + 1)
                  * (1 - (double) tree.count(next) / tree.count(node)))
          : own(tree, next);
    }

    void down(Tree tree, int node, int[] members, int from, int to, double chance) {
      int feature = tree.feature(node);
      if (from == to) {
        return;
      } else if (feature == Tree.LEAF) {
        double share = chance / Math.min(CROWD, tree.count(node));
        for (int i = from; i < to; i++) {
          sums[members[i]] += share;
        }
        return;
      }
      boolean category = features.get(feature).isCategory();
      double[] values = cases[feature];
      int middle = from;
      for (int i = from; i < to; i++) {
        int member = members[i];
        members[i] = members[middle];
        members[middle] = member;
        middle += tree.goesLeft(node, values[member], category) ? 1 : 0;
      }
      if (Double.isNaN(problem[feature])) {
        double left = (double) tree.count(node + 1) / tree.count(node);
        down(tree, node + 1, members, from, middle, chance * left);
        down(tree, tree.right(node), members, middle, to, chance * (1 - left));
      } else if (tree.goesLeft(node, problem[feature], category)) {
        down(tree, node + 1, members, from, middle, chance);
      } else {
        down(tree, tree.right(node), members, middle, to, chance);
      }
    }
  }
}
