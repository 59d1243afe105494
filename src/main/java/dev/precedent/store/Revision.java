package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Provenance;
import dev.precedent.model.history.Origin;
import dev.precedent.support.Timestamps;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * One change to the case base. No row is ever overwritten: the old is closed and a new one added.
 */
public final class Revision implements AutoCloseable {
  private static final int BATCH = 1_000;

  private final Handle handle;
  private final String actor;
  private final PreparedBatch inserts;
  private long number;
  private long lastPosition;

  Revision(Handle handle, String actor) {
    this.actor = actor;
    this.handle = handle;
    inserts =
        handle.prepareBatch(
            "INSERT INTO cases (id, added, position, problem, solution, explanation, fingerprint,"
                + " action, source, decision, stands_for, parents, constraints, hull, provenance)"
                + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  }

  /** Adds a case whose id was never used. */
  public void add(Case value, Origin origin) {
    begin();
    insert(value, origin, ++lastPosition);
  }

  /** Adds a case, or the next state of one, which keeps its place in the order. */
  public void put(Case value, Origin origin) {
    retire(value.id());
    long position =
        handle
            .select("SELECT position FROM cases WHERE id = ?", value.id())
            .mapTo(Long.class)
            .findFirst()
            .orElseGet(() -> ++lastPosition);
    insert(value, origin, position);
  }

  /** Closes a case's current state. */
  public void retire(String id) {
    begin();
    handle.execute("UPDATE cases SET closed = ? WHERE id = ? AND closed IS NULL", number, id);
  }

  /** Its number. Asking for it makes this a revision, even if it writes nothing. */
  public long number() {
    begin();
    return number;
  }

  /** Writes what is still buffered. */
  @Override
  public void close() {
    flush();
    inserts.close();
  }

  private void begin() {
    if (number == 0) {
      number = new CaseTable(handle).revision() + 1;
      handle.execute(
          "INSERT INTO revisions (number, at, actor) VALUES (?, ?, ?)",
          number,
          Timestamps.now(),
          actor);
      lastPosition =
          handle
              .createQuery("SELECT COALESCE(MAX(position), 0) FROM cases")
              .mapTo(Long.class)
              .one();
    }
  }

  private void insert(Case value, Origin origin, long position) {
    inserts
        .bind(0, value.id())
        .bind(1, number)
        .bind(2, position)
        .bind(3, Json.write(value.problem()))
        .bind(4, Json.write(value.solution()))
        .bind(5, value.explanation())
        .bind(6, Fingerprints.of(value))
        .bind(7, origin.action())
        .bind(8, origin.source())
        .bind(9, origin.decision())
        .bind(10, value.standsFor())
        .bind(11, origin.parents().isEmpty() ? null : Json.write(origin.parents()))
        .bind(12, value.isConstrained() ? Json.write(value.constraints()) : null)
        .bind(13, value.constraints().hull().map(Json::write).orElse(null))
        .bind(
            14, value.provenance().equals(Provenance.NONE) ? null : Json.write(value.provenance()))
        .add();
    if (inserts.size() >= BATCH) {
      flush();
    }
  }

  private void flush() {
    if (inserts.size() > 0) {
      inserts.execute();
    }
  }
}
