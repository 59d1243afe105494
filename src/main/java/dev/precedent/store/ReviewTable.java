package dev.precedent.store;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Page;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.support.Timestamps;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The decisions that wait for a person: who has each, and when it is due. */
public final class ReviewTable {
  private static final String WAITING = " FROM decisions WHERE status = 'needs-review'";

  /** A claim ends with its token, even where no server runs to note that. It takes the time. */
  private static final String SELECT =
      "SELECT number, body, CASE WHEN claimant IN ("
          + TokenTable.EXPIRED
          + ") THEN NULL ELSE claimant END AS claimant, due, escalated"
          + WAITING;

  private final Handle handle;

  ReviewTable(Handle handle) {
    this.handle = handle;
  }

  /** Oldest first. */
  public Page<WaitingReview> page(long after, int limit) {
    return Page.of(
        handle
            .select(
                SELECT + " AND number > ? ORDER BY number LIMIT ?",
                Timestamps.now(),
                after,
                limit + 1L)
            .map((row, context) -> Map.entry(row.getLong(1), read(row)))
            .list(),
        after,
        limit);
  }

  /** The escalated ones, the earliest first; then by their next timer; then those without one. */
  public List<WaitingReview> byDeadline(long offset, int limit) {
    return handle
        .select(
            SELECT
                + " ORDER BY escalated IS NULL, escalated, due IS NULL, due, number LIMIT ? OFFSET"
                + " ?",
            Timestamps.now(),
            limit,
            offset)
        .map((row, context) -> read(row))
        .list();
  }

  public Optional<WaitingReview> find(String id) {
    return handle
        .select(SELECT + " AND id = ?", Timestamps.now(), id)
        .map((row, context) -> read(row))
        .findOne();
  }

  public long count() {
    return handle.select("SELECT COUNT(*)" + WAITING).mapTo(Long.class).one();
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
        .select("SELECT id" + WAITING + " AND claimant = ? ORDER BY number", claimant)
        .mapTo(String.class)
        .list();
  }

  /** An empty name releases it. */
  public void claim(String id, String claimant) {
    handle.execute("UPDATE decisions SET claimant = NULLIF(?, '') WHERE id = ?", claimant, id);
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
    handle.execute(
        "UPDATE decisions SET escalated = ?, claimant = NULL WHERE id = ?", Timestamps.now(), id);
  }

  private static WaitingReview read(ResultSet row) throws SQLException {
    long due = row.getLong("due");
    return new WaitingReview(
        DecisionSummary.of(DecisionJson.read(row.getString("body"))),
        row.getString("claimant"),
        due == 0 ? null : Instant.ofEpochSecond(due / 1000).toString(),
        row.getString("escalated"));
  }

  /** Refuses a decision that does not wait, or that someone else has claimed. */
  public WaitingReview requireOpen(Decision decision, Optional<String> person) {
    WaitingReview review =
        find(decision.id())
            .orElseThrow(
                () ->
                    new InputException(
                        InputException.Kind.CONFLICT,
                        "decision %s does not wait for a review: %s. To record what really held, use confirm."
                            .formatted(
                                decision.id(),
                                decision
                                    .outcome()
                                    .map(last -> "it already has the verdict " + last.verdict())
                                    .orElse("its status is " + decision.status()))));
    String claimant = review.claimant();
    if (claimant != null && person.filter(name -> !name.equals(claimant)).isPresent()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "%s has claimed the review of decision %s. It must be released first."
              .formatted(claimant, decision.id()));
    }
    return review;
  }
}
