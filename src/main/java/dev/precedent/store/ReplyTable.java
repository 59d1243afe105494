package dev.precedent.store;

import dev.precedent.model.InputException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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

  /**
   * A key with what it answers.
   *
   * @param decision empty unless the body is one
   * @param body empty where it is the decision's row, until that changes
   */
  public record Key(String id, String request, String decision, String body) {}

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

  /** Refuses them all if one is not the first of its id. */
  public void addAll(List<Key> keys) {
    long now = System.currentTimeMillis();
    // In one order everywhere, so that two nodes never wait for each other's keys.
    Object[] values =
        keys.stream()
            .sorted(Comparator.comparing(Key::id))
            .flatMap(key -> Stream.of(key.id, key.request, key.decision, key.body, now))
            .toArray();
    if (!keys.isEmpty()
        && handle.execute(
                "INSERT INTO replies VALUES "
                    + String.join(", ", Collections.nCopies(keys.size(), "(?, ?, ?, ?, ?)"))
                    + " ON CONFLICT DO NOTHING",
                values)
            < keys.size()) {
      throw new InputException(
          InputException.Kind.CONFLICT, "another request with this key came first.");
    }
  }

  /** Gives an answer another body, unless an erasure has changed it meanwhile. */
  public void replace(String id, String before, String body) {
    handle.execute("UPDATE replies SET body = ? WHERE id = ? AND body = ?", body, id, before);
  }
}
