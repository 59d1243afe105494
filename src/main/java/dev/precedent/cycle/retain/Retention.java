package dev.precedent.cycle.retain;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.Optional;

/**
 * The retain phase. The process tells it which case to keep, with no lock held, so a slow rule
 * holds up nobody. It then writes that within the transaction of the verdict.
 */
public final class Retention {
  private final Decision decision;
  private final VerdictReport report;
  private final Optional<Case> earlier;
  private Optional<Case> kept = Optional.empty();

  /** The earlier case is the one that the decision has already. */
  public Retention(Decision decision, VerdictReport report, Optional<Case> earlier) {
    this.decision = decision;
    this.report = report;
    this.earlier = earlier;
  }

  /** Takes the case that is to be added, or to revise the earlier one. */
  public void store(Case confirmed) {
    kept = Optional.of(confirmed);
  }

  public boolean hasStored() {
    return kept.isPresent();
  }

  /** Changes the cases as the process has settled, which left the decision so. */
  public void write(Tables tables, Decision after, Vocabulary vocabulary) {
    if (kept.isEmpty() && !after.holdsOutcome()) {
      discard(tables, vocabulary);
    } else if (kept.isPresent() && !kept.equals(earlier)) {
      try (Revision revision = tables.revise(report.note().by())) {
        revision.put(kept.get(), new Origin(report.verdict().toString(), "", decision.id()));
      }
    }
  }

  /** Notes in the audit log what has become of the decision's case. */
  public void audit(Tables tables) {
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

  /**
   * Ends a process that has stored nothing. An earlier case of the decision is retired if it is now
   * known to be wrong. It stays if all that was rejected is an outcome that waited to replace it.
   */
  private void discard(Tables tables, Vocabulary vocabulary) {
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
}
