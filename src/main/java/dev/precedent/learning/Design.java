package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.NetworkUse;
import dev.precedent.knowledge.learned.TopicFile;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.forest.Forest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A way to find neighbours.
 *
 * @param tuning what changes in the similarity
 * @param forest the forest that may choose among the most similar cases
 * @param network the network that scores values which differ
 * @param topics what the texts say about the solution
 */
record Design(
    Tuning tuning, Optional<Forest> forest, Optional<CaseNetwork> network, TopicFile topics) {
  static final Design AUTHORED =
      new Design(Tuning.NONE, Optional.empty(), Optional.empty(), TopicFile.NONE);

  Design with(Tuning other) {
    return new Design(other, forest, network, topics);
  }

  Domain applyTo(Domain authored) {
    Domain tuned = topics.applyTo(tuning.applyTo(authored));
    return network.map(tuned::believing).orElse(tuned);
  }

  /** The ways that are tried, the plainest first. */
  enum Kind {
    /** The similarity as its author wrote it. */
    AUTHORED,
    /** Learned weights, measures and virtual attributes. */
    WEIGHTED,
    /** Those, and the topics of the texts. */
    TOPICAL,
    /** The same, with topics that rest on a few telling terms, as items often do. */
    KEYWORDS,
    /** Learned weights and measures, and the axes of a linear transformation. */
    PROJECTED,
    /** The authored weights, with a network's probabilities for the scores. */
    BAYESIAN;

    static List<Kind> triedFor(Domain domain) {
      NetworkUse bayes = domain.statistics().bayes();
      boolean tabular =
          domain.similarity().criteria().stream()
              .anyMatch(each -> each.attribute().type().isPlain());
      return Stream.of(values())
          .filter(
              kind ->
                  switch (kind) {
                    case AUTHORED, WEIGHTED -> true;
                    case TOPICAL -> !Designer.texts(domain).isEmpty();
                    case KEYWORDS ->
                        !Designer.texts(domain).isEmpty()
                            && domain.composites().stream().anyMatch(each -> !each.isText());
                    case PROJECTED -> tabular;
                    case BAYESIAN -> bayes != NetworkUse.NEVER;
                  })
          .filter(kind -> bayes != NetworkUse.ALWAYS || kind == BAYESIAN)
          .toList();
    }
  }
}
