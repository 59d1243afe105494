package dev.precedent.learning;

import dev.precedent.forest.Forest;
import dev.precedent.knowledge.Tuning;
import java.util.Optional;

/**
 * A way to find neighbours.
 *
 * @param tuning what changes in the similarity
 * @param forest the forest that may choose among the most similar cases
 */
record Design(Tuning tuning, Optional<Forest> forest) {
  static final Design AUTHORED = new Design(Tuning.NONE, Optional.empty());

  /** The ways that are tried, the plainest first. */
  enum Kind {
    /** The similarity as its author wrote it. */
    AUTHORED,
    /** Learned weights, measures and virtual attributes. */
    WEIGHTED,
    /** Those, and the axes of a linear transformation. */
    PROJECTED
  }
}
