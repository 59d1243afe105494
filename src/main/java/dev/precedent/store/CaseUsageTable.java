package dev.precedent.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** How the cases have served, how old they are, and which are protected. */
public final class CaseUsageTable {
  private static final String LIVES =
      """
      SELECT id, %s,
        (SELECT at FROM revisions WHERE number = (SELECT MIN(added) FROM states s WHERE s.id = c.id)),
        decision IS NOT NULL OR action = 'edit',
        (SELECT COALESCE(SUM(cited), 0) FROM uses u WHERE u.id = c.id),
        (SELECT COUNT(hit) FROM uses u WHERE u.id = c.id),
        (SELECT COALESCE(SUM(hit), 0) FROM uses u WHERE u.id = c.id)
      FROM states c WHERE closed IS NULL
      """;

  private static final String NUMBER = "(SELECT number FROM decisions WHERE id = ?)";

  private final Handle handle;

  CaseUsageTable(Handle handle) {
    this.handle = handle;
  }

  /** That of every current case. */
  public Map<String, CaseRecord> all() {
    return lives(handle.select(LIVES.formatted("ROW_NUMBER() OVER (ORDER BY position DESC) - 1")));
  }

  /**
   * That of some cases, if they are current. Counting the newer ones takes time, and so is
   * optional.
   */
  public Map<String, CaseRecord> of(Collection<String> ids, boolean countNewer) {
    String newer =
        countNewer
            ? "(SELECT COUNT(*) FROM states n WHERE +n.closed IS NULL AND n.position > c.position)"
            : "0";
    Map<String, CaseRecord> lives = new HashMap<>();
    ids.forEach(
        id -> lives.putAll(lives(handle.select(LIVES.formatted(newer) + " AND id = ?", id))));
    return lives;
  }

  /**
   * The current cases that are not among so many of the latest, or were first stored so many days
   * ago; 0 is no limit.
   */
  public List<String> overdue(int latest, double days) {
    return handle
        .select(
            "SELECT id FROM states WHERE closed IS NULL AND (position <= (SELECT position FROM"
                + " states WHERE closed IS NULL AND ? > 0 ORDER BY position DESC LIMIT 1 OFFSET ?)"
                + " OR (? > 0 AND id IN (SELECT id FROM states JOIN revisions ON number = added"
                + " WHERE at < ?))) ORDER BY position",
            latest,
            latest,
            days,
            Instant.now()
                .minusSeconds((long) (Math.min(days, 1e5) * Duration.ofDays(1).toSeconds()))
                .toString())
        .mapTo(String.class)
        .list();
  }

  /** Notes which cases were right about a decision's problem, in place of any earlier such note. */
  public void judge(String decision, Map<String, Boolean> hits) {
    handle.execute("UPDATE uses SET hit = NULL WHERE decision = " + NUMBER, decision);
    hits.forEach(
        (id, hit) ->
            handle.execute(
                "INSERT INTO uses (decision, id, cited, hit) VALUES ("
                    + NUMBER
                    + ", ?, 0, ?) ON CONFLICT"
                    + " (decision, id) DO UPDATE SET hit = excluded.hit",
                decision,
                id,
                hit ? 1 : 0));
  }

  public Set<String> protectedCases() {
    return handle.select("SELECT id FROM protected").mapTo(String.class).set();
  }

  public void protect(String id, boolean wanted) {
    handle.execute(
        wanted
            ? "INSERT INTO protected VALUES (?) ON CONFLICT DO NOTHING"
            : "DELETE FROM protected WHERE id = ?",
        id);
  }

  private static Map<String, CaseRecord> lives(Query query) {
    Instant now = Instant.now();
    Map<String, Double> days = new HashMap<>();
    return query
        .map(
            (row, context) ->
                Map.entry(
                    row.getString(1),
                    new CaseRecord(
                        days.computeIfAbsent(
                            row.getString(3),
                            at ->
                                (double) Duration.between(Instant.parse(at), now).toMillis()
                                    / Duration.ofDays(1).toMillis()),
                        row.getLong(2),
                        row.getBoolean(4),
                        row.getInt(5),
                        row.getInt(6),
                        row.getInt(7))))
        .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
  }
}
