package dev.precedent.store.oversight;

import dev.precedent.model.Json;
import dev.precedent.model.Values;
import dev.precedent.store.CaseRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** What monitoring, renewal and reports ask about the cases as a whole. */
public final class CaseSurvey {
  /** Whether the state c is the first of its case. */
  private static final String FIRST =
      "NOT EXISTS (SELECT 1 FROM cases e WHERE e.id = c.id AND +e.added < c.added)";

  private final Handle handle;

  public CaseSurvey(Handle handle) {
    this.handle = handle;
  }

  /** How many of the current cases came in each way. */
  public Map<String, Long> sources() {
    return new TreeMap<>(
        handle
            .select(
                "SELECT action, COUNT(*) FROM states c WHERE "
                    + FIRST
                    + " AND EXISTS (SELECT 1 FROM states n WHERE n.id = c.id AND n.closed IS NULL)"
                    + " GROUP BY action")
            .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
            .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /**
   * The problems of about so many current cases, evenly spread: of those that were imported, or had
   * come by some revision.
   */
  public List<Values> sampleProblems(long revision, int count) {
    long step = Math.max(1, CaseRows.lastPosition(handle) / count);
    return handle
        .createQuery(
            "WITH RECURSIVE places (place) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT place +"
                + " :step FROM places WHERE place < :last) SELECT problem FROM places JOIN states"
                + " ON position = place WHERE +closed IS NULL AND (decision IS NULL OR +added <="
                + " :revision)")
        .bind("step", step)
        .bind("last", 2 * step * count)
        .bind("revision", revision)
        .map((row, context) -> Json.read(row.getString(1), Values.class))
        .list();
  }

  /** The solutions of so many of the latest current cases. */
  public List<Values> latestSolutions(int count) {
    return handle
        .select(
            "SELECT solution FROM states WHERE +closed IS NULL ORDER BY position DESC LIMIT ?",
            count)
        .map((row, context) -> Json.read(row.getString(1), Values.class))
        .list();
  }

  /** By id, the revision in which each case came that is newer than some revision. */
  public Map<String, Long> arrivalsAfter(long revision) {
    return handle
        .createQuery(
            "SELECT id, added FROM states c WHERE added > :after AND "
                + FIRST
                + " ORDER BY position")
        .bind("after", revision)
        .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                Map.Entry::getValue,
                (first, second) -> first,
                LinkedHashMap::new));
  }
}
