package dev.precedent;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;

/** Shows the knowledge behind a reasoner to Precedent's own doors. It is no part of the API. */
public final class Internals {
  private Internals() {}

  /** The files that a reasoner answers with, and what they say. */
  public static Knowledge knowledge(Reasoner reasoner) {
    return reasoner.workspace.edition().knowledge();
  }

  /** The version that made a decision. */
  public static Knowledge knowledge(Reasoner reasoner, Decision decision) {
    return reasoner
        .workspace
        .store()
        .read(tables -> reasoner.workspace.knowledge(tables, decision.knowledge()));
  }

  /** What {@code domain.yaml} says. */
  public static Domain domain(Reasoner reasoner) {
    return knowledge(reasoner).authored();
  }

  /** Whether the day of a decision can change its answer. */
  public static boolean dependsOnDate(Reasoner reasoner) {
    return reasoner.workspace.edition().cycle().get().dependsOnDate();
  }
}
