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

  /** A figure for each class, and 0 between two uses. */
  private final double[] byClass;

  /**
   * The classes that some rows of the bag have, in order, with the share of each; and their mean of
   * each number.
   */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  private record Means(int[] classes, double[] shares, double[] numbers) {}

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
    int[] inside = new int[rows.length];
    int taken = 0;
    int left = 0;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      int in = drawn[targets.families()[row]] ? 1 : 0;
      inside[taken] = row;
      rows[left] = row;
      taken += in;
      left += 1 - in;
    }
    bag = Arrays.copyOf(inside, Math.min(taken, ForestSettings.MAX_ROWS));
    others = Arrays.copyOf(rows, left);
    int size = bag.length;
    features = IntStream.range(0, columns.size()).toArray();
    search = new CutSearch(targets, bag, growth.leaf());
    gains = new double[columns.size()];
    guesses = new float[1 + targets.numbers().length][rows.length];
    Stream.of(guesses).forEach(each -> Arrays.fill(each, Float.NaN));
    byClass = new double[targets.classes()];
    grow(
        0, size, 0, others.length, 0, means(0, size, IntStream.range(0, byClass.length).toArray()));
  }

  private void grow(int from, int to, int otherFrom, int otherTo, int depth, Means means) {
    // A tree of many rows stops early, which bounds the size of its file.
    int smallest = Math.max(2 * growth.leaf(), bag.length / 800);
    CutSearch.Cut cut = to - from >= smallest && depth < Tree.MAX_DEPTH ? choose(from, to) : null;
    int count = to - from + otherTo - otherFrom;
    if (cut == null) {
      tree.add(Tree.LEAF, 0, false, count);
      spread(means);
      for (int i = otherFrom; i < otherTo; i++) {
        guesses[0][others[i]] = (float) byClass[targets.labels()[others[i]]];
        for (int n = 1; n < guesses.length; n++) {
          guesses[n][others[i]] = (float) means.numbers[n - 1];
        }
      }
      clear(means.classes);
      return;
    }
    int node = tree.add(cut.feature(), cut.value(), cut.unknownLeft(), count);
    int middle = part(bag, from, to, cut);
    int otherMiddle = part(others, otherFrom, otherTo, cut);
    Means left = means(from, middle, means.classes);
    Means right = means(middle, to, means.classes);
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
    for (int i = 0; i < features.length && (tried < growth.tries() || !search.hasFound()); i++) {
      swap(features, i, random.nextInt(i, features.length));
      tried += search.consider(features[i], columns.get(features[i]), random) ? 1 : 0;
    }
    return search.best();
  }

  /** Those of some rows of the bag, which have no classes but the given ones. */
  private Means means(int from, int to, int[] possible) {
    double each = 1.0 / (to - from);
    for (int i = from; i < to; i++) {
      byClass[targets.labels()[bag[i]]] += each;
    }
    int[] classes = new int[possible.length];
    double[] shares = new double[possible.length];
    int count = 0;
    for (int label : possible) {
      classes[count] = label;
      shares[count] = byClass[label];
      count += byClass[label] > 0 ? 1 : 0;
    }
    clear(possible);
    double[] numbers = new double[targets.numbers().length];
    for (int n = 0; n < numbers.length; n++) {
      for (int i = from; i < to; i++) {
        numbers[n] += each * targets.numbers()[n][bag[i]];
      }
    }
    return new Means(Arrays.copyOf(classes, count), shares, numbers);
  }

  private void spread(Means means) {
    for (int i = 0; i < means.classes.length; i++) {
      byClass[means.classes[i]] = means.shares[i];
    }
  }

  private void clear(int[] classes) {
    for (int label : classes) {
      byClass[label] = 0;
    }
  }

  /** The sum of (child - parent) (target - parent) over rows left out (Li and others 2019). */
  private double gain(int from, int to, Means parent, Means child) {
    double gain = 0;
    spread(child);
    for (int i = 0; i < parent.classes.length; i++) {
      byClass[parent.classes[i]] -= parent.shares[i];
      gain -= (to - from) * byClass[parent.classes[i]] * parent.shares[i];
    }
    for (int n = 0; n < parent.numbers.length; n++) {
      gain -= (to - from) * (child.numbers[n] - parent.numbers[n]) * parent.numbers[n];
    }
    for (int i = from; i < to; i++) {
      gain += byClass[targets.labels()[others[i]]];
      for (int n = 0; n < parent.numbers.length; n++) {
        gain += (child.numbers[n] - parent.numbers[n]) * targets.numbers()[n][others[i]];
      }
    }
    clear(parent.classes);
    return gain;
  }

  /** Moves the rows that go left to the front, and tells where the others begin. */
  private int part(int[] rows, int from, int to, CutSearch.Cut cut) {
    Binned column = columns.get(cut.feature());
    int middle = from;
    for (int i = from; i < to; i++) {
      int left = cut.side(column, rows[i]);
      swap(rows, i, middle);
      middle += left;
    }
    return middle;
  }

  private static void swap(int[] array, int a, int b) {
    int kept = array[a];
    array[a] = array[b];
    array[b] = kept;
  }
}
