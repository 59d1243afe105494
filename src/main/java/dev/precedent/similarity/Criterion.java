package dev.precedent.similarity;

import dev.precedent.model.Attribute;
import dev.precedent.model.Value;
import java.util.Collections;
import java.util.Comparator;

/**
 * How retrieval compares one attribute.
 *
 * @param attribute the attribute
 * @param weight its weight, above 0
 * @param unknown the score of a case in which it is unknown
 * @param measure the similarity of two of its points
 */
public record Criterion(Attribute attribute, double weight, double unknown, Measure measure) {
  /** The score of an unknown value, unless the attribute sets another. */
  public static final double UNKNOWN = 0.5;

  /** The defaults for an attribute. */
  public static Criterion of(Attribute attribute) {
    return new Criterion(attribute, 1, UNKNOWN, Measure.of(attribute.type()));
  }

  public String name() {
    return attribute.name();
  }

  /** Scores a case's value against a query's known one. A region scores as its best point. */
  public double score(Value query, Value stored) {
    if (query instanceof Value.Any || stored instanceof Value.Any) {
      return 1;
    } else if (stored instanceof Value.Unknown) {
      return unknown;
    } else if (query instanceof Value.OneOf set) {
      return set.points().stream().mapToDouble(point -> score(point, stored)).max().orElseThrow();
    }
    Value point = bestPoint(query, stored);
    return measure.score(query instanceof Value.Interval span ? clamp(point, span) : query, point);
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
    }
    Value target =
        query instanceof Value.Interval span
            ? new Value.Real(Double.isFinite(span.min()) ? span.min() : span.max())
            : query;
    return stored instanceof Value.Interval span ? clamp(target, span) : target;
  }

  private static Value clamp(Value point, Value.Interval span) {
    return new Value.Real(Math.max(span.min(), Math.min(span.max(), ((Value.Real) point).value())));
  }
}
