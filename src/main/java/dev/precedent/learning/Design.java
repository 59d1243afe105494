package dev.precedent.learning;

import dev.precedent.bayes.CaseNetwork;
import dev.precedent.forest.Forest;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Tuning;
import java.util.List;
import java.util.Optional;

/**
 * A way to find neighbours.
 *
 * @param tuning what changes in the similarity
 * @param forest the forest that may choose among the most similar cases
 * @param network the network that scores values which differ
 */
record Design(Tuning tuning, Optional<Forest> forest, Optional<CaseNetwork> network) {
  static final Design AUTHORED = new Design(Tuning.NONE, Optional.empty(), Optional.empty());

  Domain applyTo(Domain authored) {
    Domain tuned = tuning.applyTo(authored);
    return network.map(tuned::believing).orElse(tuned);
  }

  /** The ways that are tried, the plainest first. */
  enum Kind {
    /** The similarity as its author wrote it. */
    AUTHORED,
    /** Learned weights, measures and virtual attributes. */
    WEIGHTED,
    /** Those, and the axes of a linear transformation. */
    PROJECTED,
    /** The authored weights, with a network's probabilities for the scores. */
    BAYESIAN;

    static List<Kind> triedFor(Domain domain) {
      return switch (domain.statistics().bayes()) {
        case NEVER -> List.of(AUTHORED, WEIGHTED, PROJECTED);
        case AUTO -> List.of(values());
        case ALWAYS -> List.of(BAYESIAN);
      };
    }
  }
}
