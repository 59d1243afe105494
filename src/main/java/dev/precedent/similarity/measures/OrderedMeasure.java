package dev.precedent.similarity.measures;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.similarity.Measure;

/**
 * For numbers, ordinals, dates and times: a function of how far apart they lie. Unlike other
 * measures it also takes intervals, and scores their best pair of points.
 *
 * @param line the attribute's type
 * @param function the score of each difference
 */
public record OrderedMeasure(Type.Ordered line, Difference function) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    if (query instanceof Value.Point && stored instanceof Value.Point) {
      return function.at(line.position(stored) - line.position(query));
    }
    Type.Range span = line.span(stored);
    return best(line.span(query), span.low(), span.high());
  }

  /** The best score of any query in a span against any case between two positions. */
  public double best(Type.Range query, double low, double high) {
    return function.at(function.best(low - query.high(), high - query.low()));
  }

  /** The position in a case's span that scores best. */
  public double bestPosition(Type.Range query, Type.Range stored) {
    double difference = function.best(stored.low() - query.high(), stored.high() - query.low());
    return stored.clamp((Double.isFinite(query.low()) ? query.low() : query.high()) + difference);
  }

  /** Falls straight to 0 over the range. A time of day without one goes round the clock. */
  public static OrderedMeasure usual(Type.Ordered line) {
    Type.Range range = line.range();
    return new OrderedMeasure(
        line,
        range == null && line.name() == TypeName.TIME
            ? new Difference.Cyclic(24, new Curve.Linear(12))
            : Difference.symmetric(new Curve.Linear(range == null ? 0 : range.width())));
  }
}
