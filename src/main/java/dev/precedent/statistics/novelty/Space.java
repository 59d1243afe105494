package dev.precedent.statistics.novelty;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;

/**
 * How a problem becomes a point. A number is drawn in with asinh, so that a few wild values do not
 * set its spread, and is then standardised.
 */
record Space(List<Scale> numbers, List<Levels> categories) {
  /** Only the weightiest have a place, since a covariance grows with the square. */
  private static final int MOST_NUMBERS = 64;

  private static final int MOST_CATEGORIES = 200;
  private static final int MOST_LEVELS = 64;

  /**
   * The part of the span from the 10th to the 90th percentile in which asinh is nearly straight.
   */
  private static final double STRAIGHT = 0.3;

  record Scale(String attribute, double centre, double width, double mean, double deviation) {
    double of(double position) {
      return (FastMath.asinh(Math.max(-1e100, Math.min(1e100, (position - centre) / width))) - mean)
          / deviation;
    }
  }

  /** All values that are not listed share one more level. */
  record Levels(String attribute, List<String> values) {}

  /** NaN and -1 are unknown. */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  record Point(double[] numbers, int[] levels) {}

  static Space of(Similarity similarity, List<Values> problems) {
    List<Scale> numbers = new ArrayList<>();
    List<Levels> categories = new ArrayList<>();
    for (Attribute attribute :
        similarity.criteria().stream()
            .map(Criterion::attribute)
            .filter(each -> !each.isVirtual())
            .sorted(
                Comparator.comparingDouble((Attribute each) -> -similarity.importance(each.name()))
                    .thenComparing(Attribute::name))
            .toList()) {
      List<Value> points =
          problems.stream()
              .map(each -> each.get(attribute.name()))
              .filter(Value.Point.class::isInstance)
              .toList();
      if (attribute.type() instanceof Type.Ordered line && !(line instanceof Type.Ordinal)) {
        if (numbers.size() < MOST_NUMBERS) {
          scale(attribute.name(), points.stream().mapToDouble(line::position).toArray())
              .ifPresent(numbers::add);
        }
      } else if (attribute.type() instanceof Type.Category
          || attribute.type() instanceof Type.Ordinal
          || attribute.type() instanceof Type.Bool) {
        List<String> values = points.stream().map(Value::toString).distinct().sorted().toList();
        if (!values.isEmpty()
            && values.size() <= MOST_LEVELS
            && categories.size() < MOST_CATEGORIES) {
          categories.add(new Levels(attribute.name(), values));
        }
      }
    }
    return new Space(numbers, categories);
  }

  Point point(Values problem, Vocabulary vocabulary) {
    double[] scaled = new double[numbers.size()];
    Arrays.setAll(
        scaled,
        i -> {
          Scale scale = numbers.get(i);
          return problem.get(scale.attribute) instanceof Value.Point value
              ? scale.of(
                  ((Type.Ordered) vocabulary.require(scale.attribute).type()).position(value))
              : Double.NaN;
        });
    int[] levels = new int[categories.size()];
    Arrays.setAll(
        levels,
        i -> {
          Levels listed = categories.get(i);
          Value value = problem.get(listed.attribute);
          return value instanceof Value.Point
              ? Math.floorMod(listed.values.indexOf(value.toString()), listed.values.size() + 1)
              : -1;
        });
    return new Point(scaled, levels);
  }

  /** The numbers' and then the categories'. */
  List<String> names() {
    return Stream.concat(
            numbers.stream().map(Scale::attribute), categories.stream().map(Levels::attribute))
        .toList();
  }

  Space renamed(Renaming renaming) {
    Predicate<String> meant = renaming.attribute()::equals;
    return new Space(
        numbers.stream()
            .map(
                each ->
                    meant.test(each.attribute)
                        ? new Scale(
                            renaming.name(), each.centre, each.width, each.mean, each.deviation)
                        : each)
            .toList(),
        categories.stream()
            .map(
                each ->
                    meant.test(each.attribute)
                        ? new Levels(
                            renaming.name(), each.values.stream().map(renaming::value).toList())
                        : each)
            .toList());
  }

  /**
   * A number that has always been the same has no spread to go by, and any other value of it is a
   * surprise.
   */
  private static Optional<Scale> scale(String name, double[] positions) {
    if (positions.length < 2) {
      return Optional.empty();
    } else if (StatUtils.min(positions) == StatUtils.max(positions)) {
      return Optional.of(
          new Scale(name, positions[0], positions[0] == 0 ? 1 : Math.abs(positions[0]), 0, 1));
    }
    double span = StatUtils.percentile(positions, 90) - StatUtils.percentile(positions, 10);
    double width =
        STRAIGHT * (span > 0 ? span : Math.sqrt(StatUtils.populationVariance(positions)));
    Scale raw = new Scale(name, StatUtils.percentile(positions, 50), width, 0, 1);
    double[] drawn = DoubleStream.of(positions).map(raw::of).toArray();
    double deviation = Math.sqrt(StatUtils.populationVariance(drawn));
    return width > 0 && deviation > 0
        ? Optional.of(new Scale(name, raw.centre, width, StatUtils.mean(drawn), deviation))
        : Optional.empty();
  }
}
