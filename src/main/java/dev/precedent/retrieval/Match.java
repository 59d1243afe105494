package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Comparison;

/**
 * A retrieved case.
 *
 * @param precedent the case as an answer cites it
 * @param bestPoint its problem, with virtual attributes, and each region at its best point
 * @param regions how many of its problem's values are regions
 */
public record Match(Precedent precedent, Values bestPoint, int regions) {
  /** Explains a case that a search found. */
  public static Match of(
      Case found, double similarity, Vocabulary vocabulary, Comparison comparison) {
    Values problem = vocabulary.derive(found.problem());
    Precedent precedent =
        new Precedent(
            found.id(),
            found.revision(),
            similarity,
            null,
            found.solution(),
            null,
            found.explanation(),
            comparison.explain(problem));
    return new Match(precedent, comparison.bestPoint(problem), found.problem().regions());
  }
}
