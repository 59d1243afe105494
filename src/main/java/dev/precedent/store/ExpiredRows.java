package dev.precedent.store;

import dev.precedent.model.Decision;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Deletes what is from before some time, a little in each transaction. Each call tells how many
 * went.
 */
public record ExpiredRows(Store store) {
  private static final int AT_ONCE = 200;

  private static final String FREE =
      "NOT EXISTS (SELECT 1 FROM instances i WHERE i.decision = d.number) AND status !="
          + " 'needs-review' AND NOT EXISTS (SELECT 1 FROM cases c WHERE c.decision = d.id)";

  /** Replies whose time is not known count from the first call. */
  public long replies(Instant before) {
    repeat("UPDATE replies SET at = " + System.currentTimeMillis(), "replies", "id", "at = 0");
    return repeat("DELETE FROM replies", "replies", "id", "at < " + before.toEpochMilli());
  }

  /** The latest stays, since the next one's number follows from it. */
  public long events(Instant before) {
    return repeat(
        "DELETE FROM events",
        "events",
        "number",
        "number < (SELECT COALESCE((SELECT number FROM events WHERE at >= '"
            + before
            + "' ORDER BY number LIMIT 1), MAX(number)) FROM events) AND number <= (SELECT"
            + " COALESCE(MIN(delivered), "
            + Long.MAX_VALUE
            + ") FROM webhooks)");
  }

  public long decisions(Instant before) {
    long count = 0;
    for (long after = 0; ; ) {
      long from = after;
      List<Map.Entry<Long, Decision>> old =
          store
              .read(
                  tables ->
                      tables
                          .handle
                          .select(
                              "SELECT number, body FROM decisions d WHERE number > ? AND "
                                  + FREE
                                  + " ORDER BY number LIMIT ?",
                              from,
                              AT_ONCE)
                          .map(
                              (row, context) ->
                                  Map.entry(row.getLong(1), DecisionJson.read(row.getString(2))))
                          .list())
              .stream()
              .takeWhile(each -> Instant.parse(each.getValue().created()).isBefore(before))
              .toList();
      if (old.isEmpty()) {
        return count;
      }
      count +=
          store.write(
              tables ->
                  old.stream()
                      .filter(each -> delete(tables, each.getValue().id(), before))
                      .count());
      after = old.get(old.size() - 1).getKey();
    }
  }

  private static boolean delete(Tables tables, String id, Instant before) {
    boolean due =
        tables
            .handle
            .select("SELECT body FROM decisions d WHERE id = ? AND " + FREE, id)
            .mapTo(String.class)
            .findOne()
            .map(DecisionJson::read)
            .filter(
                each ->
                    each.outcomes().stream()
                        .allMatch(outcome -> Instant.parse(outcome.at()).isBefore(before)))
            .isPresent();
    if (due) {
      tables.eraser().deleteDecision(id);
    }
    return due;
  }

  /** It takes the write lock only while there are such rows. */
  private long repeat(String change, String table, String key, String condition) {
    String some = "SELECT " + key + " FROM " + table + " WHERE " + condition + " LIMIT " + AT_ONCE;
    long count = 0;
    while (store.read(
        tables -> tables.handle.select(some).mapTo(String.class).findFirst().isPresent())) {
      count +=
          store.write(
              tables -> tables.handle.execute(change + " WHERE " + key + " IN (" + some + ")"));
    }
    return count;
  }
}
