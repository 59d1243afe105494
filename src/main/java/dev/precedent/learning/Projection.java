package dev.precedent.learning;

import dev.precedent.knowledge.learned.ProjectionAxis;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Learns a linear transformation: the directions along which the classes lie farthest apart, beside
 * their own spread (Fisher's discriminants, with that spread shrunk toward its diagonal).
 */
final class Projection {
  private static final int MOST_AXES = 6;
  private static final int MOST_INPUTS = 150;

  /** The part of the best axis's separation that another needs. */
  private static final double WORTH = 0.05;

  /**
   * One number for each case, with mean 0 and variance 1: an ordered value, or 1 for one of a
   * category.
   */
  private record Input(
      Attribute attribute, String value, double low, double high, NumberSpread spread) {}

  private final List<Input> inputs = new ArrayList<>();
  private final List<double[]> columns = new ArrayList<>();

  private Projection() {}

  /** The axes, as virtual attributes by name. The features come the most important first. */
  static Map<String, Tuning.Tuned> axes(Examples examples, List<Feature> features) {
    Vocabulary vocabulary = examples.domain.vocabulary();
    List<Values> problems = examples.problems(vocabulary);
    Projection projection = new Projection();
    for (Feature feature : features) {
      if (vocabulary.find(feature.name()).isPresent() && projection.inputs.size() < MOST_INPUTS) {
        projection.add(feature, problems);
      }
    }
    Map<String, Tuning.Tuned> axes = new LinkedHashMap<>();
    if (projection.inputs.stream().map(Input::attribute).distinct().count() > 1) {
      for (RealVector direction : projection.directions(examples.strata())) {
        ProjectionAxis axis =
            new ProjectionAxis(projection.terms(direction, problems.size()), vocabulary);
        NumberSpread spread =
            new NumberSpread(
                problems.stream()
                    .mapToDouble(
                        each ->
                            axis.evaluate(each::get) instanceof Value.Real real
                                ? real.value()
                                : Double.NaN)
                    .toArray());
        if (spread.varies()) {
          axes.put(
              DerivedAttributes.unused("axis" + (axes.size() + 1), vocabulary),
              new Tuning.Tuned(null, null, null, axis.terms(), spread.range()));
        }
      }
    }
    return axes;
  }

  private void add(Feature feature, List<Values> problems) {
    Attribute attribute = feature.attribute();
    double[] values =
        problems.stream().mapToDouble(each -> feature.read(each.get(feature.name()))).toArray();
    NumberSpread spread = new NumberSpread(values);
    if (!spread.varies()) {
      return;
    } else if (attribute.type() instanceof Type.Ordered) {
      // Far outliers would otherwise decide the slope.
      double reach =
          Math.max(
              4 * spread.typical(),
              Math.max(
                  spread.quantile(0.99) - spread.quantile(0.5),
                  spread.quantile(0.5) - spread.quantile(0.01)));
      double low = Numbers.significant(spread.quantile(0.5) - reach, 9);
      double high = Numbers.significant(spread.quantile(0.5) + reach, 9);
      add(
          attribute,
          "",
          low,
          high,
          DoubleStream.of(values).map(x -> Math.max(low, Math.min(high, x))).toArray());
      return;
    }
    Map<String, Integer> codes =
        feature.isCategory() ? feature.codes() : Map.of(new Value.Flag(true).toString(), 1);
    if (!attribute.type().takesAnyText()) {
      codes.forEach(
          (value, code) ->
              add(
                  attribute,
                  value,
                  0,
                  1,
                  DoubleStream.of(values)
                      .map(x -> Double.isNaN(x) ? x : x == code ? 1 : 0)
                      .toArray()));
    }
  }

  private void add(Attribute attribute, String value, double low, double high, double[] values) {
    NumberSpread spread = new NumberSpread(values);
    if (spread.varies()) {
      inputs.add(new Input(attribute, value, low, high, spread));
      columns.add(
          DoubleStream.of(values)
              .map(x -> Double.isNaN(x) ? 0 : (x - spread.mean) / spread.deviation)
              .toArray());
    }
  }

  private List<RealVector> directions(int[] strata) {
    int size = columns.size();
    int classes = IntStream.of(strata).max().orElseThrow() + 1;
    int[] counts = new int[classes];
    IntStream.of(strata).forEach(label -> counts[label]++);
    double[][] means = new double[size][classes];
    for (int a = 0; a < size; a++) {
      for (int row = 0; row < strata.length; row++) {
        means[a][strata[row]] += columns.get(a)[row] / counts[strata[row]];
      }
    }
    double shrink = Math.min(0.9, 0.01 + 2.0 * size / strata.length);
    RealMatrix inside = MatrixUtils.createRealMatrix(size, size);
    RealMatrix between = MatrixUtils.createRealMatrix(size, size);
    for (int a = 0; a < size; a++) {
      for (int b = 0; b < size; b++) {
        double apart = 0;
        for (int label = 0; label < classes; label++) {
          apart += means[a][label] * means[b][label] * counts[label] / strata.length;
        }
        double all =
            new ArrayRealVector(columns.get(a), false)
                    .dotProduct(new ArrayRealVector(columns.get(b), false))
                / strata.length;
        between.setEntry(a, b, apart);
        inside.setEntry(a, b, a == b ? all - apart + 0.01 : (1 - shrink) * (all - apart));
      }
    }
    RealMatrix whiten = MatrixUtils.inverse(new CholeskyDecomposition(symmetric(inside)).getL());
    EigenDecomposition eigen =
        new EigenDecomposition(symmetric(whiten.multiply(between).multiply(whiten.transpose())));
    return IntStream.range(0, Math.min(MOST_AXES, Math.min(size, classes - 1)))
        .filter(i -> eigen.getRealEigenvalue(i) > WORTH * eigen.getRealEigenvalue(0))
        .mapToObj(i -> whiten.transpose().operate(eigen.getEigenvector(i)))
        .toList();
  }

  private static RealMatrix symmetric(RealMatrix matrix) {
    return matrix.add(matrix.transpose()).scalarMultiply(0.5);
  }

  private Map<String, ProjectionAxis.Term> terms(RealVector direction, int cases) {
    Map<Attribute, List<Integer>> places =
        IntStream.range(0, inputs.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> inputs.get(i).attribute, LinkedHashMap::new, Collectors.toList()));
    Map<String, ProjectionAxis.Term> terms = new LinkedHashMap<>();
    places.forEach(
        (attribute, own) -> {
          double[] given = new double[cases];
          own.forEach(
              i ->
                  Arrays.setAll(
                      given, row -> given[row] + direction.getEntry(i) * columns.get(i)[row]));
          double size = Numbers.significant(new NumberSpread(given).deviation, 2);
          IntToDoubleFunction slope = i -> direction.getEntry(i) / inputs.get(i).spread.deviation;
          Input first = inputs.get(own.get(0));
          if (attribute.type() instanceof Type.Ordered) {
            double mean = Numbers.significant(first.spread.mean, 9);
            terms.put(
                attribute.name(),
                new ProjectionAxis.Term(
                    size,
                    Numbers.significant(slope.applyAsDouble(own.get(0)), 3),
                    mean,
                    first.low,
                    first.high,
                    null));
            return;
          }
          double typical =
              own.stream()
                  .mapToDouble(i -> slope.applyAsDouble(i) * inputs.get(i).spread.mean)
                  .sum();
          Map<String, Double> scores = new TreeMap<>();
          if (attribute.type() instanceof Type.Bool) {
            scores.put(new Value.Flag(false).toString(), Numbers.significant(-typical, 3));
          }
          own.forEach(
              i ->
                  scores.put(
                      inputs.get(i).value,
                      Numbers.significant(slope.applyAsDouble(i) - typical, 3)));
          terms.put(attribute.name(), new ProjectionAxis.Term(size, 0, 0, 0, 0, scores));
        });
    return terms;
  }
}
