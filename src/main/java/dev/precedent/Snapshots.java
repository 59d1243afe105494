package dev.precedent;

import dev.precedent.knowledge.Domain;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.Store;

/** Keeps the searchable cases level with the store, whichever process last wrote to it. */
final class Snapshots {
  private final Store store;
  private final Domain domain;
  private volatile CaseBase latest;

  Snapshots(Store store, Domain domain) {
    this.store = store;
    this.domain = domain;
    latest = CaseBase.empty(domain.vocabulary(), domain.similarity());
  }

  /** A snapshot with every change that was committed before this call. */
  CaseBase latest() {
    long revision = store.revision();
    CaseBase known = latest;
    return known.revision() >= revision ? known : catchUp(revision);
  }

  private synchronized CaseBase catchUp(long revision) {
    long from = latest.revision();
    if (from < revision) {
      StoredCases stored = new StoredCases(domain);
      CaseBase.Edit edit = latest.edit();
      store.read(
          tables -> {
            tables.cases().closedBetween(from, revision, gone -> edit.remove(stored.fit(gone)));
            tables.cases().addedBetween(from, revision, added -> edit.add(stored.fit(added)));
            return edit;
          });
      if (from == 0) {
        stored.refuseRenames();
      }
      latest = edit.commit(revision);
    }
    return latest;
  }
}
