package dev.precedent.similarity;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.Collections;
import java.util.Comparator;

/**
 * How retrieval compares one attribute.
 *
 * @param attribute the attribute
 * @param weight its weight; with 0 it is not compared
 * @param unknown the score of a case in which it is unknown
 * @param measure the similarity of two of its points
 */
public record Criterion(Attribute attribute, double weight, double unknown, Measure measure) {
  /** The score of an unknown value, unless the attribute sets another. */
  public static final double UNKNOWN = 0.5;

  public String name() {
    return attribute.name();
  }

  public Criterion measuring(Measure other) {
    return new Criterion(attribute, weight, unknown, other);
  }

  /** Scores a case's value against a query's known one. A region scores as its best point. */
  public double score(Value query, Value stored) {
    if (query instanceof Value.Any || stored instanceof Value.Any) {
      return 1;
    } else if (stored instanceof Value.Unknown) {
      return unknown;
    } else if (query instanceof Value.OneOf set) {
      return set.points().stream().mapToDouble(point -> score(point, stored)).max().orElseThrow();
    } else if (stored instanceof Value.OneOf set) {
      return set.points().stream().mapToDouble(point -> score(query, point)).max().orElseThrow();
    } else if (measure instanceof OrderedMeasure || !(query.isRegion() || stored.isRegion())) {
      return measure.score(query, stored);
    }
    // A user's own measure is taken to prefer the nearest pair of points.
    Type.Ordered line = (Type.Ordered) attribute.type();
    Value point = bestPoint(query, stored);
    return measure.score(line.at(line.span(query).clamp(line.position(point))), point);
  }

  /** Prepares to score many cases' values, points or not, against a query's known one. */
  public Scorer against(Value query) {
    if (!(query instanceof Value.Point)) {
      return (stored, floor) -> score(query, stored);
    }
    Scorer points = measure.against(query);
    return new Scorer() {
      @Override
      public double score(Value stored, double floor) {
        return stored instanceof Value.Point
            ? points.score(stored, floor)
            : Criterion.this.score(query, stored);
      }

      @Override
      public double ceiling(Value stored) {
        return stored instanceof Value.Point ? points.ceiling(stored) : 1;
      }
    };
  }

  /** The point of a case's region that suits the query best; any other value as it is. */
  public Value bestPoint(Value query, Value stored) {
    if (!stored.isRegion() || !query.isKnown() || query instanceof Value.Any) {
      return stored;
    } else if (stored instanceof Value.OneOf set) {
      return Collections.max(
          set.points(), Comparator.comparingDouble(point -> score(query, point)));
    } else if (query instanceof Value.OneOf set) {
      return bestPoint(
          Collections.max(set.points(), Comparator.comparingDouble(point -> score(point, stored))),
          stored);
    } else if (stored instanceof Value.Any && !query.isRegion()) {
      return query;
    }
    Type.Ordered line = (Type.Ordered) attribute.type();
    OrderedMeasure along = measure instanceof OrderedMeasure own ? own : OrderedMeasure.usual(line);
    return line.at(along.bestPosition(line.span(query), line.span(stored)));
  }
}
