package dev.precedent.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.model.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/** The long work that servers run, so that any node can tell how it stands. */
public final class JobTable {
  /** Why a job that has ended has no report. */
  public static final String ERASED =
      "an erasure has deleted its report, which might have shown what was erased.";

  private final Handle handle;

  /** A job's JSON, and if it runs, when its node last said so, in milliseconds since 1970. */
  public record Row(String body, boolean running, long beat) {}

  JobTable(Handle handle) {
    this.handle = handle;
  }

  public void put(String id, String kind, Row row) {
    handle.execute(
        "INSERT INTO jobs (id, kind, running, beat, body) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id)"
            + " DO UPDATE SET running = excluded.running, beat = excluded.beat, body ="
            + " excluded.body",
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

  /** The ids of all, the latest first. */
  public List<String> ids() {
    return handle
        .select("SELECT id FROM jobs ORDER BY running DESC, beat DESC")
        .mapTo(String.class)
        .list();
  }

  /** The id of one of these kinds that has said since some time that it runs. */
  public Optional<String> running(List<String> kinds, long since) {
    return handle
        .select("SELECT id FROM jobs WHERE running = 1 AND beat >= :since AND kind IN (<kinds>)")
        .bind("since", since)
        .bindList("kinds", kinds)
        .mapTo(String.class)
        .findFirst();
  }

  /** Asks it to stop, and tells whether that is news to a running job. */
  public boolean cancel(String id) {
    return handle.execute(
            "UPDATE jobs SET cancelled = 1 WHERE id = ? AND running = 1 AND cancelled = 0", id)
        > 0;
  }

  public boolean isCancelled(String id) {
    return handle
        .select("SELECT 1 FROM jobs WHERE id = ? AND cancelled = 1", id)
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** Forgets all but the latest few of a kind. */
  public void keepLatest(String kind, int count) {
    handle.execute(
        "DELETE FROM jobs WHERE kind = ? AND id NOT IN (SELECT id FROM jobs WHERE kind = ? ORDER BY"
            + " beat DESC LIMIT ?)",
        kind,
        kind,
        count);
  }

  /** Whether the refused rows or the error of one of a kind has this word, in any letter case. */
  public boolean mentions(String kind, String word) {
    Pattern whole = Pattern.compile("(?iU)(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])");
    return handle
        .select("SELECT body FROM jobs WHERE kind = ?", kind)
        .mapTo(String.class)
        .list()
        .stream()
        .map(body -> Json.read(body, ObjectNode.class))
        .anyMatch(
            job ->
                whole
                    .matcher(
                        job.at("/report/refusedRows").asText() + " " + job.path("error").asText())
                    .find());
  }

  /** Those that have ended keep their status, and lose all that may hold a value. */
  public void eraseReports() {
    for (String id :
        handle.select("SELECT id FROM jobs WHERE running = 0").mapTo(String.class).list()) {
      ObjectNode job = Json.read(find(id).orElseThrow().body, ObjectNode.class);
      handle.execute(
          "UPDATE jobs SET body = ? WHERE id = ?",
          Json.write(job.putNull("report").put("error", ERASED)),
          id);
    }
  }
}
