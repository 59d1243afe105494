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
 * @param logFrom the position from which the differences are those of logarithms; 0 if they never
 *     are
 */
public record OrderedMeasure(Type.Ordered line, Difference function, double logFrom)
    implements Measure {
  public OrderedMeasure(Type.Ordered line, Difference function) {
    this(line, function, 0);
  }

  public boolean isLogarithmic() {
    return logFrom > 0;
  }

  /**
   * A position as the function sees it. Below its start a logarithm goes on as its tangent, and so
   * takes 0.
   */
  public double scaled(double position) {
    return scaled(position, logFrom);
  }

  public static double scaled(double position, double logFrom) {
    return logFrom == 0
        ? position
        : position >= logFrom ? Math.log(position / logFrom) : position / logFrom - 1;
  }

  @Override
  public double score(Value query, Value stored) {
    if (query instanceof Value.Point && stored instanceof Value.Point) {
      return function.at(scaled(line.position(stored)) - scaled(line.position(query)));
    }
    Type.Range span = line.span(stored);
    return best(line.span(query), span.low(), span.high());
  }

  /** The best score of any query in a span against any case between two positions. */
  public double best(Type.Range query, double low, double high) {
    return function.at(
        function.best(scaled(low) - scaled(query.high()), scaled(high) - scaled(query.low())));
  }

  /** The position in a case's span that scores best. */
  public double bestPosition(Type.Range query, Type.Range stored) {
    double difference = function.best(stored.low() - query.high(), stored.high() - query.low());
    return stored.clamp((Double.isFinite(query.low()) ? query.low() : query.high()) + difference);
  }

  /** Falls straight to 0 over the range. A time of day without one goes round the clock. */
  public static OrderedMeasure usual(Type.Ordered line) {
    Type.Range range = line.range();
    if (range != null && line instanceof Type.Numeric number && number.logarithmic()) {
      return new OrderedMeasure(
          line,
          Difference.symmetric(new Curve.Linear(Math.log(range.high() / range.low()))),
          range.low());
    }
    return new OrderedMeasure(
        line,
        range == null && line.name() == TypeName.TIME
            ? new Difference.Cyclic(24, new Curve.Linear(12))
            : Difference.symmetric(new Curve.Linear(range == null ? 0 : range.width())));
  }
}
