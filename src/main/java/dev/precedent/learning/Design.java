package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.NetworkUse;
import dev.precedent.knowledge.learned.TopicFile;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.forest.Forest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /**
   * The same without its forest, and so without the virtual attributes that only the forest reads.
   */
  Design withoutForest() {
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>(tuning.attributes());
    attributes
        .values()
        .removeIf(each -> each.formula() != null && Objects.equals(each.weight(), 0.0));
    return new Design(
        new Tuning(attributes, tuning.minkowski()), Optional.empty(), network, topics);
  }

  Domain applyTo(Domain authored) {
    Domain tuned = topics.applyTo(tuning.applyTo(authored));
    return network.map(tuned::believing).orElse(tuned);
  }

  /** The ways that are tried, the plainest first. */
  enum Kind {
    /** The similarity as its author wrote it, which the others must beat. */
    AUTHORED,
    /** That similarity, with a forest if there is an attribute to grow one on. */
    FORESTED,
    /** Learned weights, measures and virtual attributes. */
    WEIGHTED,
    /** Those, and the topics of the texts. */
    TOPICAL,
    /** The same, with topics that rest on a few telling terms, as items often do. */
    KEYWORDS,

    /** The authored weights, with a network's probabilities for the scores. */
    BAYESIAN;

    static List<Kind> triedFor(Domain domain, Effort effort) {
      if (effort == Effort.QUICK) {
        return List.of(FORESTED);
      }
      NetworkUse bayes = domain.statistics().bayes();

      return Stream.of(values())
          .filter(
              kind ->
                  switch (kind) {
                    case FORESTED, WEIGHTED -> true;
                    case TOPICAL -> !Designer.texts(domain).isEmpty();
                    case KEYWORDS ->
                        !Designer.texts(domain).isEmpty()
                            && domain.composites().stream().anyMatch(each -> !each.isText());
                    case AUTHORED -> false;
                    case BAYESIAN -> bayes != NetworkUse.NEVER;
                  })
          .filter(kind -> bayes != NetworkUse.ALWAYS || kind == BAYESIAN)
          .toList();
    }
  }
}
