package dev.precedent.similarity.measures;

import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Measure;

/**
 * A user's own measure. A failure or a score outside 0 to 1 fails the query; it is never replaced
 * by a default.
 *
 * @param name its provider's name
 * @param measure the measure
 */
public record Custom(String name, Measure measure) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    double score;
    try {
      score = measure.score(query, stored);
    } catch (RuntimeException e) {
      throw new RuleException(fault("threw " + e, query, stored), e);
    }
    if (!(score >= 0 && score <= 1)) {
      throw new RuleException(fault("gave " + score + ", not a score from 0 to 1,", query, stored));
    }
    return score;
  }

  @Override
  public boolean isMetric() {
    return measure.isMetric();
  }

  private String fault(String what, Value query, Value stored) {
    return "the measure %s %s for %s and %s."
        .formatted(
            Spelling.quote(name),
            what,
            Spelling.quote(query.toString()),
            Spelling.quote(stored.toString()));
  }
}
