package dev.precedent.statistics.forest;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Grows one tree on a random part of the rows, each with its family, and tries it on the others.
 */
final class TreeGrower {
  /** The part of the rows that a tree is grown on, as in a bootstrap sample. */
  private static final double BAG = 0.632;

  final Tree tree = new Tree();

  /** By feature: how far its cuts moved the other rows toward their targets. It is 0 for noise. */
  final double[] gains;

  /**
   * For each row that was left out: the share of its own class in its leaf, then the leaf's mean of
   * each number. NaN for the other rows.
   */
  final float[][] guesses;

  private final List<Binned> columns;
  private final Targets targets;
  private final ForestSettings growth;
  private final SplittableRandom random;
  private final int[] bag;
  private final int[] others;
  private final int[] features;
  private final CutSearch search;

  TreeGrower(
      List<Binned> columns,
      Targets targets,
      int[] familySizes,
      ForestSettings growth,
      SplittableRandom random) {
    this.columns = columns;
    this.targets = targets;
    this.growth = growth;
    this.random = random;
    int[] rows = IntStream.range(0, targets.size()).toArray();
    int wanted = Math.min(growth.rows(), (int) Math.ceil(BAG * rows.length));
    boolean[] drawn = new boolean[familySizes.length];
    int filled = 0;
    for (int i = 0; i < wanted; i++) {
      swap(rows, i, random.nextInt(i, rows.length));
      int family = targets.families()[rows[i]];
      if (filled < wanted && !drawn[family]) {
        drawn[family] = true;
        filled += familySizes[family];
      }
    }
    bag =
        IntStream.of(rows)
            .filter(row -> drawn[targets.families()[row]])
            .limit(ForestSettings.MAX_ROWS)
            .toArray();
    others = IntStream.of(rows).filter(row -> !drawn[targets.families()[row]]).toArray();
    int size = bag.length;
    features = IntStream.range(0, columns.size()).toArray();
    search = new CutSearch(targets, bag, growth.leaf());
    gains = new double[columns.size()];
    guesses = new float[1 + targets.numbers().length][rows.length];
    Stream.of(guesses).forEach(each -> Arrays.fill(each, Float.NaN));
    grow(0, size, 0, others.length, 0, means(0, size));
  }

  private void grow(int from, int to, int otherFrom, int otherTo, int depth, double[] means) {
    // A tree of many rows stops early, which bounds the size of its file.
    int smallest = Math.max(2 * growth.leaf(), bag.length / 800);
    CutSearch.Cut cut = to - from >= smallest && depth < Tree.MAX_DEPTH ? choose(from, to) : null;
    int count = to - from + otherTo - otherFrom;
    if (cut == null) {
      tree.add(Tree.LEAF, 0, false, count);
      for (int i = otherFrom; i < otherTo; i++) {
        guesses[0][others[i]] = (float) means[targets.labels()[others[i]]];
        for (int n = 1; n < guesses.length; n++) {
          guesses[n][others[i]] = (float) means[targets.classes() + n - 1];
        }
      }
      return;
    }
    int node = tree.add(cut.feature(), cut.value(), cut.unknownLeft(), count);
    int middle = part(bag, from, to, cut);
    int otherMiddle = part(others, otherFrom, otherTo, cut);
    double[] left = means(from, middle);
    double[] right = means(middle, to);
    gains[cut.feature()] +=
        gain(otherFrom, otherMiddle, means, left) + gain(otherMiddle, otherTo, means, right);
    grow(from, middle, otherFrom, otherMiddle, depth + 1, left);
    tree.turnRight(node);
    grow(middle, to, otherMiddle, otherTo, depth + 1, right);
  }

  private CutSearch.@Nullable Cut choose(int from, int to) {
    if (!search.begin(from, to)) {
      return null;
    }
    int tried = 0;
    for (int i = 0; i < features.length && (tried < growth.tries() || search.best() == null); i++) {
      swap(features, i, random.nextInt(i, features.length));
      tried += search.consider(features[i], columns.get(features[i]), random) ? 1 : 0;
    }
    return search.best();
  }

  /** The share of each class, and then the mean of each number, in some rows of the bag. */
  private double[] means(int from, int to) {
    double[] means = new double[targets.classes() + targets.numbers().length];
    double each = 1.0 / (to - from);
    for (int i = from; i < to; i++) {
      means[targets.labels()[bag[i]]] += each;
      for (int n = 0; n < targets.numbers().length; n++) {
        means[targets.classes() + n] += each * targets.numbers()[n][bag[i]];
      }
    }
    return means;
  }

  /** The sum of (child - parent) (target - parent) over rows left out (Li and others 2019). */
  private double gain(int from, int to, double[] parent, double[] child) {
    double gain = 0;
    for (int i = 0; i < parent.length; i++) {
      gain -= (to - from) * (child[i] - parent[i]) * parent[i];
    }
    for (int i = from; i < to; i++) {
      int label = targets.labels()[others[i]];
      gain += child[label] - parent[label];
      for (int n = 0; n < targets.numbers().length; n++) {
        int at = targets.classes() + n;
        gain += (child[at] - parent[at]) * targets.numbers()[n][others[i]];
      }
    }
    return gain;
  }

  /** Moves the rows that go left to the front, and tells where the others begin. */
  private int part(int[] rows, int from, int to, CutSearch.Cut cut) {
    Binned column = columns.get(cut.feature());
    int middle = from;
    for (int i = from; i < to; i++) {
      boolean left = cut.goesLeft(column, rows[i]);
      swap(rows, i, middle);
      middle += left ? 1 : 0;
    }
    return middle;
  }

  private static void swap(int[] array, int a, int b) {
    int kept = array[a];
    array[a] = array[b];
    array[b] = kept;
  }
}
