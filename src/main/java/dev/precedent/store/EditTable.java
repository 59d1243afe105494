package dev.precedent.store;

import java.util.List;
import org.jdbi.v3.core.Handle;

/** The files that were edited on a server, and that no folder is yet known to hold. */
public final class EditTable {
  private final Handle handle;

  /**
   * One such file.
   *
   * @param before the hash of its content before the first of the edits
   * @param after and after the last; empty if there is no such file
   * @param scenario its text, if it is a scenario
   */
  public record Row(String path, String before, String after, String scenario, String by) {}

  EditTable(Handle handle) {
    this.handle = handle;
  }

  public List<Row> all() {
    return handle
        .select("SELECT * FROM edits ORDER BY path")
        .map(
            (row, context) ->
                new Row(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5)))
        .list();
  }

  public void add(Row row) {
    handle.execute(
        "INSERT INTO edits VALUES (?, ?, ?, ?, ?)",
        row.path,
        row.before,
        row.after,
        row.scenario,
        row.by);
  }

  public void remove(String path) {
    handle.execute("DELETE FROM edits WHERE path = ?", path);
  }

  /** Notes a change to a folder's files that belongs to a transaction. */
  public void noteFolderWrite(String token) {
    handle.execute("INSERT INTO folder_writes VALUES (?)", token);
  }

  public boolean hasFolderWrite(String token) {
    return handle
        .select("SELECT 1 FROM folder_writes WHERE token = ?", token)
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }
}
