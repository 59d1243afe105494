package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Fires the timers of waiting reviews. The process runs with no lock held; each timer is then taken
 * out in the transaction that records its effect.
 */
public final class ReviewTimers {
  private static final int AT_ONCE = 100;
  private static final String ESCALATED = "review.escalated";

  private final Workspace workspace;

  /** A review whose next timer is due, as one read saw it. */
  private record Due(Decision decision, WaitingInstance waiting, Knowledge knowledge) {}

  /** What that timer does to it, and the events that tell so. */
  private record Fired(Decision decision, Optional<WaitingInstance> waiting, List<String> events) {}

  public ReviewTimers(Workspace workspace) {
    this.workspace = workspace.as(Caller.NOBODY);
  }

  public int fire() {
    long now = System.currentTimeMillis();
    int count = 0;
    for (String id : workspace.store().read(tables -> tables.reviews().due(now, AT_ONCE))) {
      Optional<Due> due = workspace.store().scan(tables -> due(tables, id, now));
      if (due.isPresent()) {
        Fired fired = fire(due.get());
        count += workspace.store().write(tables -> commit(tables, due.get(), fired)) ? 1 : 0;
      }
    }
    return count;
  }

  private Optional<Due> due(Tables tables, String id, long now) {
    return tables
        .decisions()
        .waiting(id)
        .filter(instance -> instance.next().filter(timer -> timer.due() <= now).isPresent())
        .map(
            waiting -> {
              Decision decision = tables.decisions().require(id);
              return new Due(decision, waiting, workspace.knowledge(tables, decision.knowledge()));
            });
  }

  private Fired fire(Due due) {
    Decision decision = due.decision;
    try {
      Cycle.Timed timed = workspace.cycles().of(due.knowledge).get().fire(decision, due.waiting);
      List<String> events = new ArrayList<>();
      if (timed.escalated()) {
        events.add(ESCALATED);
      }
      if (timed.answer().waiting().isEmpty()) {
        events.add("review.expired");
      }
      return new Fired(timed.answer().decision(), timed.answer().waiting(), events);
    } catch (RuleException e) {
      // It would fail the same way for ever. The review still waits, and says why the timer failed.
      return new Fired(
          decision.after(
              decision.status(),
              decision.solution(),
              List.of(),
              List.of("A timer failed: " + e.getMessage()),
              List.of(),
              List.of()),
          Optional.of(due.waiting.skipping()),
          List.of("review.timer-failed"));
    }
  }

  /** False if another node, a verdict or an erasure came first. */
  private boolean commit(Tables tables, Due due, Fired fired) {
    String id = due.decision.id();
    if (!tables.decisions().isUnchanged(due.decision, Optional.of(due.waiting))) {
      return false;
    }
    tables.decisions().update(fired.decision, fired.waiting);
    if (fired.events.contains(ESCALATED)) {
      tables.reviews().escalate(id);
    }
    fired.events.forEach(type -> workspace.record(tables, type, fired.decision));
    return true;
  }
}
