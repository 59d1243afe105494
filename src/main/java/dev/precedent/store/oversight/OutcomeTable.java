package dev.precedent.store.oversight;

import dev.precedent.model.Decision;
import dev.precedent.store.DecisionJson;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * The decisions as monitoring reads them: by day, and in the order of their outcomes. None has its
 * precedents.
 */
public final class OutcomeTable {
  /** SQL for a decision's number among the outcomes, given 1 if it has one. */
  public static final String JUDGED =
      "CASE WHEN ? = 1 THEN COALESCE(judged, (SELECT COALESCE(MAX(judged), 0) + 1 FROM decisions"
          + " WHERE judged IS NOT NULL)) END";

  /**
   * A prime. Multiples of about its golden section spread evenly below it, in step with no cycle of
   * the problems.
   */
  private static final int LOTS = 1_000_003;

  private static final int STRIDE = 618_034;

  private final Handle handle;

  /** How many decisions a day has, and how many of those have an outcome. */
  public record Day(LocalDate day, long decisions, long outcomes) {}

  /** Some days, both ends included, and some versions of the knowledge; with none, all. */
  public record Scope(LocalDate from, LocalDate to, List<String> versions) {}

  /** The JSON of the tests of a promise, in the names of some revision. */
  public record Tests(long revision, String body) {}

  public OutcomeTable(Handle handle) {
    this.handle = handle;
  }

  /** In order. */
  public List<Day> days(Scope scope) {
    return within(
            scope,
            "SELECT day, COUNT(*), COUNT(judged) FROM decisions WHERE %s GROUP BY day ORDER BY day")
        .map(
            (row, context) ->
                new Day(LocalDate.parse(row.getString(1)), row.getLong(2), row.getLong(3)))
        .list();
  }

  /**
   * About some part of the decisions without an outcome, and another of those with one, oldest
   * first.
   */
  public List<Decision> sample(Scope scope, double ofOpen, double ofJudged) {
    return read(
        within(
                scope,
                "SELECT body FROM decisions WHERE number IN (SELECT number FROM decisions WHERE %s"
                    + " AND (number * "
                    + STRIDE
                    + ") %% "
                    + LOTS
                    + " < CASE WHEN judged IS NULL THEN :open ELSE :judged END) ORDER BY number")
            .bind("open", (long) Math.ceil(ofOpen * LOTS))
            .bind("judged", (long) Math.ceil(ofJudged * LOTS)));
  }

  /** The latest of a scope, newest first. */
  public List<Decision> latest(Scope scope, int limit) {
    return read(
        within(
                scope,
                "SELECT body FROM decisions WHERE number IN (SELECT number FROM decisions WHERE %s"
                    + " ORDER BY day DESC, number DESC LIMIT :limit) ORDER BY number DESC")
            .bind("limit", limit));
  }

  /** Those with the latest outcomes, newest first. */
  public List<Decision> latestJudged(int limit) {
    return read(
        handle.select(
            "SELECT body FROM decisions WHERE judged IS NOT NULL ORDER BY judged DESC LIMIT ?",
            limit));
  }

  /** Those of them that were made under one promise, oldest first. */
  public List<Decision> latestJudged(int limit, String promise) {
    return read(
        handle.select(
            "SELECT body FROM decisions WHERE judged > ? AND promise = ? ORDER BY judged",
            count() - limit,
            promise));
  }

  /** The number of the latest outcome, or 0. */
  public long count() {
    return handle
        .select("SELECT COALESCE(MAX(judged), 0) FROM decisions WHERE judged IS NOT NULL")
        .mapTo(Long.class)
        .one();
  }

  /** The promise under which a decision was made; empty for one of an earlier format. */
  public String promiseOf(String id) {
    return handle
        .select("SELECT promise FROM decisions WHERE id = ?", id)
        .mapTo(String.class)
        .one();
  }

  public Optional<Tests> tests(String promise) {
    return handle
        .select("SELECT revision, body FROM promise_tests WHERE promise = ?", promise)
        .map((row, context) -> new Tests(row.getLong(1), row.getString(2)))
        .findOne();
  }

  public void put(String promise, Tests tests) {
    handle.execute(
        "INSERT INTO promise_tests VALUES (?, ?, ?) ON CONFLICT (promise) DO UPDATE SET revision ="
            + " excluded.revision, body = excluded.body",
        promise,
        tests.revision,
        tests.body);
  }

  /** Some decisions of an earlier format, which have no day yet, oldest first. */
  public List<Decision> undated(int limit) {
    return read(
        handle.select(
            "SELECT body FROM decisions WHERE day = '' AND judged IS NULL ORDER BY number LIMIT ?",
            limit));
  }

  public void date(Decision decision) {
    handle.execute(
        "UPDATE decisions SET day = ?, judged = " + JUDGED + " WHERE id = ?",
        decision.date(),
        decision.standingOutcome().isPresent() ? 1 : 0,
        decision.id());
  }

  private Query within(Scope scope, String sql) {
    Query query =
        handle
            .createQuery(
                sql.formatted(
                    "day BETWEEN :from AND :to"
                        + (scope.versions.isEmpty() ? "" : " AND knowledge IN (<versions>)")))
            .bind("from", scope.from.toString())
            .bind("to", scope.to.toString());
    return scope.versions.isEmpty() ? query : query.bindList("versions", scope.versions);
  }

  private static List<Decision> read(Query query) {
    return query.mapTo(String.class).list().parallelStream()
        .map(DecisionJson::readBriefly)
        .toList();
  }
}
