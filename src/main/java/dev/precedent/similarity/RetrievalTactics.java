package dev.precedent.similarity;

import dev.precedent.similarity.regions.Sampling;
import org.jspecify.annotations.Nullable;

/**
 * How retrieval deals with what is costly to compare.
 *
 * @param tolerance by how much the score of a case with constraints may fall short of its best
 * @param seconds how long one search may work on such cases
 * @param sampling if given, such cases are sampled and not optimised
 * @param fishAndShrink whether the triangle inequality rules out cases under costly measures
 */
public record RetrievalTactics(
    double tolerance, double seconds, @Nullable Sampling sampling, boolean fishAndShrink) {
  /** What holds unless the domain says otherwise. */
  public static final RetrievalTactics DEFAULT = new RetrievalTactics(0.001, 5, null, false);
}
