package dev.precedent.cycle.retain;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.history.Origin;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The retain phase. The process tells it which case to keep, with no lock held, so a slow rule
 * holds up nobody. It then writes that within the transaction of the verdict.
 */
public final class Retention {
  private final Decision decision;
  private final @Nullable VerdictReport report;
  private final long revision;
  private final Optional<Case> earlier;
  private Optional<Case> kept = Optional.empty();

  /**
   * @param report the latest verdict, if one has come
   * @param earlier the case that the decision has already
   * @param revision that of the cases, in whose names the report is
   */
  public Retention(
      Decision decision, @Nullable VerdictReport report, Optional<Case> earlier, long revision) {
    this.revision = revision;
    this.decision = decision;
    this.report = report;
    this.earlier = earlier;
  }

  /** Takes the case that is to be added, or to revise the earlier one. */
  public void store(Case confirmed) {
    kept = Optional.of(confirmed);
  }

  /** Keeps no case after all, since the answer is withheld or waits again. */
  public void withhold() {
    kept = Optional.empty();
  }

  public long revision() {
    return revision;
  }

  public boolean hasStored() {
    return kept.isPresent();
  }

  /** Changes the cases as the process has settled, which left the decision so. */
  public void write(Tables tables, Decision after, Vocabulary vocabulary) {
    if (report == null) {
      return;
    }
    boolean over =
        after.process().waits().isEmpty() && after.outcome().map(Outcome::retained).isEmpty();
    if (kept.isEmpty() && over && !after.holdsOutcome()) {
      discard(tables, report, vocabulary);
    } else if (kept.isPresent() && !kept.equals(earlier)) {
      try (Revision change = tables.revise(report.note().by())) {
        change.put(kept.get(), new Origin(report.verdict().toString(), "", decision.id()));
      }
    }
  }

  /** Notes in the audit log what has become of the decision's case. */
  public void audit(Tables tables) {
    Optional<Case> now = tables.cases().current(decision.id());
    if (report != null && !now.equals(earlier)) {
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
  private void discard(Tables tables, VerdictReport report, Vocabulary vocabulary) {
    Case confirmed = report.confirmed();
    List<Outcome> all = decision.outcomes();
    int first = all.size() - Approvals.given(all).size();
    if (confirmed == null && first > 0 && !all.get(first - 1).held().isEmpty()) {
      return;
    }
    if (earlier.isPresent()
        && (confirmed == null || !earlier.get().solution().equals(confirmed.solution()))) {
      try (Revision change = tables.revise(report.note().by())) {
        change.retire(decision.id());
      }
    }
    if (confirmed != null
        && decision.outcomes().isEmpty()
        && tables.cases().current(decision.id()).isEmpty()) {
      tables.cases().countDiscarded(vocabulary.classOf(confirmed.solution()));
    }
  }
}
