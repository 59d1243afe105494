package dev.precedent.store;

import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.Json;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingInstance;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Decisions, and the process instances that wait on them. */
public final class DecisionTable {
  private final Handle handle;

  DecisionTable(Handle handle) {
    this.handle = handle;
  }

  /** Stores a new decision. It keeps pointers to its precedents, and none of their values. */
  public void insert(Decision decision, Optional<WaitingInstance> waiting) {
    handle.execute(
        "INSERT INTO decisions (id, status, knowledge, body, instance) VALUES (?, ?, ?, ?, ?)",
        decision.id(),
        decision.status().toString(),
        decision.knowledge(),
        body(decision),
        encoded(waiting));
  }

  public void update(Decision decision, Optional<WaitingInstance> waiting) {
    handle.execute(
        "UPDATE decisions SET corrected = ?, status = ?, body = ?, instance = ? WHERE id = ?",
        decision.outcome().filter(Outcome::corrects).isPresent() ? 1 : 0,
        decision.status().toString(),
        body(decision),
        encoded(waiting),
        decision.id());
  }

  /** Keeps a reviewer's order of a decision's precedents, in place of any earlier one. */
  public void rank(String id, List<String> cases) {
    handle.execute("UPDATE decisions SET ranking = ? WHERE id = ?", Json.write(cases), id);
  }

  /** A decision as it is stored, with a reviewer's order of its precedents if there is one. */
  public record Judged(Decision decision, List<String> ranking) {}

  /** The latest decisions that were corrected or reordered. */
  public List<Judged> judged(int limit) {
    return handle
        .select(
            "SELECT body, COALESCE(ranking, '[]') FROM decisions WHERE corrected = 1 OR ranking IS"
                + " NOT NULL ORDER BY number DESC LIMIT ?",
            limit)
        .map(
            (row, context) ->
                new Judged(
                    read(row.getString(1)), List.of(Json.read(row.getString(2), String[].class))))
        .list();
  }

  /** A decision as it is stored; {@link Citations#restore} puts its precedents' values back. */
  public Optional<Decision> find(String id) {
    return handle
        .select("SELECT body FROM decisions WHERE id = ?", id)
        .mapTo(String.class)
        .findOne()
        .map(DecisionTable::read);
  }

  public Optional<WaitingInstance> waiting(String id) {
    return handle
        .select("SELECT instance FROM decisions WHERE id = ?", id)
        .mapTo(String.class)
        .findOne()
        .map(WaitingInstance::new);
  }

  /** The decisions that wait for review, oldest first. */
  public List<DecisionSummary> inReview() {
    return summaries(
        "SELECT body FROM decisions WHERE status = ? ORDER BY number",
        Status.NEEDS_REVIEW.toString());
  }

  /** What a function takes from each of the latest decisions, newest first. */
  public <T> List<T> latest(int limit, Function<Decision, T> part) {
    return handle
        .select("SELECT body FROM decisions ORDER BY number DESC LIMIT ?", limit)
        .map((row, context) -> part.apply(read(row.getString(1))))
        .list();
  }

  public long count() {
    return handle.select("SELECT COUNT(*) FROM decisions").mapTo(Long.class).one();
  }

  private List<DecisionSummary> summaries(String sql, Object argument) {
    return handle
        .select(sql, argument)
        .map((row, context) -> DecisionSummary.of(read(row.getString(1))))
        .list();
  }

  private static Decision read(String body) {
    return Json.read(body, Decision.class);
  }

  private static String body(Decision decision) {
    return Json.write(Citations.strip(decision));
  }

  private static @Nullable String encoded(Optional<WaitingInstance> waiting) {
    return waiting.map(WaitingInstance::encoded).orElse(null);
  }
}
