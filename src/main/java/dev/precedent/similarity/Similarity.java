package dev.precedent.similarity;

import dev.precedent.model.Values;
import java.util.List;

/**
 * A domain's similarity: which attributes count, how each is scored, and how the scores combine.
 *
 * @param criteria the weighted attributes, in the vocabulary's order
 * @param aggregation how their scores combine
 */
public record Similarity(List<Criterion> criteria, Aggregation aggregation) {
  /** Prepares to compare cases with a problem whose virtual attributes are computed. */
  public Comparison against(Values problem) {
    return new Comparison(this, problem);
  }

  /** The part of the total weight that a problem supplies. */
  public double coverage(Values problem) {
    double given = 0;
    double total = 0;
    for (Criterion criterion : criteria) {
      given += problem.get(criterion.name()).isKnown() ? criterion.weight() : 0;
      total += criterion.weight();
    }
    return Comparison.round(given / total);
  }
}
