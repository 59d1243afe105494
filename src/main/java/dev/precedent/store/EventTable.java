package dev.precedent.store;

import dev.precedent.model.Page;
import dev.precedent.model.history.Event;
import dev.precedent.support.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;

/** Who did what and when. */
public final class EventTable {

  /** The setting above which the numbers go on. */
  private static final String FLOOR = "event floor";

  static final String NEXT =
      "(SELECT MAX(last) + 1 FROM (SELECT COALESCE(MAX(number), 0) AS last FROM events UNION ALL"
          + " SELECT CAST(value AS BIGINT) FROM settings WHERE name = '"
          + FLOOR
          + "') lasts)";

  private static final String SELECT =
      "SELECT e.number, e.at, e.type, e.actor, e.decision, COALESCE(d.business_key, ''), e.subject,"
          + " e.detail FROM events e LEFT JOIN decisions d ON d.id = e.decision";

  private final Handle handle;
  private final Numbering numbering;

  EventTable(Handle handle, Numbering numbering) {
    this.handle = handle;
    this.numbering = numbering;
  }

  /** Adds one of {@link Event#TYPES}. What it is not about is empty. */
  public void add(String type, String by, String decision, String subject, String detail) {
    if (!Event.TYPES.contains(type)) {
      throw new IllegalArgumentException(type);
    }
    handle.execute(
        "INSERT INTO events VALUES ("
            + numbering.next(Numbering.Series.EVENTS)
            + ", ?, ?, ?, ?, ?, ?)",
        Timestamps.now(),
        type,
        by,
        decision,
        subject,
        detail);
  }

  /** Notes that this store is a copy. */
  void beginCopy() {
    leap();
    add("store.copied", "", "", "", "");
  }

  /**
   * Another database may have gone on from here, so the numbers leap past any that it can have
   * given: to the microseconds since 1970.
   */
  void leap() {
    new SettingTable(handle)
        .put(FLOOR, String.valueOf(Math.max(next(), System.currentTimeMillis() * 1_000)));
  }

  private long next() {
    return handle.select("SELECT " + NEXT).mapTo(Long.class).one();
  }

  /** Those about a case, oldest first. */
  public List<Event> about(String id) {
    return handle
        .select(
            "SELECT number, at, type, actor, decision, '', subject, detail FROM events WHERE"
                + " subject != '' AND subject = ? AND type LIKE 'case.%' ORDER BY number",
            id)
        .map((row, context) -> read(row))
        .list();
  }

  /** Those about the knowledge and its alarms, oldest first. */
  public List<Event> ofKnowledge() {
    return handle
        .select(
            "SELECT number, at, type, actor, decision, '', subject, detail FROM events WHERE"
                + " subject != '' AND (type LIKE 'knowledge.%' OR type LIKE 'alarm.%') ORDER BY"
                + " number")
        .map((row, context) -> read(row))
        .list();
  }

  /** By person, how many verdicts of each kind they gave from one day to another. */
  public Map<String, Map<String, Long>> verdicts(String from, String until) {
    Map<String, Map<String, Long>> counts = new TreeMap<>();
    handle
        .select(
            "SELECT actor, type, COUNT(*) FROM events WHERE type IN ('review.accepted',"
                + " 'review.corrected', 'review.rejected', 'review.signed') AND SUBSTR(at, 1, 10)"
                + " >= ? AND SUBSTR(at, 1, 10) <= ? GROUP BY actor, type",
            from,
            until)
        .map(
            (row, context) ->
                Map.entry(List.of(row.getString(1), row.getString(2)), row.getLong(3)))
        .forEach(
            each ->
                counts
                    .computeIfAbsent(each.getKey().get(0), any -> new TreeMap<>())
                    .put(each.getKey().get(1).replace("review.", ""), each.getValue()));
    return counts;
  }

  /** The number of the latest, or 0. None with a lower one can come any more. */
  public long latest() {
    return numbering.settled(Numbering.Series.EVENTS);
  }

  /** Newest first, from the one below a number; 0 begins with the latest. */
  public Page<Event> before(long before, int limit, List<String> types) {
    return Page.of(
        handle
            .createQuery(
                SELECT
                    + " WHERE e.number < :before AND e.type IN (<types>) ORDER BY e.number DESC"
                    + " LIMIT :limit")
            .bind("before", before == 0 ? latest() + 1 : before)
            .bindList("types", types)
            .bind("limit", limit + 1)
            .map((row, context) -> Map.entry(row.getLong(1), read(row)))
            .list(),
        before,
        limit);
  }

  /**
   * Those of some types after a number, oldest first. The last page leads past all others, so that
   * no later call reads through them again.
   */
  public Page<Event> after(long after, int limit, List<String> types) {
    long latest = latest();
    Page<Event> page =
        Page.of(
            handle
                .createQuery(
                    SELECT
                        + " WHERE e.number > :after AND e.number <= :latest AND e.type"
                        + " IN (<types>) ORDER BY e.number LIMIT :limit")
                .bind("after", after)
                .bind("latest", latest)
                .bindList("types", types)
                .bind("limit", limit + 1)
                .map((row, context) -> Map.entry(row.getLong(1), read(row)))
                .list(),
            after,
            limit);
    return page.more() ? page : new Page<>(page.items(), Math.max(after, latest), false);
  }

  private static Event read(ResultSet row) throws SQLException {
    return new Event(
        row.getLong(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        row.getString(5),
        row.getString(6),
        row.getString(7),
        row.getString(8));
  }
}
