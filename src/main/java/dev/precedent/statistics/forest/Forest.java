package dev.precedent.statistics.forest;

import java.util.Arrays;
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
  private final boolean[] categories;

  Forest(List<Feature> features, List<Tree> trees) {
    this.features = List.copyOf(features);
    this.trees = List.copyOf(trees);
    categories = new boolean[features.size()];
    IntStream.range(0, categories.length)
        .forEach(i -> categories[i] = features.get(i).isCategory());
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
    double[] most = new double[trees.size()];
    for (int i = 0; i < most.length; i++) {
      walk.down(trees.get(i), 0, 0, 1);
      most[i] = own(problem, trees.get(i), 0);
    }
    double own = DoubleStream.of(most).sum();
    Arrays.setAll(walk.sums, i -> Math.min(1, walk.sums[i] / own));
    return walk.sums;
  }

  /** The most that any case can get from a tree. */
  private double own(double[] problem, Tree tree, int node) {
    int feature = tree.feature(node);
    if (feature == Tree.LEAF) {
      return 1.0 / Math.min(CROWD, tree.count(node));
    }
    boolean left = tree.goesLeft(node, problem[feature], categories[feature]);
    int next = left ? node + 1 : tree.right(node);
    double most = own(problem, tree, next);
    // No leaf gives more than 1, so the other side is walked only if it can beat this one.
    double other =
        Double.isNaN(problem[feature]) ? 1 - (double) tree.count(next) / tree.count(node) : 0;
    return other <= most
        ? most
        : Math.max(most, own(problem, tree, left ? tree.right(node) : node + 1) * other);
  }

  /** One problem's way through the trees, with the cases that keep it company. */
  private final class Walk {
    final double[] sums;
    private final double[] problem;
    private final CaseBits[] byFeature;

    /** The company at each depth, as {@link CaseBits#follow} writes it, in so many longs each. */
    private final long[] company;

    private final int stride;

    Walk(double[] problem, double[][] cases) {
      this.problem = problem;
      sums = new double[cases[0].length];
      byFeature = new CaseBits[cases.length];
      Arrays.setAll(byFeature, feature -> new CaseBits(cases[feature], categories[feature]));
      stride = CaseBits.words(sums.length);
      company = new long[stride * (Tree.MAX_DEPTH + 1)];
      for (int i = 0; i < stride; i++) {
        company[i] = -1L >>> Math.max(0, (i + 1) * Long.SIZE - sums.length);
      }
    }

    void down(Tree tree, int from, int depthThere, double chanceThere) {
      int node = from;
      int depth = depthThere;
      double chance = chanceThere;
      for (int feature = tree.feature(node); feature != Tree.LEAF; feature = tree.feature(node)) {
        boolean left = false;
        if (Double.isNaN(problem[feature])) {
          double share = (double) tree.count(node + 1) / tree.count(node);
          if (byFeature[feature].follow(tree, node, true, company, depth * stride)) {
            down(tree, node + 1, depth + 1, chance * share);
          }
          chance *= 1 - share;
        } else {
          left = tree.goesLeft(node, problem[feature], categories[feature]);
        }
        if (!byFeature[feature].follow(tree, node, left, company, depth++ * stride)) {
          return;
        }
        node = left ? node + 1 : tree.right(node);
      }
      credit(depth, chance / Math.min(CROWD, tree.count(node)));
    }

    private void credit(int depth, double share) {
      for (int word = 0; word < stride; word++) {
        for (long rest = company[depth * stride + word]; rest != 0; rest &= rest - 1) {
          sums[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] += share;
        }
      }
    }
  }
}
