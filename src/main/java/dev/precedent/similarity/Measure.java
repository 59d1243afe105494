package dev.precedent.similarity;

import dev.precedent.model.Pairing;
import dev.precedent.model.Value;
import dev.precedent.similarity.measures.Equality;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.measures.Table;
import dev.precedent.similarity.measures.Taxonomy;
import java.util.List;
import java.util.Optional;

/**
 * The similarity of two points of one attribute, from 0 to 1. It need not be symmetric, but it must
 * be safe for many threads and always give the same score for the same pair.
 */
@FunctionalInterface
public interface Measure {

  double score(Value query, Value stored);

  /** Prepares to score many points against one. */
  default Scorer against(Value query) {
    return (stored, floor) -> score(query, stored);
  }

  /** Which parts of two points it matched; empty for a measure that takes them whole. */
  default Optional<List<Pairing>> pairings(Value query, Value stored) {
    return Optional.empty();
  }

  /** Whether it is symmetric, and 1 - score obeys the triangle inequality. */
  default boolean isMetric() {
    return false;
  }

  /** Whether it takes more than a subtraction or a look-up. */
  default boolean isCostly() {
    return !(this instanceof OrderedMeasure
        || this instanceof Equality
        || this instanceof Table
        || this instanceof Taxonomy);
  }
}
