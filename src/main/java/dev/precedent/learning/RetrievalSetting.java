package dev.precedent.learning;

import dev.precedent.knowledge.Weighting;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.Shortlist;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How precedents are found and weighed.
 *
 * @param kind the kind of design
 * @param k how many precedents
 * @param vote how they are picked; null for the author's own weighting
 */
record RetrievalSetting(Design.Kind kind, int k, @Nullable PrecedentSelection vote) {
  /** The weight of each case of a shortlist. */
  double[] weigh(Shortlist.Scores scores, Weighting authored) {
    if (vote != null) {
      return vote.weigh(scores, k);
    }
    double[] weights = new double[scores.similarities().length];
    Arrays.setAll(
        weights, i -> i < k ? authored.weight(scores.similarities()[i]) + Double.MIN_NORMAL : 0);
    return weights;
  }

  boolean usesForest() {
    return vote != null && vote.blend() > 0;
  }
}
