package dev.precedent.similarity.regions;

import dev.precedent.expression.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A linear programme that holds every point of a shape within a box, and overrates none. Its
 * columns are the variables, then each term's score, and last the similarity. Where the constraints
 * and the measures are linear, it is exact.
 */
final class Relaxation {
  private static final double SLACK = 1e-10;

  private final Shape shape;
  private final Objective objective;
  private final Box box;
  private final LinearProgramme programme;
  private final int total;

  /** The variables that limit anything in this box. */
  final BitSet live;

  Relaxation(Shape shape, Objective objective, Box box, List<Condition> open) {
    this.shape = shape;
    this.objective = objective;
    this.box = box;
    total = shape.size() + objective.terms.size();
    live = live(open);
    double[] low = Arrays.copyOf(box.low, total + 1);
    double[] high = Arrays.copyOf(box.high, total + 1);
    double[] best = objective.each(term -> term.best(box));
    System.arraycopy(best, 0, high, shape.size(), best.length);
    high[total] = 1;
    programme =
        new LinearProgramme(
            low,
            high,
            column ->
                column >= shape.size()
                    ? best.length > 0
                    : (live.get(column) && !(shape.definition(column) instanceof Definition.Sum)));
    live.stream().forEach(this::relax);
    for (int i = 0; i < best.length; i++) {
      cover(objective.terms.get(i), shape.size() + i);
    }
    if (objective.isConcave()) {
      touch(best);
    }
  }

  /** The most that the similarity can be. */
  LinearProgramme.Solution solve() {
    return push(total, 1);
  }

  /** The most that a term can score. */
  LinearProgramme.Solution solve(int term) {
    return push(shape.size() + term, 1);
  }

  /** Pushes a column up, or with a sign of -1 down. The bound is on the column times that sign. */
  LinearProgramme.Solution push(int column, double sign) {
    double[] gains = new double[total + 1];
    gains[column] = sign;
    LinearProgramme.Solution solution = programme.maximise(gains);
    complete(solution.values());
    return solution;
  }

  /** The best point at which some variables are whole; its last value is the similarity. */
  Optional<double[]> solveWhole(List<Condition.Whole> wholes) {
    return programme
        .pushWhole(total, wholes.stream().map(each -> plus(form(0), each.variable(), 1)).toList())
        .map(this::complete);
  }

  /**
   * Of the points as similar as one, that with the least sum of squared losses, if it is another.
   */
  Optional<double[]> balance(Point point) {
    double[] scores = objective.each(term -> term.score(point));
    double[] start =
        DoubleStream.concat(
                DoubleStream.concat(DoubleStream.of(point.values), DoubleStream.of(scores)),
                DoubleStream.of(objective.at(point)))
            .toArray();
    touch(scores);
    programme.limit(plus(form(objective.at(point)), total, -1), total);
    double[] weights = new double[total + 1];
    System.arraycopy(objective.weights(), 0, weights, shape.size(), scores.length);
    // Most optima are single points, which a linear programme shows far sooner.
    double[] gains = new double[total + 1];
    Arrays.setAll(
        gains, column -> weights[column] == 0 ? 0 : weights[column] * (1 - start[column]));
    double own =
        IntStream.range(shape.size(), total)
            .mapToDouble(column -> gains[column] * start[column])
            .sum();
    double[] ones = DoubleStream.generate(() -> 1).limit(total + 1L).toArray();
    return programme.maximise(gains).bound() > own + 1e-5
        ? programme.nearest(weights, ones, start).map(this::complete)
        : Optional.empty();
  }

  /**
   * The point with the least sum of squared losses, if each score went on as it does at a start.
   * That is the best point for linear measures, and a good guess for others.
   */
  Optional<double[]> nearest(double[] start, List<Condition> open) {
    Relaxation plain = new Relaxation(shape, new Objective(), box, open);
    double[] aim = objective.aim(box);
    double[] weights = new double[shape.size() + 1];
    double[] centres = new double[weights.length];
    double[] shares = objective.weights();
    for (int i = 0; i < shares.length; i++) {
      Term term = objective.terms.get(i);
      int variable = term.variable;
      double peak = aim[variable];
      double away =
          Math.abs(start[variable] - peak) > 1e-6 * box.width(variable)
              ? start[variable]
              : peak < box.middle(variable) ? box.high[variable] : box.low[variable];
      double slope =
          Double.isFinite(away - peak)
              ? (term.score(peak) - term.score(box.clamp(variable, away))) / (away - peak)
              : 0;
      if (Math.abs(slope) > 0) {
        weights[variable] = shares[i] * slope * slope;
        centres[variable] = peak - (1 - term.score(peak)) / slope;
      }
    }
    return plain
        .programme
        .nearest(weights, centres, start)
        .map(
            values ->
                IntStream.range(0, aim.length)
                    .mapToDouble(each -> plain.live.get(each) ? values[each] : aim[each])
                    .toArray());
  }

  boolean isLinear() {
    return live.stream()
        .mapToObj(shape::definition)
        .allMatch(each -> each instanceof Axis || each instanceof Definition.Sum);
  }

  /** The scores that a solution claims. */
  double[] scores(double[] values) {
    return Arrays.copyOfRange(values, shape.size(), total);
  }

  /** By how much a solution's similarity exceeds what its own scores give. */
  double overrating(double[] values) {
    return values[total] - objective.combine(scores(values));
  }

  /** Adds the tangents that a solution lies beyond, and tells whether there was any. */
  boolean tighten(double[] values) {
    boolean any = objective.isConcave() && overrating(values) > SLACK;
    if (any) {
      touch(scores(values));
    }
    for (int variable : live.stream().toArray()) {
      if (shape.definition(variable) instanceof Definition.Bend bend
          && (bend.value(values) - values[variable]) * curvature(bend)
              > SLACK * box.width(variable)) {
        tangent(variable, bend, values[bend.input()]);
        // The tangent beside the point is cut off as well, which halves the rounds.
        tangent(
            variable,
            bend,
            box.clamp(
                bend.input(),
                bend.function().root(values[variable], Math.signum(values[bend.input()]))));
        any = true;
      }
    }
    return any;
  }

  /** Keeps the similarity under its tangent at some scores. */
  void touch(double[] scores) {
    double[] slopes = objective.slopes(scores);
    double[] form = plus(form(-objective.combine(scores)), total, 1);
    for (int i = 0; i < slopes.length; i++) {
      form[shape.size() + i] = -slopes[i];
      form[total + 1] += slopes[i] * scores[i];
    }
    programme.limit(form, total);
  }

  private BitSet live(List<Condition> open) {
    BitSet variables = (BitSet) objective.felt.clone();
    for (int variable = 0; variable < shape.size(); variable++) {
      Span span = shape.definition(variable).span(box);
      double noise = 1e-13 * box.scale[variable];
      if (box.low[variable] > span.low() + noise || box.high[variable] < span.high() - noise) {
        variables.set(variable);
      }
    }
    open.stream()
        .filter(Condition.Whole.class::isInstance)
        .forEach(each -> variables.set(((Condition.Whole) each).variable()));
    return shape.withInputs(variables);
  }

  private void relax(int variable) {
    Definition definition = shape.definition(variable);
    if (definition instanceof Definition.Sum) {
      programme.limit(plus(form(-box.high[variable]), variable, 1), variable);
      programme.limit(plus(form(box.low[variable]), variable, -1), variable);
    } else if (definition instanceof Definition.Product product) {
      // McCormick (1976): (x - a)(y - b) has a known sign where a and b are ends.
      for (int corner = 0; corner < 4; corner++) {
        double a = (corner < 2 ? box.low : box.high)[product.first()];
        double b = (corner % 2 == 0 ? box.low : box.high)[product.second()];
        double sign = corner == 0 || corner == 3 ? -1 : 1;
        programme.limit(
            plus(
                plus(plus(form(sign * a * b), variable, sign), product.first(), -sign * b),
                product.second(),
                -sign * a),
            variable);
      }
    } else if (definition instanceof Definition.Bend bend && curvature(bend) != 0) {
      double from = box.low[bend.input()];
      double to = box.high[bend.input()];
      UnaryFunction function = bend.function();
      line(
          variable,
          bend.input(),
          from,
          function.at(from),
          (function.at(to) - function.at(from)) / (to - from),
          curvature(bend));
      DoubleStream.of(from, from / 2 + to / 2, to).forEach(at -> tangent(variable, bend, at));
    }
  }

  private void tangent(int variable, Definition.Bend bend, double at) {
    line(
        variable,
        bend.input(),
        at,
        bend.function().at(at),
        bend.function().slope(at),
        -curvature(bend));
  }

  /** Keeps a score under the upper hull of its knots. */
  private void cover(Term term, int column) {
    if (!term.isSmooth(box) || !Double.isFinite(box.width(term.variable))) {
      return;
    }
    List<Term.Knot> knots = term.knots(box.low[term.variable], box.high[term.variable]);
    knots.sort(
        Comparator.comparingDouble(Term.Knot::at).thenComparingDouble(knot -> -knot.score()));
    List<Term.Knot> hull = new ArrayList<>();
    for (Term.Knot knot : knots) {
      if (hull.isEmpty() || knot.at() > hull.get(hull.size() - 1).at()) {
        while (hull.size() > 1
            && slope(hull.get(hull.size() - 2), hull.get(hull.size() - 1))
                <= slope(hull.get(hull.size() - 1), knot)) {
          hull.remove(hull.size() - 1);
        }
        hull.add(knot);
      }
    }
    for (int i = 1; i < hull.size(); i++) {
      line(
          column,
          term.variable,
          hull.get(i).at(),
          hull.get(i).score(),
          slope(hull.get(i - 1), hull.get(i)),
          1);
    }
  }

  private static double slope(Term.Knot from, Term.Knot to) {
    return (to.score() - from.score()) / (to.at() - from.at());
  }

  /** Keeps a column under a line through (x, y), or with a side of -1 over it. */
  private void line(int column, int input, double x, double y, double slope, int side) {
    programme.limit(
        plus(plus(form(side * (slope * x - y)), column, side), input, -side * slope), column);
  }

  private int curvature(Definition.Bend bend) {
    return bend.function().curvature(box.low[bend.input()], box.high[bend.input()]);
  }

  private double[] form(double constant) {
    double[] form = new double[total + 2];
    form[total + 1] = constant;
    return form;
  }

  /** A sum has no column, but is spelt out. */
  private double[] plus(double[] form, int column, double factor) {
    if (column < shape.size() && shape.definition(column) instanceof Definition.Sum sum) {
      form[total + 1] += factor * sum.constant();
      for (int n = 0; n < sum.inputs().length; n++) {
        form[sum.inputs()[n]] += factor * sum.factors()[n];
      }
    } else {
      form[column] += factor;
    }
    return form;
  }

  private double[] complete(double[] values) {
    for (int variable = 0; variable < shape.size(); variable++) {
      Definition definition = shape.definition(variable);
      if (definition instanceof Definition.Sum || !live.get(variable)) {
        values[variable] =
            definition instanceof Axis ? box.middle(variable) : definition.value(values);
      }
    }
    return values;
  }
}
