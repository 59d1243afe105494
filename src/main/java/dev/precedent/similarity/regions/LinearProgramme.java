package dev.precedent.similarity.regions;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;
import org.ojalgo.optimisation.convex.ConvexSolver;
import org.ojalgo.optimisation.integer.IntegerStrategy;
import org.ojalgo.optimisation.linear.LinearSolver;
import org.ojalgo.structure.Access1D;
import org.ojalgo.type.context.NumberContext;

/**
 * Linear limits on columns that each lie between two ends, solved by ojAlgo. The solver sees every
 * column run from 0 to 1, and no factor above 1, whatever the attributes' units.
 */
final class LinearProgramme {
  /**
   * What it costs to break a row. With that way out, the solver never has to call one infeasible.
   */
  private static final double PENALTY = 1e4;

  private static final int ITERATIONS = 2_000;
  private static final int PASSES = 5;

  /** With less, the quadratic solver loses digits. */
  private static final double CLING = 1e-4;

  /** Making them takes as long as a small programme, and these solvers only read them. */
  private static final Optimisation.Options SHARED = options();

  private final double[] low;
  private final double[] high;

  /** The columns that can move, and that the solver sees. */
  private final int[] free;

  private final List<Row> rows = new ArrayList<>();
  private boolean impossible;

  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  private record Row(double[] factors, double limit, int owner) {}

  /**
   * The solver's point, and what its multipliers prove whether or not that point is right.
   *
   * @param bound no point within the rows gains more; minus infinity if there is none
   * @param prices for each column, what its rows cost the bound
   * @param slopes for each column, what the bound loses for each unit away from its better end
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Solution(double[] values, double bound, double[] prices, double[] slopes) {}

  LinearProgramme(double[] low, double[] high, IntPredicate used) {
    this.low = low;
    this.high = high;
    free =
        IntStream.range(0, low.length)
            .filter(used)
            .filter(i -> high[i] > low[i] && Double.isFinite(high[i] - low[i]))
            .toArray();
  }

  /**
   * Demands that a form is at most 0. It has a factor for each column, and then a constant. Any
   * other column takes the end that suits the row, so the result is never too narrow.
   */
  void limit(double[] form, int owner) {
    double least = form[low.length];
    double size = Math.abs(least);
    for (int column = 0; column < low.length; column++) {
      double term = form[column] == 0 ? 0 : form[column] * (form[column] > 0 ? low : high)[column];
      least += term;
      size += Math.abs(term);
    }
    double[] factors = new double[free.length + 1];
    double largest = 0;
    double limit = -least;
    double most = least;
    for (int i = 0; i < free.length; i++) {
      factors[i] = form[free[i]] * (high[free[i]] - low[free[i]]);
      largest = Math.max(largest, Math.abs(factors[i]));
      limit += Math.min(0, factors[i]);
      most += Math.abs(factors[i]);
    }
    impossible |= least > 1e-9 * size;
    if (Double.isFinite(most) && most > 1e-13 * size && largest > 1e-13 * size) {
      for (int i = 0; i < free.length; i++) {
        factors[i] /= largest;
      }
      factors[free.length] = -1;
      rows.add(new Row(factors, (limit + Math.max(0, least)) / largest, owner));
    }
  }

  /** The point with the highest sum of some gains, one for each column. */
  Solution maximise(double[] wanted) {
    double[] gains = new double[free.length + 1];
    Arrays.setAll(
        gains, i -> i < free.length ? wanted[free[i]] * (high[free[i]] - low[free[i]]) : 0);
    double scale = DoubleStream.of(gains).map(Math::abs).max().orElseThrow();
    Arrays.setAll(gains, i -> scale > 0 ? gains[i] / scale : 0);
    double[] units = new double[free.length];
    Arrays.setAll(units, i -> gains[i] > 0 ? 1 : 0);
    double[] multipliers = new double[rows.size()];
    if (!rows.isEmpty() && !impossible) {
      gains[free.length] = -PENALTY;
      LinearSolver.Builder builder =
          LinearSolver.newBuilder(DoubleStream.of(gains).map(gain -> -gain).toArray());
      rows.forEach(row -> builder.inequality(row.limit, row.factors));
      Optimisation.Result result =
          builder
              .lower(0.0)
              .upper(1.0)
              .range(free.length, 0, free.length + 1)
              .build(SHARED)
              .solve();
      Arrays.setAll(units, i -> unit(result, i));
      result
          .getDualSolution()
          .filter(any -> result.getState().isFeasible())
          .map(Supplier::get)
          .ifPresent(
              duals ->
                  Arrays.setAll(
                      multipliers,
                      i ->
                          Double.isFinite(duals.doubleValue(i))
                              ? Math.abs(duals.doubleValue(i))
                              : 0));
    }
    return proven(wanted, scale, values(units), multipliers);
  }

  /** Any multipliers from 0 up give a true bound (Neumaier and Shcherbina 2004). */
  private Solution proven(double[] wanted, double scale, double[] values, double[] multipliers) {
    double[] prices = new double[low.length];
    double[] pull = new double[free.length];
    double paid = 0;
    for (int r = 0; r < multipliers.length; r++) {
      Row row = rows.get(r);
      prices[row.owner] += multipliers[r] * scale;
      paid += multipliers[r] * row.limit;
      for (int i = 0; i < pull.length; i++) {
        pull[i] += multipliers[r] * row.factors[i];
      }
    }
    double[] slopes = wanted.clone();
    double bound = paid * scale;
    double room = paid;
    for (int i = 0; i < pull.length; i++) {
      double width = high[free[i]] - low[free[i]];
      slopes[free[i]] -= pull[i] * scale / width;
      bound += Math.max(0, slopes[free[i]] * width);
      room += Math.max(0, -pull[i]);
    }
    for (int column = 0; column < low.length; column++) {
      boolean moves = Arrays.binarySearch(free, column) >= 0;
      bound +=
          wanted[column] == 0
              ? 0
              : wanted[column] * (moves || wanted[column] < 0 ? low : high)[column];
    }
    return new Solution(
        values,
        impossible || room < -1e-10 * DoubleStream.of(multipliers).sum()
            ? Double.NEGATIVE_INFINITY
            : bound,
        prices,
        slopes);
  }

  /** The point with a column at its highest among those where some forms are whole numbers. */
  Optional<double[]> pushWhole(int column, List<double[]> forms) {
    ExpressionsBasedModel model = new ExpressionsBasedModel(options());
    // One thread, so that a tie always ends the same way; and no cuts, where its known faults lie.
    model.options.integer(
        IntegerStrategy.newConfigurable()
            .withParallelism(() -> 1)
            .withGapTolerance(NumberContext.of(10, 10))
            .withGMICutConfiguration(
                new IntegerStrategy.GMICutConfiguration()
                    .withFractionality(0.5)
                    .withViolation(BigDecimal.ZERO)));
    List<Variable> units =
        IntStream.of(free)
            .mapToObj(each -> model.addVariable().lower(0).upper(1).weight(each == column ? 1 : 0))
            .toList();
    for (Row row : rows) {
      var sum = model.addExpression().upper(row.limit);
      IntStream.range(0, free.length)
          .filter(i -> row.factors[i] != 0)
          .forEach(i -> sum.set(units.get(i), row.factors[i]));
    }
    for (double[] form : forms) {
      double start =
          form[low.length]
              + IntStream.range(0, low.length)
                  .filter(i -> form[i] != 0)
                  .mapToDouble(i -> form[i] * low[i])
                  .sum();
      double[] factors =
          IntStream.of(free).mapToDouble(i -> form[i] * (high[i] - low[i])).toArray();
      if (IntStream.range(0, low.length)
          .anyMatch(i -> form[i] != 0 && Double.isInfinite(high[i] - low[i]))) {
        return Optional.empty();
      }
      var sum =
          model
              .addExpression()
              .level(-start)
              .set(
                  model
                      .addVariable()
                      .integer(true)
                      .lower(Math.floor(start + DoubleStream.of(factors).filter(f -> f < 0).sum()))
                      .upper(Math.ceil(start + DoubleStream.of(factors).filter(f -> f > 0).sum())),
                  -1);
      IntStream.range(0, free.length)
          .filter(i -> factors[i] != 0)
          .forEach(i -> sum.set(units.get(i), factors[i]));
    }
    Optimisation.Result result = model.maximise();
    return result.getState().isOptimal() ? Optional.of(values(result)) : Optional.empty();
  }

  /**
   * The point with the least weighted sum of squared distances from some centres. Columns without a
   * weight cling a little to a start, as the solver needs; each further pass takes most of that
   * pull out.
   */
  Optional<double[]> nearest(double[] weights, double[] centres, double[] start) {
    double[] units =
        IntStream.of(free).mapToDouble(i -> (start[i] - low[i]) / (high[i] - low[i])).toArray();
    double largest =
        IntStream.of(free)
            .mapToDouble(i -> weights[i] * Math.pow(high[i] - low[i], 2))
            .max()
            .orElse(0);
    double moved = 1;
    for (int pass = 0; pass < PASSES && largest > 0 && moved > 1e-10; pass++) {
      ConvexSolver.Builder builder = ConvexSolver.newBuilder(free.length);
      for (int i = 0; i < free.length; i++) {
        double width = high[free[i]] - low[free[i]];
        double weight = weights[free[i]] / largest;
        builder.objective(i, i, weight > 0 ? weight * width * width : CLING);
        builder.objective(
            i, weight > 0 ? weight * width * (centres[free[i]] - low[free[i]]) : CLING * units[i]);
        builder.inequality(1).set(i, 1);
        builder.inequality(0).set(i, -1);
      }
      rows.forEach(row -> builder.inequality(row.limit, Arrays.copyOf(row.factors, free.length)));
      Optimisation.Result result = builder.build(SHARED).solve();
      if (!result.getState().isFeasible()) {
        return Optional.empty();
      }
      moved =
          IntStream.range(0, free.length)
              .filter(i -> weights[free[i]] > 0)
              .mapToDouble(i -> Math.abs(units[i] - unit(result, i)))
              .max()
              .orElse(0);
      Arrays.setAll(units, i -> unit(result, i));
      if (IntStream.of(free).allMatch(column -> weights[column] > 0)) {
        break;
      }
    }
    return Optional.of(values(units));
  }

  private double[] values(Access1D<?> result) {
    return values(IntStream.range(0, free.length).mapToDouble(i -> unit(result, i)).toArray());
  }

  private double[] values(double[] units) {
    double[] values = new double[low.length];
    Arrays.setAll(values, i -> Double.isFinite(low[i]) ? low[i] : Math.min(0, high[i]));
    for (int i = 0; i < free.length; i++) {
      values[free[i]] =
          units[i] == 1 ? high[free[i]] : low[free[i]] + units[i] * (high[free[i]] - low[free[i]]);
    }
    return values;
  }

  private static double unit(Access1D<?> result, int i) {
    double unit = i < result.size() ? result.doubleValue(i) : 0;
    return unit > 0 ? Math.min(1, unit) : 0;
  }

  private static Optimisation.Options options() {
    Optimisation.Options options = new Optimisation.Options();
    options.sparse = false;
    options.iterations_abort = ITERATIONS;
    return options;
  }
}
