package dev.precedent.similarity;

import dev.precedent.model.Value;

/** A measure that has one query's point in hand. One thread uses it. */
@FunctionalInterface
public interface Scorer {
  /** A point's score; or, if that is below a floor, any number below the floor. */
  double score(Value stored, double floor);

  /** The most that a point can score, for much less work than its score. */
  default double ceiling(Value stored) {
    return 1;
  }
}
