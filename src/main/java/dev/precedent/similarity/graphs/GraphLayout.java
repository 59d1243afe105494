package dev.precedent.similarity.graphs;

import dev.precedent.model.Graph;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Places a graph's nodes so that their distances follow the paths between them: by classical
 * scaling, and then by stress majorization (Gansner and others 2004).
 */
public final class GraphLayout {
  private static final int ROUNDS = 60;

  /** A place in the unit square, of which a graph fills the width or the height. */
  public record Spot(double x, double y) {}

  private GraphLayout() {}

  /** Each node's place, by its id. */
  public static Map<String, Spot> of(Graph graph) {
    GraphHashes nodes = GraphHashes.of(graph);
    double[][] paths = paths(nodes);
    double[][] axes = scaled(paths);
    for (int round = 0; round < ROUNDS * paths.length && paths.length > 1; round++) {
      settle(round % paths.length, paths, axes);
    }
    double[] least = Stream.of(axes).mapToDouble(StatUtils::min).toArray();
    double size =
        Math.max(4, Math.max(StatUtils.max(axes[0]) - least[0], StatUtils.max(axes[1]) - least[1]));
    return IntStream.range(0, paths.length)
        .boxed()
        .collect(
            Collectors.toMap(
                nodes.ids::get,
                i -> new Spot((axes[0][i] - least[0]) / size, (axes[1][i] - least[1]) / size)));
  }

  /** The edges on the shortest path; nodes that none joins lie one farther than any others. */
  private static double[][] paths(GraphHashes nodes) {
    int size = nodes.labels.length;
    double[][] paths = new double[size][size];
    for (int i = 0; i < size; i++) {
      Arrays.fill(paths[i], Double.POSITIVE_INFINITY);
      for (int end : nodes.ends[i]) {
        paths[i][end] = 1;
      }
      paths[i][i] = 0;
    }
    for (int via = 0; via < size; via++) {
      for (double[] row : paths) {
        for (int j = 0; j < size; j++) {
          row[j] = Math.min(row[j], row[via] + paths[via][j]);
        }
      }
    }
    double far =
        1
            + Stream.of(paths)
                .flatMapToDouble(DoubleStream::of)
                .filter(Double::isFinite)
                .max()
                .orElseThrow();
    return Stream.of(paths)
        .map(row -> DoubleStream.of(row).map(path -> Math.min(far, path)).toArray())
        .toArray(double[][]::new);
  }

  /** The two main axes, shaken a little so that no two nodes coincide. */
  private static double[][] scaled(double[][] paths) {
    int size = paths.length;
    double[] means = Stream.of(paths).mapToDouble(row -> StatUtils.sumSq(row) / size).toArray();
    double mean = StatUtils.mean(means);
    double[][] products = new double[size][size];
    IntStream.range(0, size)
        .forEach(
            i ->
                Arrays.setAll(
                    products[i],
                    j -> (means[i] + means[j] - mean - paths[i][j] * paths[i][j]) / 2));
    EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(products));
    SplittableRandom random = new SplittableRandom(1);
    return IntStream.of(0, Math.min(1, size - 1))
        .mapToObj(
            axis ->
                DoubleStream.of(eigen.getEigenvector(axis).toArray())
                    .map(
                        x ->
                            x * Math.sqrt(Math.abs(eigen.getRealEigenvalue(axis)))
                                + random.nextDouble(0.05))
                    .toArray())
        .toArray(double[][]::new);
  }

  /** Moves one node to the weighted mean of where the others would have it. */
  private static void settle(int node, double[][] paths, double[][] axes) {
    double[] sums = new double[axes.length];
    double total = 0;
    for (int other = 0; other < paths.length; other++) {
      if (other != node) {
        double path = paths[node][other];
        double apart =
            Math.max(
                1e-9, Math.hypot(axes[0][node] - axes[0][other], axes[1][node] - axes[1][other]));
        total += 1 / (path * path);
        for (int axis = 0; axis < axes.length; axis++) {
          sums[axis] +=
              (axes[axis][other] + path * (axes[axis][node] - axes[axis][other]) / apart)
                  / (path * path);
        }
      }
    }
    for (int axis = 0; axis < axes.length; axis++) {
      axes[axis][node] = sums[axis] / total;
    }
  }
}
