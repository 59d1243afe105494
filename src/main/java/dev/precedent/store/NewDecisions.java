package dev.precedent.store;

import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.support.Lazy;
import dev.precedent.support.Timestamps;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The decisions that one transaction stores, with their citations and events. The rows are gathered
 * and sent in a few batches before the commit, since a statement costs far more than a row.
 */
public final class NewDecisions {
  private final Tables tables;
  private final List<Added> added = new ArrayList<>();
  private final List<List<Object>> events = new ArrayList<>();
  private final List<ReplyTable.Key> keys = new ArrayList<>();

  /** The latest revision that erased a case. */
  private final Supplier<Long> erasure;

  /** A decision's row but for its number, and the rows that go by that. */
  private record Added(List<Object> row, List<Precedent> cited, Optional<String> instance) {}

  NewDecisions(Tables tables) {
    this.tables = tables;
    erasure = new Lazy<>(() -> tables.cases().lastErasure());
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
    if (erasure.get() > decision.revision()) {
      return false;
    }
    String status = decision.status().toString();
    added.add(
        new Added(
            List.of(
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
                promise),
            decision.precedents(),
            waiting.map(Json::write)));
    String now = Timestamps.now();
    events.add(List.of(now, "decision.made", by, decision.id(), status, ""));
    sent.forEach(
        message ->
            events.add(List.of(now, "decision.message-sent", by, decision.id(), status, message)));

    if (waiting.isPresent() && decision.status() == Status.NEEDS_REVIEW) {
      events.add(List.of(now, "review.requested", by, decision.id(), status, ""));
    }
    return true;
  }

  /** Makes one of them the answer to an idempotency key. The commit is refused if that has one. */
  public void answer(ReplyTable.Key key) {
    keys.add(key);
  }

  void send() {
    if (added.isEmpty()) {
      return;
    }
    // First, since this waits for a twin of a request that another node is committing.
    tables.replies().addAll(keys);
    List<List<Object>> decisions = new ArrayList<>();
    List<List<Object>> instances = new ArrayList<>();
    List<List<Object>> citations = new ArrayList<>();
    Iterator<Long> numbers =
        tables.numbering.draw(Numbering.Series.DECISIONS, added.size()).iterator();
    for (Added each : added) {
      Long number = numbers.next();
      decisions.add(numbered(number, each.row));
      each.instance.ifPresent(body -> instances.add(List.of(number, body)));
      each.cited.forEach(cited -> citations.add(List.of(number, cited.id())));
    }
    tables.batch(
        "INSERT INTO decisions (number, id, status, knowledge, business_key, follows, body, due,"
            + " novel, made_by, audience, day, promise) VALUES (?, ?, ?, ?, NULLIF(?, ''),"
            + " NULLIF(?, ''), ?, NULLIF(?, 0), ?, NULLIF(?, ''), NULLIF(?, ''), ?, ?)",
        decisions);
    tables.batch("INSERT INTO instances VALUES (?, ?)", instances);
    tables.batch("INSERT INTO uses (decision, id, cited) VALUES (?, ?, 1)", citations);
    Iterator<Long> next = tables.numbering.draw(Numbering.Series.EVENTS, events.size()).iterator();
    events.replaceAll(row -> numbered(next.next(), row));
    tables.batch(
        "INSERT INTO events (number, at, type, actor, decision, detail, subject) VALUES (?, ?, ?,"
            + " ?, ?, ?, ?)",
        events);
  }

  private static List<Object> numbered(Long number, List<Object> row) {
    List<Object> whole = new ArrayList<>(List.of(number));
    whole.addAll(row);
    return whole;
  }
}
