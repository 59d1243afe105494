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
  /** This match with its forest proximity. */
  Match near(double proximity) {
    return new Match(precedent.near(proximity), bestPoint, regions);
  }

  /** Explains a case that a search found. */
  public static Match of(Case found, Vocabulary vocabulary, Comparison comparison) {
    Values problem = vocabulary.derive(found.problem());
    return new Match(
        comparison.explain(found, problem),
        comparison.bestPoint(problem),
        found.problem().regions());
  }
}
