package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The row that a file last gave for a case, where the state that it led to differs from it. */
public final class ImportedRowTable {
  private final Handle handle;

  ImportedRowTable(Handle handle) {
    this.handle = handle;
  }

  /** It has the names of its revision. */
  public Optional<Case> find(String id) {
    return handle
        .select("SELECT body, revision FROM imported_rows WHERE id = ?", id)
        .map((row, context) -> Json.read(row.getString(1), Case.class).at(row.getLong(2)))
        .findOne();
  }

  /** With an empty row, the case's last imported state stands for it again. */
  public void put(String id, Optional<Case> row) {
    handle.execute("DELETE FROM imported_rows WHERE id = ?", id);
    row.ifPresent(
        given ->
            handle.execute(
                "INSERT INTO imported_rows VALUES (?, (" + CaseTable.LATEST_REVISION + "), ?)",
                id,
                Json.write(given)));
  }

  List<Case> all() {
    return handle
        .select("SELECT body FROM imported_rows")
        .map((row, context) -> Json.read(row.getString(1), Case.class))
        .list();
  }
}
