package dev.precedent.cycle.retain;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.Optional;

/**
 * The retain phase: writes a confirmed outcome to the case base, within the transaction of its
 * verdict.
 */
public final class Retention {
  private final Tables tables;
  private final Decision decision;
  private final VerdictReport report;
  private final Optional<Case> earlier;
  private boolean stored;

  public Retention(Tables tables, Decision decision, VerdictReport report) {
    this.tables = tables;
    this.decision = decision;
    this.report = report;
    earlier = tables.cases().current(decision.id());
  }

  /** Adds the case, or revises the one that the decision has already. */
  public void store(Case confirmed) {
    if (!stored && !earlier.equals(Optional.of(confirmed))) {
      try (Revision revision = tables.revise(report.note().by())) {
        revision.put(confirmed, new Origin(report.verdict().toString(), "", decision.id()));
      }
    }
    stored = true;
  }

  public boolean hasStored() {
    return stored;
  }

  /**
   * Ends a process that has stored nothing. An earlier case of the decision is retired if it is now
   * known to be wrong. It stays if all that was rejected is an outcome that waited to replace it.
   */
  public void discard(Vocabulary vocabulary) {
    Case confirmed = report.confirmed();
    if (confirmed == null && decision.holdsOutcome()) {
      return;
    }
    if (earlier.isPresent()
        && (confirmed == null || !earlier.get().solution().equals(confirmed.solution()))) {
      try (Revision revision = tables.revise(report.note().by())) {
        revision.retire(decision.id());
      }
    }
    if (confirmed != null
        && decision.outcomes().isEmpty()
        && tables.cases().current(decision.id()).isEmpty()) {
      tables.cases().countDiscarded(vocabulary.classOf(confirmed.solution()));
    }
  }

  /** Notes in the audit log what has become of the decision's case. */
  public void audit() {
    Optional<Case> now = tables.cases().current(decision.id());
    if (!now.equals(earlier)) {
      tables
          .events()
          .add(
              earlier.isEmpty() ? "case.added" : now.isEmpty() ? "case.retired" : "case.edited",
              report.note().by(),
              decision.id(),
              decision.id(),
              report.verdict().toString());
    }
  }
}
