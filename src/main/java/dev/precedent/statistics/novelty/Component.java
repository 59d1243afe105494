package dev.precedent.statistics.novelty;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;

/**
 * One component: a normal distribution of the numbers, and each category on its own. Threads may
 * share it.
 */
final class Component {
  /** As if so many more cases had shown the numbers to be unrelated. */
  private static final double SHRINKAGE = 10;

  /** The least variance, as a part of that over all cases. */
  private static final double FLOOR = 0.001;

  final Tally tally;

  private final double[][] covariance;
  private final double[][] costs;
  private final double[] entropies;
  private volatile @Nullable Marginal latest;

  /** The distribution of just some of the numbers. */
  private static final class Marginal {
    final int[] known;
    final double[][] root;

    Marginal(int[] known, double[][] root) {
      this.known = known;
      this.root = root;
    }
  }

  /**
   * Minus the log of the density of what a point gives, and what that is on average for its own
   * cases.
   */
  record Surprise(double actual, double expected) {}

  Component(Tally tally) {
    this.tally = tally;
    int size = tally.sums().length;
    covariance = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        double scatter = tally.scatter(i, j);
        covariance[i][j] =
            i != j
                ? scatter / (tally.count() + SHRINKAGE + 1)
                : (scatter * (1 + SHRINKAGE / tally.count()) + 1) / (tally.count() + SHRINKAGE + 1)
                    + FLOOR;
      }
    }
    costs =
        IntStream.range(0, tally.levels().length)
            .mapToObj(
                i ->
                    DoubleStream.of(tally.chances(i))
                        .map(chance -> -StrictMath.log(chance))
                        .toArray())
            .toArray(double[][]::new);
    entropies =
        Stream.of(costs)
            .mapToDouble(
                each -> DoubleStream.of(each).map(cost -> cost * StrictMath.exp(-cost)).sum())
            .toArray();
  }

  Surprise surprise(Space.Point point, int[] known) {
    double[][] root = marginal(known).root;
    double[] solved = new double[known.length];
    double actual = 0;
    double expected = 0;
    double volume = 0;
    for (int i = 0; i < known.length; i++) {
      double rest = point.numbers()[known[i]] - tally.mean(known[i]);
      for (int j = 0; j < i; j++) {
        rest -= root[i][j] * solved[j];
      }
      solved[i] = rest / root[i][i];
      actual += solved[i] * solved[i] / 2;
      expected += 0.5;
      volume += FastMath.log(root[i][i]);
    }
    for (int i = 0; i < costs.length; i++) {
      if (point.levels()[i] >= 0) {
        actual += costs[i][point.levels()[i]];
        expected += entropies[i];
      }
    }
    return new Surprise(actual + volume, expected + volume);
  }

  /**
   * For each attribute on its own, how much more surprising a point's value is than is usual; NaN
   * if unknown.
   */
  double[] excesses(Space.Point point) {
    return DoubleStream.concat(
            IntStream.range(0, covariance.length)
                .mapToDouble(
                    i ->
                        (FastMath.pow(point.numbers()[i] - tally.mean(i), 2) / covariance[i][i] - 1)
                            / 2),
            IntStream.range(0, costs.length)
                .mapToDouble(
                    i ->
                        point.levels()[i] < 0
                            ? Double.NaN
                            : costs[i][point.levels()[i]] - entropies[i]))
        .toArray();
  }

  private Marginal marginal(int[] known) {
    Marginal found = latest;
    if (found == null || !Arrays.equals(found.known, known)) {
      found =
          new Marginal(
              known,
              known.length == 0
                  ? new double[0][]
                  : new CholeskyDecomposition(
                          MatrixUtils.createRealMatrix(covariance).getSubMatrix(known, known))
                      .getL()
                      .getData());
      latest = found;
    }
    return found;
  }
}
