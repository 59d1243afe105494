package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Status;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one stored decision on from a wait, and stores what follows unless it has changed meanwhile.
 */
final class Resumption {
  private final Workspace workspace;
  private final String id;
  private Optional<CaseBase> cases;

  /**
   * The store as one read saw it.
   *
   * @param stored the instance as it is stored
   * @param waiting and in today's form
   * @param knowledge that which the instance began under
   * @param report its latest verdict, in today's names
   * @param retained the case that the decision has already
   */
  record Seen(
      Decision decision,
      Optional<WaitingInstance> stored,
      Optional<WaitingInstance> waiting,
      Knowledge knowledge,
      Cycle cycle,
      @Nullable VerdictReport report,
      Optional<Case> retained,
      long revision) {}

  Resumption(Workspace workspace, String id, Optional<CaseBase> cases) {
    this.workspace = workspace;
    this.id = id;
    this.cases = cases;
  }

  Seen see() {
    return workspace
        .store()
        .scan(
            tables -> {
              Decision decision = tables.decisions().require(id);
              Optional<WaitingInstance> stored = tables.decisions().waiting(decision.id());
              WaitingInstance.Stage stage =
                  stored.map(WaitingInstance::reached).orElse(WaitingInstance.Stage.REVIEWING);
              Knowledge knowledge =
                  workspace.knowledge(
                      tables,
                      stage.knowledge().isEmpty() ? decision.knowledge() : stage.knowledge());
              Cycle cycle = workspace.cycles().of(knowledge).get();
              VerdictReport report =
                  stage.report().isEmpty()
                      ? null
                      : Json.read(stage.report(), VerdictReport.class)
                          .mapping(each -> tables.batches().translate(each, stage.revision()));
              return new Seen(
                  decision,
                  stored,
                  stored.map(cycle::current),
                  knowledge,
                  cycle,
                  report,
                  tables.cases().current(decision.id()),
                  tables.cases().revision());
            });
  }

  /**
   * Ends a wait with a result. False if the trigger finds that the wait is over.
   *
   * @throws RuleException if the process then fails, and nothing is stored
   */
  boolean advance(Function<Seen, Optional<TaskResult>> trigger, Idempotency idempotency) {
    while (true) {
      Seen seen = see();
      TaskResult given = trigger.apply(seen).orElse(null);
      if (given == null) {
        return false;
      }
      Decision before = seen.decision;
      WaitingInstance waiting = seen.waiting.orElseThrow();
      TaskResult result =
          given
              .ending(new Wait(given.task(), given.name(), given.kind()), before.path().size())
              .against(before, seen.knowledge.authored().vocabulary());
      Retention retention = new Retention(before, seen.report, seen.retained, seen.revision);
      Cycle.Settled settled =
          waiting.reached().answering()
              ? new Cycle.Settled(
                  seen.cycle.resume(casesFor(seen), before, waiting, result),
                  false,
                  Optional.empty())
              : seen.cycle.proceed(
                  before,
                  waiting,
                  result,
                  seen.report,
                  retention,
                  workspace.general().promiseTests(),
                  !workspace.isScratch());
      if (workspace
          .store()
          .write(tables -> commit(tables, seen, settled, result, retention, idempotency))) {
        if (settled.wantsMaintenance() && settled.answer().waiting().isEmpty()) {
          var unused =
              MaintenanceAfterOutcome.run(
                  workspace.as(Caller.NOBODY), settled.answer().decision(), Set.of());
        }
        return true;
      }
      cases = Optional.empty();
    }
  }

  /**
   * Notes that the process fails after a result, as it would for ever. While a review waits, that
   * stays and the timer goes; else the decision ends without an answer.
   */
  boolean fail(Predicate<Seen> stands, WaitingInstance.Timer timer, TaskResult result, String why) {
    Seen seen = see();
    Decision before = seen.decision;
    if (!stands.test(seen)) {
      return false;
    } else if (before.status() == Status.NEEDS_REVIEW) {
      return replace(
          seen,
          noted(before, why),
          seen.waiting.orElseThrow().moving(timer, OptionalLong.empty()),
          "review.timer-failed",
          "");
    }
    Decision recorded =
        before.withProcess(
            before
                .process()
                .after(
                    result.ending(
                        new Wait(result.task(), result.name(), result.kind()),
                        before.path().size())));
    Decision after =
        before.waits() ? recorded.abandoned(why) : noted(recorded.awaiting(List.of()), why);
    return workspace
        .store()
        .write(
            tables -> {
              boolean unchanged = tables.decisions().isUnchanged(before, seen.stored);
              if (unchanged) {
                new DecisionEvents(workspace, tables)
                    .afterResult(before, Answer.of(after, Optional.empty()), result, false);
              }
              return unchanged;
            });
  }

  /** Stores another state of a wait, with an event if a type is given. False if it has changed. */
  boolean replace(
      Seen seen, Decision decision, WaitingInstance waiting, String type, String subject) {
    return workspace
        .store()
        .write(
            tables -> {
              if (!tables.decisions().isUnchanged(seen.decision, seen.stored)) {
                return false;
              }
              tables.decisions().update(decision, Optional.of(waiting));
              if (!type.isEmpty()) {
                new DecisionEvents(workspace, tables).tell(type, decision, subject);
              }
              return true;
            });
  }

  private boolean commit(
      Tables tables,
      Seen seen,
      Cycle.Settled settled,
      TaskResult result,
      Retention retention,
      Idempotency idempotency) {
    Answer answer = settled.answer();
    Decision after = answer.decision();
    WaitingInstance.Stage stage = seen.waiting.orElseThrow().reached();
    if (!tables.decisions().isUnchanged(seen.decision, seen.stored)
        || !tables.cases().current(after.id()).equals(seen.retained)
        || (stage.answering()
            && after.precedents().stream()
                .anyMatch(cited -> tables.cases().at(cited.id(), cited.revision()).isEmpty()))) {
      return false;
    }
    if (stage.answering()) {
      tables.decisions().recite(after);
    }
    retention.write(tables, after, seen.knowledge.authored().vocabulary());
    new DecisionEvents(workspace, tables)
        .afterResult(seen.decision, answer, result, stage.signed());
    retention.audit(tables);
    settled.renewal().ifPresent(tables.renewals()::request);
    idempotency.keep(tables, after);
    return true;
  }

  /** Those that it has already searched, so that what its gateways saw stays true; else today's. */
  private CaseBase casesFor(Seen seen) {
    Decision decision = seen.decision;
    boolean free =
        !decision.steps().contains("retrieve")
            && seen.knowledge.in("").version().equals(workspace.general().knowledge().version());
    CaseBase found =
        free
            ? workspace.general().cases()
            : cases
                .filter(held -> held.revision() == decision.revision())
                .orElseGet(() -> workspace.casesAt(seen.knowledge, decision.revision()));
    cases = Optional.of(found);
    return found;
  }

  private static Decision noted(Decision decision, String why) {
    return decision.after(
        decision.status(), decision.solution(), List.of(), List.of(why), List.of(), List.of());
  }
}
