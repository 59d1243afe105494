package dev.precedent.store;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Page;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.support.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The decisions that wait for a person: who has each, and when it is due. */
public final class ReviewTable {
  private static final String WAITING = " FROM decisions WHERE status = 'needs-review'";

  private static final String SELECT = "SELECT number, body, due, escalated" + WAITING;

  private final Handle handle;
  private final Numbering numbering;

  ReviewTable(Handle handle, Numbering numbering) {
    this.handle = handle;
    this.numbering = numbering;
  }

  /** Oldest first. */
  public Page<WaitingReview> page(Audience audience, long after, int limit) {
    return Page.of(
        handle
            .select(
                SELECT
                    + audience.condition()
                    + " AND number > ? AND number <= ? ORDER BY number LIMIT ?",
                after,
                numbering.settled(Numbering.Series.DECISIONS),
                limit + 1L)
            .map((row, context) -> Map.entry(row.getLong(1), read(row)))
            .list(),
        after,
        limit);
  }

  /** The escalated ones, the earliest first; then by their next timer; then those without one. */
  public List<WaitingReview> byDeadline(Audience audience, long offset, int limit) {
    return handle
        .select(
            SELECT
                + audience.condition()
                + " ORDER BY escalated IS NULL, escalated, due IS NULL, due, number LIMIT ? OFFSET"
                + " ?",
            limit,
            offset)
        .map((row, context) -> read(row))
        .list();
  }

  public Optional<WaitingReview> find(String id) {
    return handle.select(SELECT + " AND id = ?", id).map((row, context) -> read(row)).findOne();
  }

  public long count(Audience audience) {
    return handle
        .select("SELECT COUNT(*)" + WAITING + audience.condition())
        .mapTo(Long.class)
        .one();
  }

  /** The ids of some that have a timer which is due, the longest overdue first. */
  public List<String> due(long now, int limit) {
    return handle
        .select("SELECT id FROM decisions WHERE due <= ? ORDER BY due LIMIT ?", now, limit)
        .mapTo(String.class)
        .list();
  }

  /** The ids of those that someone has claimed. */
  public List<String> claimedBy(String claimant) {
    return handle
        .select(
            "SELECT DISTINCT decision FROM claims WHERE claimant = ? ORDER BY decision", claimant)
        .mapTo(String.class)
        .list();
  }

  public void claim(String id, String task, String claimant) {
    handle.execute(
        "INSERT INTO claims VALUES (?, ?, ?) ON CONFLICT (decision, task) DO UPDATE SET claimant ="
            + " excluded.claimant",
        id,
        task,
        claimant);
  }

  /**
   * Ends someone's claims on a decision or, with an empty name, everyone's. Tells whether it had
   * any.
   */
  public boolean release(String id, String claimant) {
    return handle.execute(
            "DELETE FROM claims WHERE decision = ? AND ? IN ('', claimant)", id, claimant)
        > 0;
  }

  /** By task. A claim ends with its token, even where no server runs to note that. */
  private Map<String, String> claims(String id) {
    return handle
        .select(
            "SELECT task, claimant FROM claims WHERE decision = ? AND claimant NOT IN ("
                + TokenTable.EXPIRED
                + ")",
            id,
            Timestamps.now())
        .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
        .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
  }

  /** Lets a review that begins now start without an earlier one's escalation. */
  public void renew(String id) {
    handle.execute("UPDATE decisions SET escalated = NULL WHERE id = ?", id);
  }

  /** Notes that someone who may review has said what held. */
  public void markReviewed(String id) {
    handle.execute("UPDATE decisions SET reviewed = 1 WHERE id = ?", id);
  }

  public boolean isReviewed(String id) {
    return handle
            .select("SELECT COUNT(*) FROM decisions WHERE id = ? AND reviewed = 1", id)
            .mapTo(Long.class)
            .one()
        > 0;
  }

  /** Notes the escalation, and frees the review for anyone. */
  public void escalate(String id) {
    handle.execute("UPDATE decisions SET escalated = ? WHERE id = ?", Timestamps.now(), id);
    release(id, "");
  }

  private WaitingReview read(ResultSet row) throws SQLException {
    long due = row.getLong("due");
    Decision decision = DecisionJson.read(row.getString("body"));
    Map<String, String> claims = claims(decision.id());
    List<WaitingReview.Task> tasks =
        Approvals.open(decision).stream()
            .map(
                each ->
                    new WaitingReview.Task(
                        each.task(), each.name(), each.groups(), claims.get(each.task())))
            .toList();
    return new WaitingReview(
        DecisionSummary.of(decision),
        tasks,
        tasks.stream()
            .map(WaitingReview.Task::claimant)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null),
        due == 0 ? null : Instant.ofEpochSecond(due / 1000).toString(),
        row.getString("escalated"));
  }

  /** Refuses a decision that waits for no review. */
  public WaitingReview requireOpen(Decision decision) {
    List<Wait> waits = decision.process().waits();
    return find(decision.id())
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.CONFLICT,
                    waits.isEmpty()
                        ? "decision %s does not wait for a review: %s. To record what really held, use confirm."
                            .formatted(
                                decision.id(),
                                decision
                                    .outcome()
                                    .map(last -> "it already has the verdict " + last.verdict())
                                    .orElse("its status is " + decision.status()))
                        : "decision "
                            + decision.id()
                            + " still waits for "
                            + waits.get(0).described()
                            + "."));
  }
}
