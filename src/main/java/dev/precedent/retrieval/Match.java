package dev.precedent.retrieval;

import dev.precedent.model.Precedent;
import dev.precedent.model.Values;

/**
 * A retrieved case.
 *
 * @param precedent the case as an answer cites it
 * @param bestPoint its problem, with virtual attributes, and each region at its best point
 * @param regions how many of its problem's values are regions
 * @param constrained whether it has constraints
 */
public record Match(Precedent precedent, Values bestPoint, int regions, boolean constrained) {
  /** This match with its forest proximity. */
  Match near(double proximity) {
    return new Match(precedent.near(proximity), bestPoint, regions, constrained);
  }
}
