package dev.precedent;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.InputException;
import dev.precedent.model.Spelling;
import dev.precedent.store.Citations;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Locale;

/** The decisions that a domain has stored. */
public final class Decisions {
  private final Workspace workspace;

  Decisions(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A decision with its precedents as they were then, whatever has changed since. */
  public Decision get(String id) {
    Decision stored = workspace.store.read(tables -> require(tables, id));
    Domain domain = workspace.knowledge(stored.knowledge()).domain();
    return workspace.store.read(tables -> Citations.restore(stored, domain, tables.cases()));
  }

  /** The latest decisions, newest first. */
  public List<DecisionSummary> latest(int limit) {
    if (limit < 0) {
      throw new InputException("a limit cannot be negative.");
    }
    return workspace.store.read(tables -> tables.decisions().latest(limit));
  }

  static Decision require(Tables tables, String id) {
    return tables
        .decisions()
        .find(id.strip().toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new InputException(
                    "no decision "
                        + Spelling.quote(id)
                        + " in this domain. A dry run stores none."));
  }
}
