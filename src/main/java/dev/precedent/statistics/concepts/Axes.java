package dev.precedent.statistics.concepts;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Problems as vectors, in which two different categories are as far apart as the two ends of a
 * number's range. The variance of such vectors is category utility for categories, and the usual
 * one for numbers.
 */
final class Axes {
  private static final int MOST_VALUES = 64;

  final List<Axis> all = new ArrayList<>();
  int size;

  /**
   * One attribute's part of a vector.
   *
   * @param values one place for each; empty for a number, which has one place
   * @param usual the position of a number that is unknown
   */
  record Axis(
      Attribute attribute,
      int from,
      List<Value> values,
      double scale,
      Type.Range range,
      double usual) {
    int to() {
      return from + Math.max(1, values.size());
    }

    double scaled(double position) {
      return Math.sqrt(2) * scale * (range.clamp(position) - range.low()) / range.width();
    }

    double position(double scaled) {
      return range.low() + scaled / (Math.sqrt(2) * scale) * range.width();
    }
  }

  /** Texts, sets and places have no axis, and nor has a constant. */
  Axes(Similarity similarity, List<Values> problems) {
    for (Criterion criterion :
        similarity.criteria().stream().sorted(Comparator.comparing(Criterion::name)).toList()) {
      Attribute attribute = criterion.attribute();
      Type type = attribute.type();
      double scale = Math.sqrt(similarity.importance(attribute.name()));
      List<Value> points =
          problems.stream()
              .map(each -> each.get(attribute.name()))
              .filter(Value.Point.class::isInstance)
              .toList();
      if (type instanceof Type.Ordered line) {
        DoubleSummaryStatistics seen =
            points.stream().mapToDouble(line::position).summaryStatistics();
        Type.Range range =
            requireNonNullElse(line.range(), new Type.Range(seen.getMin(), seen.getMax()));
        if (range.width() > 0) {
          add(new Axis(attribute, size, List.of(), scale, range, seen.getAverage()));
        }
      } else if (type instanceof Type.Category || type instanceof Type.Bool) {
        Stream<Value> listed =
            type.listed()
                .map(symbols -> symbols.values().stream())
                .orElse(Stream.of(new Value.Flag(true), new Value.Flag(false)));
        List<Value> values =
            Stream.concat(listed, points.stream()).distinct().limit(MOST_VALUES + 1L).toList();
        if (values.size() > 1 && values.size() <= MOST_VALUES) {
          add(new Axis(attribute, size, values, scale, new Type.Range(0, 1), 0));
        }
      }
    }
  }

  /** An unknown category is none of its values, and an unknown number the usual one. */
  float[] vector(Values problem) {
    float[] vector = new float[size];
    for (Axis axis : all) {
      Value value = problem.get(axis.attribute.name());
      if (axis.values.isEmpty()) {
        vector[axis.from] =
            (float)
                axis.scaled(
                    value instanceof Value.Point
                        ? ((Type.Ordered) axis.attribute.type()).position(value)
                        : axis.usual);
      } else if (axis.values.contains(value)) {
        vector[axis.from + axis.values.indexOf(value)] = (float) axis.scale;
      }
    }
    return vector;
  }

  /** The places of a vector that a problem gives. */
  int[] known(Values problem) {
    return all.stream()
        .filter(axis -> problem.get(axis.attribute.name()) instanceof Value.Point)
        .flatMapToInt(axis -> IntStream.range(axis.from, axis.to()))
        .toArray();
  }

  private void add(Axis axis) {
    all.add(axis);
    size = axis.to();
  }
}
