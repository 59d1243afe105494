package dev.precedent.store.oversight;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.model.Json;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The renewals of the knowledge, and a rule's wish for the next one. */
public final class RenewalTable {
  /** The setting that holds why a rule wants one. */
  private static final String WANTED = "renewal wanted";

  /** That which holds the number of the latest outcome when one last began. */
  private static final String BEGUN = "renewal begun";

  /** A rule gets no renewal until so many outcomes have come since the last one began. */
  private static final int PAUSE = 50;

  private final Handle handle;
  private final Tables tables;

  /** A renewal's JSON, and its process while that waits. */
  public record Row(String body, Optional<WaitingInstance> waiting) {}

  public RenewalTable(Handle handle, Tables tables) {
    this.handle = handle;
    this.tables = tables;
  }

  /**
   * Notes a rule's wish, unless a renewal waits for an approval or the last has only just begun.
   */
  public void request(String reason) {
    if (waiting().isEmpty()
        && tables
            .settings()
            .get(BEGUN)
            .filter(last -> tables.outcomes().count() < Long.parseLong(last) + PAUSE)
            .isEmpty()) {
      tables.settings().put(WANTED, reason);
    }
  }

  /** Why a rule wants one, if any does. */
  public Optional<String> requested() {
    return tables.settings().get(WANTED);
  }

  /** Notes that one begins, and gives the wish that it meets. */
  public Optional<String> begin() {
    Optional<String> reason = requested();
    tables.settings().remove(WANTED);
    tables.settings().put(BEGUN, String.valueOf(tables.outcomes().count()));
    return reason;
  }

  public long next() {
    return handle.select("SELECT " + Tables.next("renewals")).mapTo(Long.class).one();
  }

  public void put(long number, Row row) {
    handle.execute(
        "INSERT INTO renewals VALUES (?, ?, NULLIF(?, '')) ON CONFLICT (number) DO UPDATE SET body"
            + " = excluded.body, instance = excluded.instance",
        number,
        row.body,
        row.waiting.map(Json::write).orElse(""));
  }

  public Optional<Row> find(long number) {
    return rows("WHERE number = ?", number).stream().findAny();
  }

  /** Newest first. */
  public List<Row> latest(int limit) {
    return rows("ORDER BY number DESC LIMIT ?", limit);
  }

  /** Those that wait for an approval. */
  public List<Row> waiting() {
    return rows("WHERE instance IS NOT NULL");
  }

  /**
   * Each keeps its figures, and loses the answers that it lists, which may name or quote an erased
   * case.
   */
  public void eraseChanges() {
    tables.settings().remove(WANTED);
    for (Row row : rows("WHERE body LIKE ?", "%\"changes\":[{%")) {
      ObjectNode renewal = Json.read(row.body, ObjectNode.class);
      renewal.withObject("/comparison").putArray("changes");
      put(renewal.get("number").asLong(), new Row(Json.write(renewal), row.waiting));
    }
  }

  private List<Row> rows(String clause, Object... arguments) {
    return handle
        .select("SELECT body, instance FROM renewals " + clause, arguments)
        .map(
            (row, context) ->
                new Row(
                    row.getString(1),
                    Optional.ofNullable(row.getString(2))
                        .map(json -> Json.read(json, WaitingInstance.class))))
        .list();
  }
}
