package dev.precedent.bench;

import dev.precedent.bench.Mixed20.Point;
import es.ucm.fdi.gaia.jcolibri.cbrcore.Attribute;
import es.ucm.fdi.gaia.jcolibri.cbrcore.CBRCase;
import es.ucm.fdi.gaia.jcolibri.cbrcore.CaseComponent;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.NNConfig;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.NNScoringMethod;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.similarity.LocalSimilarityFunction;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.similarity.global.Average;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.similarity.local.Equal;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.NNretrieval.similarity.local.Interval;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.RetrievalResult;
import es.ucm.fdi.gaia.jcolibri.method.retrieve.selection.SelectCases;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.math.distance.Distance;
import smile.neighbor.LinearSearch;

/** Other libraries' exact search. Each gives the similarities of its top ten. */
public final class Peers {
  private Peers() {}

  static Function<Point, double[]> smile(Mixed20 workload, List<Point> points) {
    double[] weights = workload.weights;
    double[][][] tables = workload.tables;
    double total = DoubleStream.of(weights).sum();
    Distance<double[]> distance =
        (a, b) -> {
          double loss = 0;
          for (int i = 0; i < Mixed20.NUMBERS; i++) {
            loss += weights[i] * Math.abs(a[i] - b[i]);
          }
          for (int i = 0; i < tables.length; i++) {
            int left = (int) a[Mixed20.NUMBERS + i];
            int right = (int) b[Mixed20.NUMBERS + i];
            // Integer arithmetic spares the peer a branch that it could not predict.
            int differs = -(left ^ right) >>> 31;
            loss +=
                weights[Mixed20.NUMBERS + i]
                    * (tables[i] == null ? differs : 1 - tables[i][left][right]);
          }
          return loss;
        };
    Function<Point, double[]> flat =
        point ->
            DoubleStream.concat(
                    DoubleStream.of(point.numbers), IntStream.of(point.codes).asDoubleStream())
                .toArray();
    LinearSearch<double[], double[]> search =
        LinearSearch.of(points.stream().map(flat).toArray(double[][]::new), distance);
    // It computes distances in a parallel stream, which a pool of one keeps on one thread.
    ForkJoinPool one = new ForkJoinPool(1);
    return query ->
        one.submit(
                () ->
                    Stream.of(search.search(flat.apply(query), Mixed20.K))
                        .mapToDouble(found -> 1 - found.distance / total)
                        .toArray())
            .join();
  }

  static Function<Point, double[]> jcolibri(Mixed20 workload, List<Point> points) {
    NNConfig config = new NNConfig();
    config.setDescriptionSimFunction(new Average());
    for (int i = 0; i < workload.weights.length; i++) {
      int category = i - Mixed20.NUMBERS;
      Attribute attribute =
          new Attribute(category < 0 ? "n" + i : "c" + category, Description.class);
      config.addMapping(
          attribute,
          category < 0
              ? new Interval(1)
              : workload.tables[category] == null
                  ? new Equal()
                  : new Lookup(workload.tables[category]));
      config.setWeight(attribute, workload.weights[i]);
    }
    List<CBRCase> cases = points.stream().map(Peers::described).toList();
    ForkJoinPool one = new ForkJoinPool(1);
    return query ->
        one.submit(
                () ->
                    SelectCases.selectTopKRR(
                            NNScoringMethod.evaluateSimilarity(cases, described(query), config),
                            Mixed20.K)
                        .stream()
                        .mapToDouble(RetrievalResult::getEval)
                        .toArray())
            .join();
  }

  private static CBRCase described(Point point) {
    Description description = new Description();
    try {
      for (int i = 0; i < point.numbers.length; i++) {
        Description.class.getField("n" + i).set(description, point.numbers[i]);
      }
      for (int i = 0; i < point.codes.length; i++) {
        Description.class.getField("c" + i).set(description, point.codes[i]);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    CBRCase described = new CBRCase();
    described.setDescription(description);
    return described;
  }

  /** The fields are public because jCOLIBRI reads private ones far more slowly. */
  @SuppressWarnings("MultiVariableDeclaration")
  public static final class Description implements CaseComponent {
    public Double n0, n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11;
    public Integer c0, c1, c2, c3, c4, c5, c6, c7;

    Description() {}

    @Override
    public Attribute getIdAttribute() {
      return new Attribute("n0", Description.class);
    }
  }

  private static final class Lookup implements LocalSimilarityFunction {
    private final double[][] table;

    Lookup(double[][] table) {
      this.table = table;
    }

    @Override
    public double compute(Object stored, Object query) {
      return table[(Integer) query][(Integer) stored];
    }

    @Override
    public boolean isApplicable(Object stored, Object query) {
      return true;
    }
  }
}
