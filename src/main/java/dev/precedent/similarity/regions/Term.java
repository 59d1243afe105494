package dev.precedent.similarity.regions;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Span;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.measures.Difference;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attribute's score as a function of its variable. */
final class Term {
  private static final int STAIRS = 16;
  private static final int CORNERS = 200;

  /** Its place in the comparison. */
  final int place;

  final int variable;
  final Axis axis;
  private final Condition defined;
  private final Criterion criterion;
  private final Value asked;

  /** For a listed axis, the score of each value. */
  private final double[] listed;

  /** For any other: its measure or else the default one, and what the problem asks. */
  private final @Nullable OrderedMeasure along;

  private final List<Type.Range> wanted;

  /** A score at a value. */
  record Knot(double at, double score) {}

  Term(Comparison comparison, int place, Shape.Named named) {
    this.place = place;
    variable = named.variable();
    axis = named.axis();
    defined = named.defined();
    criterion = comparison.criterion(place);
    asked = comparison.asked(place);
    if (axis.isListed()) {
      listed =
          IntStream.rangeClosed(0, (int) axis.high())
              .mapToDouble(at -> criterion.score(asked, axis.at(at)))
              .toArray();
      along = null;
      wanted = List.of();
    } else {
      Type.Ordered line = (Type.Ordered) axis.attribute().type();
      listed = new double[0];
      along = criterion.measure() instanceof OrderedMeasure own ? own : OrderedMeasure.usual(line);
      wanted =
          asked instanceof Value.OneOf set
              ? set.points().stream().map(line::span).toList()
              : List.of(line.span(asked));
    }
  }

  double score(Point point) {
    double value = point.values[variable];
    return Double.isFinite(value) && defined.holds(point) ? score(value) : criterion.unknown();
  }

  double score(double value) {
    if (along == null) {
      return listed[(int) Math.round(value)];
    } else if (!(criterion.measure() instanceof OrderedMeasure)) {
      return criterion.score(asked, axis.at(value));
    }
    double best = 0;
    for (Type.Range span : wanted) {
      best = Math.max(best, along.best(span, value, value));
    }
    return best;
  }

  /** The best score in a box. */
  double best(Box box) {
    double peak = peak(box.low[variable], box.high[variable]);
    double best = Double.isFinite(peak) ? score(peak) : 0;
    return isSmooth(box) ? best : Math.max(best, criterion.unknown());
  }

  /** Whether it has a finite value throughout a box, as only a virtual attribute may not. */
  boolean isSmooth(Box box) {
    return !axis.attribute().isVirtual()
        || (Double.isFinite(box.width(variable))
            && defined
                .limits()
                .allMatch(
                    limit ->
                        box.low[limit.variable()] >= limit.low()
                            && box.high[limit.variable()] <= limit.high()));
  }

  /** The value between two ends that scores best. */
  double peak(double low, double high) {
    if (along == null) {
      int best = (int) Math.round(low);
      for (int at = best + 1; at <= Math.round(high); at++) {
        best = listed[at] > listed[best] ? at : best;
      }
      return best;
    }
    double best = Double.NaN;
    for (Type.Range span : wanted) {
      double at = along.bestPosition(span, new Type.Range(low, high));
      best = Double.isNaN(best) || score(at) > score(best) ? at : best;
    }
    return best;
  }

  /** Points whose upper hull lies on or above the score between two finite ends. */
  List<Knot> knots(double low, double high) {
    List<Knot> knots = new ArrayList<>();
    if (along == null) {
      IntStream.rangeClosed((int) Math.round(low), (int) Math.round(high))
          .forEach(at -> knots.add(new Knot(at, listed[at])));
      return knots;
    }
    for (Type.Range span : wanted) {
      double[] corners = corners(span, low, high);
      if (corners.length > CORNERS
          || along.isLogarithmic()
          || !(criterion.measure() instanceof OrderedMeasure)) {
        return stairs(low, high);
      }
      // A corner is the query's value plus a difference, which rounding may put just past a step.
      for (int i = 0; i < corners.length; i++) {
        double blur = Math.ulp(corners[i]) * 4;
        knots.add(
            new Knot(
                corners[i],
                along.best(
                    span, Math.max(low, corners[i] - blur), Math.min(high, corners[i] + blur))));
        if (i > 0) {
          arch(at -> requireNonNull(along).best(span, at, at), corners[i - 1], corners[i], knots);
        }
      }
    }
    return knots;
  }

  /**
   * Where to end one part of an interval and begin the other: at a step near a value, if there is
   * one.
   */
  Optional<Span> step(double value, double low, double high) {
    double gap = 1e-8 * (high - low);
    return wanted.stream()
        .flatMapToDouble(span -> DoubleStream.of(corners(span, low, high)))
        .boxed()
        .sorted(Comparator.comparingDouble(corner -> Math.abs(corner - value)))
        .flatMap(
            corner -> Stream.of(new Span(corner, corner + gap), new Span(corner - gap, corner)))
        .filter(
            cut ->
                cut.low() >= low
                    && cut.high() <= high
                    && Math.abs(score(cut.low()) - score(cut.high())) > 0.01)
        .findFirst();
  }

  private double[] corners(Type.Range span, double low, double high) {
    Difference function = requireNonNull(along).function();
    DoubleStream own =
        DoubleStream.of(span.low(), span.low() / 2 + span.high() / 2, span.high())
            .distinct()
            .filter(Double::isFinite)
            .flatMap(
                end ->
                    function
                        .corners(low - end, high - end)
                        .limit(4L * CORNERS)
                        .map(difference -> end + difference));
    return DoubleStream.concat(DoubleStream.of(low, high), own.filter(at -> at > low && at < high))
        .sorted()
        .distinct()
        .toArray();
  }

  /**
   * Covers a piece if it is concave: such a curve rises above a chord by at most twice as much as
   * in its middle.
   */
  private static void arch(DoubleUnaryOperator score, double from, double to, List<Knot> knots) {
    double inset = 1e-7 * (to - from);
    double rise = rise(score, from + inset, to - inset);
    int parts = rise > 1e-12 ? (int) Math.min(STAIRS, Math.ceil(Math.sqrt(rise / 1e-4))) : 0;
    for (int part = 0; part < parts; part++) {
      double a = from + inset + (to - from - 2 * inset) * part / parts;
      double b = from + inset + (to - from - 2 * inset) * (part + 1) / parts;
      double lift = 2 * Math.max(0, rise(score, a, b));
      knots.add(new Knot(part == 0 ? from : a, score.applyAsDouble(a) + lift));
      knots.add(new Knot(part == parts - 1 ? to : b, score.applyAsDouble(b) + lift));
    }
  }

  private static double rise(DoubleUnaryOperator score, double from, double to) {
    return score.applyAsDouble(from / 2 + to / 2)
        - (score.applyAsDouble(from) + score.applyAsDouble(to)) / 2;
  }

  private List<Knot> stairs(double low, double high) {
    List<Knot> knots = new ArrayList<>();
    for (int part = 0; part < STAIRS; part++) {
      double from = low + (high - low) * part / STAIRS;
      double to = part == STAIRS - 1 ? high : low + (high - low) * (part + 1) / STAIRS;
      double best = score(peak(from, to));
      knots.add(new Knot(from, best));
      knots.add(new Knot(to, best));
    }
    return knots;
  }
}
