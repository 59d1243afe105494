package dev.precedent.store;

import dev.precedent.model.access.Webhook;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The addresses that get events, and how far each has got. */
public final class WebhookTable {
  private final Handle handle;

  /** A webhook with what only its delivery may know: its secret, and when it may next be tried. */
  public record Row(Webhook webhook, String secret, long nextTry) {}

  WebhookTable(Handle handle) {
    this.handle = handle;
  }

  /** Tells whether its name was free. */
  public boolean add(Webhook webhook, String secret) {
    return handle.execute(
            "INSERT INTO webhooks VALUES (?, ?, ?, ?, ?, 0, 0, '') ON CONFLICT DO NOTHING",
            webhook.name(),
            webhook.url(),
            secret,
            String.join(" ", webhook.types()),
            webhook.delivered())
        > 0;
  }

  public boolean remove(String name) {
    return handle.execute("DELETE FROM webhooks WHERE name = ?", name) > 0;
  }

  public List<Row> all() {
    return handle
        .select(
            "SELECT name, url, types, delivered, failures, error, secret, next_try FROM webhooks"
                + " ORDER BY name")
        .map(
            (row, context) ->
                new Row(
                    new Webhook(
                        row.getString(1),
                        row.getString(2),
                        List.of(row.getString(3).split(" ", -1)),
                        row.getLong(4),
                        row.getInt(5),
                        row.getString(6)),
                    row.getString(7),
                    row.getLong(8)))
        .list();
  }

  /**
   * Writes a row's next state, unless another node has written one since; and tells whether it did.
   */
  public boolean advance(Row seen, Row next) {
    return handle.execute(
            "UPDATE webhooks SET delivered = ?, failures = ?, error = ?, next_try = ? WHERE secret"
                + " = ? AND next_try = ? AND delivered = ?",
            next.webhook.delivered(),
            next.webhook.failures(),
            next.webhook.error(),
            next.nextTry,
            seen.secret,
            seen.nextTry,
            seen.webhook.delivered())
        > 0;
  }
}
