package dev.precedent.retrieval;

import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import org.jspecify.annotations.Nullable;

/**
 * A retrieved case.
 *
 * @param precedent the case as an answer cites it
 * @param bestPoint its problem, with virtual attributes, and each region at its best point
 * @param regions how many of its problem's values are regions
 * @param constrained whether it has constraints
 */
public record Match(Precedent precedent, Values bestPoint, int regions, boolean constrained) {
  /** This match with what the learned models say of it. */
  Match near(@Nullable Double proximity, @Nullable Double affinity) {
    return new Match(precedent.near(proximity, affinity), bestPoint, regions, constrained);
  }
}
