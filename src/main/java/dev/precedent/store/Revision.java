package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.history.Origin;
import java.util.Optional;

/**
 * One change to the case base, within one transaction. No row is ever overwritten: the old is
 * closed and a new one added.
 */
public final class Revision implements CaseChanges, AutoCloseable {
  private final Tables tables;
  private final String actor;
  private final CaseRows rows = new CaseRows();
  private long number;
  private long lastPosition;

  Revision(Tables tables, String actor) {
    this.tables = tables;
    this.actor = actor;
  }

  @Override
  public void add(Case value, Origin origin) {
    number();
    insert(value, origin, ++lastPosition);
  }

  @Override
  public void put(Case value, Origin origin) {
    retire(value.id());
    insert(
        value,
        origin,
        CaseRows.position(tables.handle, value.id()).orElseGet(() -> ++lastPosition));
  }

  @Override
  public void noteRow(String id, Optional<Case> row) {
    tables.importedRows().put(id, row);
  }

  /** Closes a case's current state. */
  public void retire(String id) {
    tables.handle.execute(
        "UPDATE cases SET closed = ? WHERE id = ? AND closed IS NULL", number(), id);
  }

  /** Its number. Asking for it makes this a revision, even if it writes nothing. */
  public long number() {
    if (number == 0) {
      number = tables.staging().nextRevision(actor).number();
      lastPosition = CaseRows.lastPosition(tables.handle);
    }
    return number;
  }

  /** Writes what is still buffered. */
  @Override
  public void close() {
    rows.insert(tables);
  }

  private void insert(Case value, Origin origin, long position) {
    rows.add(value, origin, number, position);
    if (rows.isFull()) {
      rows.insert(tables);
    }
  }
}
