package dev.precedent.store;

import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The first answer to each idempotency key. */
public final class ReplyTable {
  private final Handle handle;

  /**
   * One answer.
   *
   * @param request the hash of what was asked
   * @param body its JSON; null once it is erased
   */
  public record Reply(String request, @Nullable String body) {}

  ReplyTable(Handle handle) {
    this.handle = handle;
  }

  public Optional<Reply> find(String id) {
    return handle
        .select(
            "SELECT request, CASE WHEN r.body = '' THEN (SELECT d.body FROM decisions d WHERE d.id"
                + " = r.decision) ELSE r.body END FROM replies r WHERE id = ?",
            id)
        .map((row, context) -> new Reply(row.getString(1), row.getString(2)))
        .findOne();
  }

  /**
   * Tells whether it was the first. The decision is empty unless the body is one. An empty body
   * stands for that decision's row, until the row changes.
   */
  public boolean add(String id, String request, String decision, String body) {
    return handle.execute(
            "INSERT INTO replies VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            id,
            request,
            decision,
            body,
            System.currentTimeMillis())
        > 0;
  }

  /** Gives an answer another body, unless an erasure has changed it meanwhile. */
  public void replace(String id, String before, String body) {
    handle.execute("UPDATE replies SET body = ? WHERE id = ? AND body = ?", body, id, before);
  }
}
