package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.cycle.Cycle;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Fires the timers of waiting reviews. Each is taken out in the transaction that records its
 * effect.
 */
public final class ReviewTimers {
  private static final int AT_ONCE = 100;

  private final Workspace workspace;

  public ReviewTimers(Workspace workspace) {
    this.workspace = workspace.as(Caller.NOBODY);
  }

  public int fire() {
    long now = System.currentTimeMillis();
    int fired = 0;
    for (String id : workspace.store().read(tables -> tables.reviews().due(now, AT_ONCE))) {
      Optional<Supplier<Cycle>> cycle =
          workspace
              .store()
              .read(
                  tables ->
                      tables
                          .decisions()
                          .find(id)
                          .map(
                              each ->
                                  workspace
                                      .cycles()
                                      .of(workspace.knowledge(tables, each.knowledge()))));
      if (cycle.isPresent()
          && workspace.store().write(tables -> fire(tables, id, cycle.get(), now))) {
        fired++;
      }
    }
    return fired;
  }

  private boolean fire(Tables tables, String id, Supplier<Cycle> cycle, long now) {
    Optional<WaitingInstance> waiting =
        tables
            .decisions()
            .waiting(id)
            .filter(instance -> instance.next().filter(timer -> timer.due() <= now).isPresent());
    if (waiting.isEmpty()) {
      return false; // another node, or a verdict, came first
    }
    Decision decision = tables.decisions().require(id);
    try {
      Cycle.Timed timed = cycle.get().fire(decision, waiting.get());
      Decision after = timed.answer().decision();
      tables.decisions().update(after, timed.answer().waiting());
      if (timed.escalated()) {
        tables.reviews().escalate(id);
        workspace.record(tables, "review.escalated", after);
      }
      if (timed.answer().waiting().isEmpty()) {
        workspace.record(tables, "review.expired", after);
      }
    } catch (RuleException e) {
      // It would fail the same way for ever. The review still waits, and says why the timer failed.
      tables
          .decisions()
          .update(
              decision.after(
                  decision.status(),
                  decision.solution(),
                  List.of(),
                  List.of("A timer failed: " + e.getMessage()),
                  List.of(),
                  List.of()),
              waiting.map(WaitingInstance::skipping));
      workspace.record(tables, "review.timer-failed", decision);
    }
    return true;
  }
}
