package dev.precedent.store;

import org.jdbi.v3.core.Handle;

/** The store's tables, on one connection. */
public final class Tables {
  private final Handle handle;

  Tables(Handle handle) {
    this.handle = handle;
  }

  public CaseTable cases() {
    return new CaseTable(handle);
  }

  /** Begins a change to the cases. It becomes a revision if it writes anything. */
  public Revision revise() {
    return new Revision(handle);
  }

  public DecisionTable decisions() {
    return new DecisionTable(handle);
  }

  public BatchTable batches() {
    return new BatchTable(handle);
  }

  public LifeTable lives() {
    return new LifeTable(handle);
  }

  public KnowledgeTable knowledge() {
    return new KnowledgeTable(handle);
  }

  /** Gives the database to this domain unless another has it, and tells which has. */
  String claim(String domain) {
    handle.execute("INSERT INTO owner SELECT ? WHERE NOT EXISTS (SELECT 1 FROM owner)", domain);
    return handle.createQuery("SELECT domain FROM owner").mapTo(String.class).one();
  }
}
