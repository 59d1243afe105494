package dev.precedent.store;

import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Status;
import dev.precedent.support.Timestamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The decisions that one transaction stores, with their citations and events. The rows are gathered
 * and sent in a few batches before the commit, since a statement costs far more than a row.
 */
public final class NewDecisions {
  private final Tables tables;
  private final Handle handle;
  private final List<List<Object>> decisions = new ArrayList<>();
  private final List<List<Object>> instances = new ArrayList<>();
  private final List<List<Object>> citations = new ArrayList<>();
  private final List<List<Object>> events = new ArrayList<>();
  private @Nullable Start start;

  /** The number of the first new decision, and the latest revision that erased a case. */
  private record Start(long number, long erasure) {}

  NewDecisions(Tables tables) {
    this.tables = tables;
    handle = tables.handle;
  }

  /**
   * Adds a decision with its {@link DecisionRows#body}. It adds nothing, and says so, if a case was
   * erased while the decision was being made.
   */
  public boolean add(
      Decision decision,
      String body,
      Optional<WaitingInstance> waiting,
      List<String> sent,
      String by,
      String promise) {
    Start from = start();
    if (from.erasure > decision.revision()) {
      return false;
    }
    long number = from.number + decisions.size();
    String status = decision.status().toString();
    decisions.add(
        List.of(
            number,
            decision.id(),
            status,
            decision.knowledge(),
            decision.businessKey(),
            decision.follows(),
            body,
            DecisionRows.due(waiting),
            decision.unusual().isEmpty() ? 0 : 1,
            by,
            Audience.of(decision),
            decision.date(),
            promise));
    decision.precedents().forEach(cited -> citations.add(List.of(number, cited.id())));
    String now = Timestamps.now();
    events.add(List.of(now, "decision.made", by, decision.id(), status, ""));
    sent.forEach(
        message ->
            events.add(List.of(now, "decision.message-sent", by, decision.id(), status, message)));
    waiting.ifPresent(instance -> instances.add(List.of(number, Json.write(instance))));
    if (waiting.isPresent() && decision.status() == Status.NEEDS_REVIEW) {
      events.add(List.of(now, "review.requested", by, decision.id(), status, ""));
    }
    return true;
  }

  void send() {
    if (decisions.isEmpty()) {
      return;
    }

    tables.batch(
        "INSERT INTO decisions (number, id, status, knowledge, business_key, follows, body, due,"
            + " novel, made_by, audience, day, promise) VALUES (?, ?, ?, ?, NULLIF(?, ''),"
            + " NULLIF(?, ''), ?, NULLIF(?, 0), ?, NULLIF(?, ''), NULLIF(?, ''), ?, ?)",
        decisions);
    tables.batch("INSERT INTO instances VALUES (?, ?)", instances);
    tables.batch("INSERT INTO uses (decision, id, cited) VALUES (?, ?, 1)", citations);
    AtomicLong number = new AtomicLong(new EventTable(handle).next() - 1);
    tables.batch(
        "INSERT INTO events (at, type, actor, decision, detail, subject, number) VALUES (?, ?, ?,"
            + " ?, ?, ?, ?)",
        events.stream()
            .map(row -> Stream.concat(row.stream(), Stream.of(number.incrementAndGet())).toList())
            .toList());
  }

  private Start start() {
    if (start == null) {
      start =
          handle
              .select(
                  "SELECT "
                      + Tables.next("decisions")
                      + ", (SELECT COALESCE(MAX(number), 0) FROM revisions WHERE erased_since IS"
                      + " NOT NULL)")
              .map((row, context) -> new Start(row.getLong(1), row.getLong(2)))
              .one();
    }
    return start;
  }
}
