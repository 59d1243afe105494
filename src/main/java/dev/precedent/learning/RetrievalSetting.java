package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Weighting;
import dev.precedent.model.Case;
import dev.precedent.retrieval.PrecedentSelection;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How precedents are found, weighed and adjusted.
 *
 * @param kind the kind of design
 * @param k how many precedents
 * @param vote how they are picked; null for the author's own weighting
 * @param smoothness that of the embedding, as a place in {@link NeuralDesigner#SMOOTHINGS}
 * @param strength the part of a trend's difference by which a number is adjusted
 */
record RetrievalSetting(
    Design.Kind kind, int k, @Nullable PrecedentSelection vote, int smoothness, double strength) {
  /** The author's own. */
  static RetrievalSetting authored(Domain domain) {
    return new RetrievalSetting(Design.Kind.AUTHORED, domain.k(), null, 0, 0);
  }

  RetrievalSetting citing(int count) {
    return new RetrievalSetting(kind, count, vote, smoothness, strength);
  }

  RetrievalSetting voting(PrecedentSelection other) {
    return new RetrievalSetting(kind, k, other, smoothness, strength);
  }

  RetrievalSetting adjusting(double other) {
    return new RetrievalSetting(kind, k, vote, smoothness, other);
  }

  /**
   * The same for all settings that differ only in the smoothness of an embedding which they do not
   * use.
   */
  RetrievalSetting essential() {
    return usesEmbedding() ? this : new RetrievalSetting(kind, k, vote, 0, strength);
  }

  /** The weight of each case of a shortlist. */
  double[] weigh(Hearing hearing, Weighting authored) {
    if (vote != null) {
      return vote.recent() == null
          ? vote.join(hearing.parts(smoothness, k))
          : hearing.weigh(vote, smoothness, k);
    }
    double[] weights = new double[hearing.listed.length];
    Arrays.setAll(
        weights, i -> i < k ? authored.weight(hearing.similarity(i)) + Double.MIN_NORMAL : 0);
    return weights;
  }

  /** Whether a case is one that the answers of the future will be like. */
  boolean isCurrent(Case held) {
    return vote == null || vote.recent() == null || held.dated() >= vote.recent().since();
  }

  boolean usesForest() {
    return vote != null && vote.blend() > 0;
  }

  boolean usesEmbedding() {
    return vote != null && vote.embedding() > 0;
  }
}
