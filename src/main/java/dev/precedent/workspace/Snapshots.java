package dev.precedent.workspace;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.CaseTable;
import dev.precedent.store.Store;
import java.util.concurrent.atomic.AtomicReference;

/** Keeps the searchable cases level with the store, whichever process last wrote to it. */
public final class Snapshots {
  /** Each reader applies a smaller change by itself; a larger one is worth loading only once. */
  private static final int BULK = 200;

  private final Store store;
  private final Domain domain;
  private final AtomicReference<CaseBase> latest;

  public Snapshots(Store store, Domain domain) {
    this.store = store;
    this.domain = domain;
    latest = new AtomicReference<>(CaseBase.empty(domain.vocabulary(), domain.similarity()));
  }

  /** A snapshot with every change that was committed before this call. */
  public CaseBase latest() {
    long revision = store.revision();
    CaseBase known = requireNonNull(latest.get());
    if (known.revision() >= revision) {
      return known;
    } else if (store.read(
        tables ->
            tables.cases().changedFewerThan(BULK, known.revision())
                && !tables.cases().erasedSince(known.revision()))) {
      return at(revision);
    }
    synchronized (this) {
      return at(revision);
    }
  }

  /** A snapshot of a revision, or of any later one that was loaded before. */
  CaseBase at(long revision) {
    CaseBase known = requireNonNull(latest.get());
    if (known.revision() >= revision) {
      return known;
    }
    StoredCases stored = new StoredCases(domain);
    CaseBase.Edit edit;
    try {
      edit = store.scan(tables -> changes(tables.cases(), known, revision, stored));
    } catch (InputException e) {
      throw new InputException(InputException.Kind.OUTDATED, String.valueOf(e.getMessage()));
    }
    return latest.accumulateAndGet(
        edit.commit(revision), (old, made) -> old.revision() >= made.revision() ? old : made);
  }

  /** An erased row cannot say what it was, so after an erasure all cases are loaded anew. */
  private CaseBase.Edit changes(
      CaseTable cases, CaseBase known, long revision, StoredCases stored) {
    long from = cases.erasedSince(known.revision()) ? 0 : known.revision();
    CaseBase.Edit edit =
        (from == 0 ? CaseBase.empty(domain.vocabulary(), domain.similarity()) : known).edit();
    cases.closedBetween(from, revision, gone -> edit.remove(stored.fit(gone)));
    cases.addedBetween(from, revision, added -> edit.add(stored.fit(added)));
    if (known.revision() == 0) {
      stored.refuseRenames();
    }
    return edit;
  }
}
