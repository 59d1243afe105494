package dev.precedent.store;

import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The long work that servers run, so that any node can tell how it stands. */
public final class JobTable {
  private final Handle handle;

  /** A job's JSON, and if it runs, when its node last said so, in milliseconds since 1970. */
  public record Row(String body, boolean running, long beat) {}

  JobTable(Handle handle) {
    this.handle = handle;
  }

  public void put(String id, String kind, Row row) {
    handle.execute(
        "INSERT INTO jobs VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET running ="
            + " excluded.running, beat = excluded.beat, body = excluded.body",
        id,
        kind,
        row.running ? 1 : 0,
        row.beat,
        row.body);
  }

  public Optional<Row> find(String id) {
    return handle
        .select("SELECT body, running, beat FROM jobs WHERE id = ?", id)
        .map((row, context) -> new Row(row.getString(1), row.getInt(2) == 1, row.getLong(3)))
        .findOne();
  }

  /** The id of the latest of a kind. */
  public Optional<String> latest(String kind) {
    return handle
        .select("SELECT id FROM jobs WHERE kind = ? ORDER BY beat DESC LIMIT 1", kind)
        .mapTo(String.class)
        .findOne();
  }

  /** The id of one that has said since some time that it runs. */
  public Optional<String> running(long since) {
    return handle
        .select("SELECT id FROM jobs WHERE running = 1 AND beat >= ?", since)
        .mapTo(String.class)
        .findFirst();
  }
}
