package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a learned linear transformation: the sum of a term for each input. An unknown
 * input counts as typical, unless too much is unknown.
 *
 * @param terms by attribute
 */
public record ProjectionAxis(Map<String, Term> terms, Vocabulary vocabulary) implements Formula {
  /** The part of the terms' sizes that must be known. */
  private static final double KNOWN = 0.85;

  /**
   * One input's part. A number gives slope (x - mean), with x held within the limits; any other
   * value gives its score, or 0 if it has none.
   *
   * @param size the standard deviation of what it gives
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Term(
      double size,
      double slope,
      double mean,
      double low,
      double high,
      @Nullable Map<String, Double> scores) {
    double at(Value point) {
      return scores == null ? 0 : scores.getOrDefault(point.toString(), 0.0);
    }

    double at(double position) {
      return slope * (Math.max(low, Math.min(high, position)) - mean);
    }
  }

  @Override
  public String text() {
    return "a learned sum";
  }

  @Override
  public Set<String> inputs() {
    return terms.keySet();
  }

  @Override
  public Value evaluate(Function<String, Value> values) {
    double least = 0;
    double most = 0;
    double known = 0;
    double all = 0;
    for (Map.Entry<String, Term> entry : terms.entrySet()) {
      Term term = entry.getValue();
      Value value = values.apply(entry.getKey());
      all += term.size;
      if (!value.isKnown()) {
        continue;
      }
      known += term.size;
      if (vocabulary.require(entry.getKey()).type() instanceof Type.Ordered line) {
        Type.Range span = line.span(value);
        least += Math.min(term.at(span.low()), term.at(span.high()));
        most += Math.max(term.at(span.low()), term.at(span.high()));
      } else if (value instanceof Value.Point) {
        least += term.at(value);
        most += term.at(value);
      } else {
        DoubleSummaryStatistics scores =
            (value instanceof Value.OneOf set
                    ? set.points().stream().mapToDouble(term::at)
                    : requireNonNullElse(term.scores, Map.of("", 0.0)).values().stream()
                        .mapToDouble(x -> x))
                .summaryStatistics();
        least += scores.getMin();
        most += scores.getMax();
      }
    }
    return known < KNOWN * all || !Double.isFinite(most - least)
        ? Value.UNKNOWN
        : Value.between(least, most);
  }
}
