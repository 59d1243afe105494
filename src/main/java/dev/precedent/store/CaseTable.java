package dev.precedent.store;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Hull;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Page;
import dev.precedent.model.Provenance;
import dev.precedent.model.Values;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.oversight.RowHints;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Reads cases. Each row is one state of a case, current from its revision until it is closed. */
public final class CaseTable {
  static final String LATEST_REVISION =
      "SELECT (SELECT COALESCE(MAX(number), 0) FROM revisions) - (SELECT COUNT(*) FROM staging)";
  static final String HEAD =
      "SELECT number, stamp FROM revisions WHERE number = (" + LATEST_REVISION + ")";

  /** Whether a state only carries on what an earlier one said. */
  private static final String CARRIED =
      "(parents IS NOT NULL OR action IN ('vocabulary', 'undo', 'upgrade', 'erase', 'restore'))";

  private static final String CARRIED_FROM =
      "CASE WHEN "
          + CARRIED
          + " THEN (SELECT COALESCE(MAX(given), 1) FROM (SELECT id AS own, added AS given FROM"
          + " cases WHERE NOT "
          + CARRIED
          + ") earlier WHERE own = id AND given < added) ELSE 0 END AS carried_from";

  static final String COLUMNS =
      "SELECT id, problem, constraints, hull, solution, explanation, stands_for, provenance, added,"
          + " "
          + CARRIED_FROM;
  private static final String SELECT = COLUMNS + " FROM states ";
  private static final String LIVE_AT =
      "added <= :revision AND (closed IS NULL OR closed > :revision) ";

  private final Handle handle;

  CaseTable(Handle handle) {
    this.handle = handle;
  }

  /** The latest revision, or 0 if no case was ever stored. */
  public long revision() {
    return handle.createQuery(LATEST_REVISION).mapTo(Long.class).one();
  }

  /** The latest revision with its stamp. */
  public Head head() {
    return handle
        .select(HEAD)
        .map((row, context) -> new Head(row.getLong(1), row.getString(2)))
        .findOne()
        .orElse(Head.NONE);
  }

  /**
   * Whether a revision is part of this store's history. After a failover or a restore, it may not
   * be.
   */
  public boolean has(Head head) {
    return head.number() == 0
        || (head.number() <= revision()
            && handle
                .select(
                    "SELECT 1 FROM revisions WHERE number = ? AND stamp = ?",
                    head.number(),
                    head.stamp())
                .mapTo(Integer.class)
                .findOne()
                .isPresent());
  }

  /** How many are current. The states that were written and closed are counted in indexes. */
  public long count() {
    return handle
        .createQuery(
            "SELECT (SELECT COUNT(*) FROM cases WHERE added <= (%s)) - (SELECT COUNT(*) FROM cases WHERE closed <= (%1$s))"
                .formatted(LATEST_REVISION))
        .mapTo(Long.class)
        .one();
  }

  /** Whether any current case stands for more than itself. */
  public boolean hasMerged() {
    return handle
        .select("SELECT 1 FROM states WHERE closed IS NULL AND stands_for > 1 LIMIT 1")
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** Whether any current case is a correction, or was shaped by rules. */
  public boolean hasTaught() {
    return handle
        .select(
            "SELECT 1 FROM states WHERE closed IS NULL AND (provenance LIKE ? OR provenance LIKE ?)"
                + " LIMIT 1",
            "%\"basis\":%",
            "%\"kind\":\"corrected\"%")
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** Whether any current case has constraints. */
  public boolean hasConstrained() {
    return handle
        .select("SELECT 1 FROM states WHERE closed IS NULL AND constraints IS NOT NULL LIMIT 1")
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  public Optional<Case> current(String id) {
    return at(id, Long.MAX_VALUE);
  }

  /** A case as it was at a revision. */
  public Optional<Case> at(String id, long revision) {
    return handle
        .createQuery(SELECT + "WHERE id = :id AND " + LIVE_AT)
        .bind("id", id)
        .bind("revision", revision)
        .map((row, context) -> read(row))
        .findOne();
  }

  /** Passes on some of the current cases, in the order in which they first arrived. */
  public void page(long offset, long limit, Consumer<Case> consumer) {
    handle
        .createQuery(SELECT + "WHERE closed IS NULL ORDER BY position LIMIT :limit OFFSET :offset")
        .bind("limit", limit)
        .bind("offset", offset)
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** Passes on the cases that were current at a revision, in that order. */
  public void allAt(long revision, Consumer<Case> consumer) {
    handle
        .createQuery(SELECT + "WHERE " + LIVE_AT + "ORDER BY position")
        .bind("revision", revision)
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** The same for those that lack a solution, in no order. */
  public void unsolvedAt(long revision, Consumer<Case> consumer) {
    handle
        .createQuery(SELECT + "WHERE solution = '{}' AND " + LIVE_AT)
        .bind("revision", revision)
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** Those of the current cases that come after a place in that order. */
  public Page<Case> after(long position, int limit) {
    return Page.of(
        handle
            .select(
                COLUMNS
                    + ", position FROM states WHERE +closed IS NULL AND position > ? ORDER BY"
                    + " position LIMIT ?",
                position,
                limit + 1)
            .map((row, context) -> Map.entry(row.getLong("position"), read(row)))
            .list(),
        position,
        limit);
  }

  /** Whether anything that a revision held has been erased since. */
  public boolean erasedSince(long revision) {
    return erasedSince(revision, revision);
  }

  /** The same, where the erasures up to some revision do not count. */
  public boolean erasedSince(long revision, long known) {
    return handle
        .select(
            "SELECT 1 FROM revisions WHERE erased_since <= ? AND number > ? LIMIT 1",
            revision,
            Math.max(revision, known))
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** The latest revision that erased anything, or 0. */
  public long lastErasure() {
    return handle
        .select("SELECT COALESCE(MAX(number), 0) FROM revisions WHERE erased_since IS NOT NULL")
        .mapTo(Long.class)
        .one();
  }

  /** Whether fewer than so many states were written or closed after a revision. */
  public boolean changedFewerThan(int limit, long revision) {
    return Stream.of("added", "closed")
        .allMatch(
            column ->
                handle
                    .select(
                        "SELECT 1 FROM cases WHERE %s > ? AND %1$s <= (%s) LIMIT 1 OFFSET ?"
                            .formatted(column, LATEST_REVISION),
                        revision,
                        limit - 1)
                    .mapTo(Integer.class)
                    .findOne()
                    .isEmpty());
  }

  /** Passes on the states that were written after one revision and are current at another. */
  public void addedBetween(long after, long revision, Consumer<Case> consumer) {
    handle
        .createQuery(SELECT + "WHERE added > :after AND " + LIVE_AT)
        .bind("after", after)
        .bind("revision", revision)
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** Passes on the states that were current at one revision, and were closed by another. */
  public void closedBetween(long revision, long later, Consumer<Case> consumer) {
    handle
        .select(
            COLUMNS + " FROM cases WHERE closed > ? AND closed <= ? AND +added <= ?",
            revision,
            Math.min(later, revision()),
            revision)
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** Passes on every state whose problem may hold a text in lower case, oldest first. */
  public void statesMentioning(String text, RowHints hints, Consumer<Case> consumer) {
    handle
        .select(
            SELECT
                + "WHERE LOWER(problem) LIKE ?"
                + hints.condition("cases", "position", "added")
                + " ORDER BY position, added",
            LikePattern.holding(text))
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /**
   * Passes on every state that was written after one revision and up to another, with its case's
   * place in the order of import.
   */
  public void writtenBetween(long after, long revision, ObjLongConsumer<Case> consumer) {
    handle
        .select(COLUMNS + ", position FROM states WHERE added > ? AND added <= ?", after, revision)
        .map((row, context) -> Map.entry(read(row), row.getLong("position")))
        .forEach(each -> consumer.accept(each.getKey(), each.getValue()));
  }

  /** Counts a confirmed outcome that was not retained, by the categories of its solution. */
  public void countDiscarded(Values categories) {
    handle.execute(
        "INSERT INTO discarded VALUES (?, 1) ON CONFLICT (class) DO UPDATE SET count ="
            + " discarded.count + 1",
        Json.write(categories));
  }

  /**
   * How many cases the current ones stand for, and how many outcomes were discarded, by their
   * solution.
   */
  public Map<Values, Long> solutions() {
    Map<Values, Long> counts = new HashMap<>();
    handle
        .select(
            "SELECT solution, SUM(stands_for) FROM states WHERE closed IS NULL GROUP BY solution"
                + " UNION ALL SELECT class, count FROM discarded")
        .map((row, context) -> Map.entry(Json.read(row.getString(1), Values.class), row.getLong(2)))
        .forEach(each -> counts.merge(each.getKey(), each.getValue(), Long::sum));
    return counts;
  }

  /** Every state of a case, oldest first. */
  public List<CaseState> history(String id) {
    return handle
        .select(
            "SELECT states.*, "
                + CARRIED_FROM
                + ", made.at, made.actor, ended.at AS closed_at, ended.actor AS closer FROM states"
                + " JOIN revisions made ON made.number = added LEFT JOIN revisions ended ON"
                + " ended.number = closed WHERE id = ? ORDER BY added",
            id)
        .map(
            (row, context) ->
                new CaseState(
                    read(row),
                    new Origin(
                        row.getString("action"),
                        row.getString("source"),
                        row.getString("decision"),
                        List.of(
                            Json.read(
                                requireNonNullElse(row.getString("parents"), "[]"),
                                String[].class))),
                    row.getLong("added"),
                    row.getString("at"),
                    row.getString("actor"),
                    row.getObject("closed") == null ? null : row.getLong("closed"),
                    requireNonNullElse(row.getString("closed_at"), ""),
                    requireNonNullElse(row.getString("closer"), "")))
        .list();
  }

  /** The current cases that came from a decision and do not say how, oldest first. */
  public List<String> untraced() {
    return handle
        .select(
            "SELECT u.id FROM untraced u WHERE EXISTS (SELECT 1 FROM states c WHERE c.id = u.id AND"
                + " closed IS NULL) ORDER BY (SELECT MAX(added) FROM states c WHERE c.id = u.id AND"
                + " decision IS NOT NULL)")
        .mapTo(String.class)
        .list();
  }

  public void markTraced(String id) {
    handle.execute("DELETE FROM untraced WHERE id = ?", id);
  }

  /** The latest imported states of so many of the latest cases that had no id in their files. */
  public List<Case> latestUnnamed(int count) {
    Map<String, Case> latest = new LinkedHashMap<>();
    handle
        .select(
            SELECT
                + "WHERE action = 'import' AND id LIKE 'case-%' ORDER BY position DESC, added DESC"
                + " LIMIT ?",
            count)
        .map((row, context) -> read(row))
        .forEach(each -> latest.putIfAbsent(each.id(), each));
    return List.copyOf(latest.values());
  }

  /** Passes on the last state of each case that condensing retired, unless it has come back. */
  public void condensed(Consumer<Case> consumer) {
    handle
        .select(
            SELECT
                + "WHERE closed IN (SELECT revision FROM batches WHERE kind = 'condense' AND undone"
                + " IS NULL) AND added = (SELECT MAX(added) FROM states later WHERE later.id ="
                + " states.id) ORDER BY position")
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** Passes on the last state of each retired case, in the order of import. */
  public void retired(Consumer<Case> consumer) {
    handle
        .select(
            SELECT
                + "WHERE id IN (SELECT id FROM cases WHERE closed IS NOT NULL) AND closed IS NOT"
                + " NULL AND added = (SELECT MAX(added) FROM states later WHERE later.id ="
                + " states.id) ORDER BY position")
        .map((row, context) -> read(row))
        .forEach(consumer);
  }

  /** The ids that were made up for cases which are now erased. */
  public Set<String> spentIds() {
    return handle.select("SELECT id FROM spent_ids").mapTo(String.class).set();
  }

  /** What was ever stored, for an import to tell new cases from old. */
  public Fingerprints fingerprints() {
    return new Fingerprints(handle);
  }

  static Case read(ResultSet row) throws SQLException {
    String texts = row.getString("constraints");
    String hull = row.getString("hull");
    String provenance = row.getString("provenance");
    Constraints constraints =
        texts == null ? Constraints.NONE : Json.read(texts, Constraints.class);
    return new Case(
        row.getString("id"),
        Json.read(row.getString("problem"), Values.class),
        hull == null ? constraints : constraints.within(Json.read(hull, Hull.class)),
        Json.read(row.getString("solution"), Values.class),
        row.getString("explanation"),
        row.getInt("stands_for"),
        provenance == null ? Provenance.NONE : Json.read(provenance, Provenance.class),
        row.getLong("added"),
        row.getLong("carried_from"));
  }

  /** The current state of a case, which must have one. */
  public Case require(String id) {
    return current(id)
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.MISSING,
                    history(id).isEmpty()
                        ? "no case " + Spelling.quote(id) + "."
                        : "case " + Spelling.quote(id) + " is retired."));
  }

  /** What tells the states that were erased after a revision. */
  public ErasureMarks erasedAfter(long revision) {
    return new ErasureMarks(handle, revision);
  }
}
