package dev.precedent.store;

import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import dev.precedent.support.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Copies every table from one database to another, of either kind. */
final class StoreCopy {
  private static final int BATCH = 1_000;

  private final Handle from;
  private final Handle into;
  private final Tables written;

  StoreCopy(Tables from, Tables into) {
    this.from = from.handle;
    this.into = into.handle;
    written = into;
  }

  /**
   * An earlier state must not give back access that was taken away, nor begin to delete by itself.
   */
  Map<String, Long> replace(String target) {
    List<String> revoked = texts("SELECT hash FROM tokens WHERE revoked IS NOT NULL");
    List<String> removed =
        texts(
            "SELECT subject FROM events WHERE type = 'webhook.removed' EXCEPT SELECT name FROM"
                + " webhooks");
    SettingTable settings = new SettingTable(into);
    Optional<String> retention = settings.get(SettingTable.RETENTION);
    List<String> tables = tables();
    for (int i = tables.size() - 1; i >= 0; i--) {
      into.execute("DELETE FROM " + tables.get(i));
    }
    Map<String, Long> counts = run(target);
    into.execute("DELETE FROM sessions");
    revoked.forEach(
        hash ->
            into.execute(
                "UPDATE tokens SET revoked = ? WHERE hash = ? AND revoked IS NULL",
                Timestamps.now(),
                hash));
    removed.forEach(name -> into.execute("DELETE FROM webhooks WHERE name = ?", name));
    retention.ifPresent(periods -> settings.put(SettingTable.RETENTION, periods));
    return counts;
  }

  private List<String> texts(String query) {
    return into.select(query).mapTo(String.class).list();
  }

  private static List<String> tables() {
    return Migrations.tables().stream().filter(table -> !table.equals("owner")).toList();
  }

  Map<String, Long> run(String target) {
    List<String> tables = tables();
    into.execute("DELETE FROM settings");
    for (String table : tables) {
      if (into.select("SELECT 1 FROM " + table + " LIMIT 1")
          .mapTo(Integer.class)
          .findOne()
          .isPresent()) {
        throw new InputException(
                target + " is not empty, and was left as it is. Copy into a new store.")
            .advising(Remedy.Action.REPLACE_STORE);
      }
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    tables.forEach(
        table ->
            counts.put(
                table,
                from.select("SELECT * FROM " + table)
                    .scanResultSet((rows, context) -> copy(table, rows.get()))));
    written.events().beginCopy();
    return counts;
  }

  private long copy(String table, ResultSet rows) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    long count = 0;
    String insert =
        "INSERT INTO "
            + table
            + " VALUES ("
            + String.join(", ", Collections.nCopies(columns, "?"))
            + ")";
    List<List<Object>> batch = new ArrayList<>();
    while (rows.next()) {
      List<Object> row = new ArrayList<>(columns);
      for (int column = 1; column <= columns; column++) {
        row.add(rows.getObject(column));
      }
      batch.add(row);
      if (++count % BATCH == 0) {
        written.batch(insert, batch);
        batch.clear();
      }
    }
    written.batch(insert, batch);
    return count;
  }
}
