package dev.precedent.cycle.revise;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.ProblemState;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Neighbour;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Chooses the points of a problem's ranges and choices at which it is answered. */
public final class RangeSampler {
  /** The most combinations of landmarks that are tried. */
  static final int MOST = 512;

  private static final int EVEN = 16;
  private static final int SCATTERED = 200;
  private static final int NEAREST = 200;
  private static final int OF_EACH_CLASS = 8;
  private static final int OF_CASES = 32;

  final List<TurningPoints> regions;

  private final AnswerContext context;
  private final Values problem;
  private final SplittableRandom random = new SplittableRandom(1);

  public RangeSampler(AnswerContext context, ProblemState findings) {
    this.context = context;
    problem = findings.problem();
    // By name, so that the order of columns changes nothing.
    regions =
        findings.regions().stream()
            .sorted()
            .map(name -> new TurningPoints(context, context.vocabulary().require(name), problem))
            .toList();
  }

  public Values middle() {
    return point(each -> each.middle);
  }

  /** Whether each combination of landmarks can be tried. */
  boolean isThorough() {
    return regions.stream()
            .mapToDouble(each -> Math.max(1, each.points.size()))
            .reduce(1, (a, b) -> a * b)
        <= MOST;
  }

  /** Whether there are points between those that are tried. */
  boolean hasGaps() {
    return regions.stream().anyMatch(each -> each.stretch.isPresent());
  }

  /** Every combination of landmarks or, if those are too many, some of each region by itself. */
  List<Values> landmarks() {
    if (!isThorough()) {
      return regions.stream()
          .flatMap(
              region ->
                  region.points.stream()
                      .limit(Math.max(2, MOST / regions.size()))
                      .map(value -> with(middle(), region, value)))
          .toList();
    }
    List<Values> all = List.of(middle());
    for (TurningPoints region : regions) {
      if (!region.points.isEmpty()) {
        all =
            all.stream()
                .flatMap(
                    partial -> region.points.stream().map(value -> with(partial, region, value)))
                .toList();
      }
    }
    return all;
  }

  /**
   * Where a rule computes with ranges: many points all over them, and those around each number of
   * any rule, which a fact may carry to that one.
   */
  List<Values> uncharted() {
    List<TurningPoints> open = regions.stream().filter(each -> each.uncharted.isPresent()).toList();
    List<Values> points = new ArrayList<>();
    for (int i = 1; i <= SCATTERED && !open.isEmpty(); i++) {
      Values point =
          point(each -> along(each, span -> span.low() + span.width() * random.nextDouble()));
      for (TurningPoints region : open) {
        Type.Range span = region.uncharted.orElseThrow();
        double part = open.size() == 1 ? (double) i / SCATTERED : random.nextDouble();
        point = with(point, region, region.at(span.low() + span.width() * part, span));
      }
      points.add(point);
    }
    for (TurningPoints region : open) {
      Type.Range span = region.uncharted.orElseThrow();
      double[] named =
          context.rules().mentions().allLiterals().stream()
              .mapToDouble(text -> Numbers.read(text).point())
              .filter(each -> span.clamp(each) == each)
              .sorted()
              .limit(SCATTERED)
              .toArray();
      Type.Ordered line = (Type.Ordered) region.attribute.type();
      for (int i = 0; i < named.length; i++) {
        points.add(with(middle(), region, line.at(named[i])));
        points.add(with(middle(), region, line.at(named[i] / 2 + named[Math.max(0, i - 1)] / 2)));
      }
    }
    return points;
  }

  /**
   * Those nearest to the corrections around, each of which may turn the answer in a small place.
   */
  List<Values> nearCorrections() {
    return context.cases().corrections().nearest(context.query(problem).top(OF_EACH_CLASS)).stream()
        .map(this::nearestTo)
        .toList();
  }

  private Values nearestTo(Neighbour near) {
    return point(
        each -> {
          Value theirs = near.value(each.attribute.name());
          return each.points.contains(theirs)
              ? theirs
              : along(each, span -> position(each, theirs, span));
        });
  }

  /** Points spread evenly, and those nearest to the cases of each answer that lie around. */
  List<Values> between() {
    if (!hasGaps()) {
      return List.of();
    }
    List<Values> points = new ArrayList<>();
    for (int i = 1; i < EVEN; i++) {
      double part = (double) i / EVEN;
      points.add(
          point(
              each ->
                  along(
                      each,
                      span ->
                          span.low()
                              + span.width()
                                  * (regions.size() == 1 ? part : random.nextDouble()))));
    }
    Map<Values, Integer> taken = new HashMap<>();
    context.cases().unconstrained().nearest(context.query(problem).top(NEAREST)).stream()
        .filter(
            each ->
                taken.merge(
                        Values.of(
                            context.vocabulary().categories(),
                            category -> each.value(category.name())),
                        1,
                        Integer::sum)
                    <= OF_EACH_CLASS)
        .limit(OF_CASES)
        .forEach(near -> points.add(nearestTo(near)));
    return points;
  }

  /** A point that lies no farther from another than some part of each range. */
  Values near(Values other, double part) {
    return point(
        each -> {
          Value value = other.get(each.attribute.name());
          return each.stretch.isEmpty()
              ? value
              : along(
                  each,
                  span ->
                      position(each, value, span) + span.width() * random.nextDouble(-part, part));
        });
  }

  private Value along(TurningPoints region, ToDoubleFunction<Type.Range> position) {
    return region
        .stretch
        .map(span -> region.at(position.applyAsDouble(span), span))
        .orElseGet(
            () ->
                region.points.isEmpty()
                    ? region.middle
                    : region.points.get(random.nextInt(region.points.size())));
  }

  private static double position(TurningPoints region, Value value, Type.Range span) {
    return value instanceof Value.Point
        ? ((Type.Ordered) region.attribute.type()).position(value)
        : span.low() / 2 + span.high() / 2;
  }

  private Values point(Function<TurningPoints, Value> values) {
    Map<String, Value> point = new LinkedHashMap<>();
    regions.forEach(each -> point.put(each.attribute.name(), values.apply(each)));
    return new Values(point);
  }

  private static Values with(Values point, TurningPoints region, Value value) {
    return point.with(Map.of(region.attribute.name(), value));
  }
}
