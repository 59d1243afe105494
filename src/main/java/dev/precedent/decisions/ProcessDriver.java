package dev.precedent.decisions;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.calls.CallMaker;
import dev.precedent.calls.StoredAddresses;
import dev.precedent.calls.TaskCall;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Outcome;
import dev.precedent.model.Role;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.WaitingInstance;
import dev.precedent.store.WaitingInstance.Timer;
import dev.precedent.support.Background;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes a decision past its calls, messages and timers. Each is a wait in the store: the call is
 * made and the process runs with no lock held, and one transaction then records both.
 */
public final class ProcessDriver {
  private static final int AT_ONCE = 100;
  private static final int THREADS = 8;
  private static final long FIRST_RETRY_MILLIS = 15_000;
  private static final long LONGEST_RETRY_MILLIS = 3_600_000;

  /** A process that goes on calling is left to the timers after so many calls. */
  private static final int CALLS = 100;

  private final Workspace workspace;

  public ProcessDriver(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * Makes the calls that a decision has just come to, and gives it as it then stands.
   *
   * @param cases those that it was answered from, if they are at hand
   */
  Decision callOut(Decision decision, Optional<CaseBase> cases) {
    if (decision.process().waitsFor(Wait.Kind.CALL).isEmpty()) {
      return decision;
    }
    callOut(new Resumption(workspace, decision.id(), cases), timer -> timer.count() == 0);
    return read(decision.id());
  }

  /** Gives a decision the message that it waits for. */
  public Decision send(String id, String message, Map<String, ?> findings) {
    workspace.caller().require(Role.CALLER);
    return new StoredDecisions(workspace)
        .once(
            List.of("message", id, message, findings),
            idempotency -> {
              Resumption resumption = new Resumption(workspace, id, Optional.empty());
              resumption.advance(
                  seen -> Optional.of(messageFor(seen, message, findings)), idempotency);
              callOut(resumption, timer -> timer.count() == 0);
              return idempotency.settle(workspace.store(), read(id));
            });
  }

  /**
   * Fires a decision's timers that are due, and makes its calls now, whatever has become of them.
   */
  public Decision resume(String id) {
    workspace.caller().require(Role.CALLER);
    Resumption resumption = new Resumption(workspace, id, Optional.empty());
    List<Timer> open = resumption.see().waiting().map(WaitingInstance::timers).orElse(List.of());
    int fired = 0;
    while (fired < AT_ONCE && fire(resumption)) {
      fired++;
    }
    callOut(resumption, timer -> timer.count() == 0 || open.contains(timer));
    return read(id);
  }

  /** Fires some timers that are due, makes again the calls that are, and tells how many. */
  public int fireTimers() {
    Queue<String> due =
        new ConcurrentLinkedQueue<>(
            workspace
                .store()
                .read(tables -> tables.reviews().due(System.currentTimeMillis(), AT_ONCE)));
    Supplier<Integer> worker =
        () -> {
          int count = 0;
          for (String id = due.poll(); id != null; id = due.poll()) {
            count +=
                fire(new Resumption(workspace.as(Caller.NOBODY), id, Optional.empty())) ? 1 : 0;
          }
          return count;
        };
    // A slow call must not hold up every other timer.
    return Stream.generate(() -> Background.start(worker))
        .limit(Math.min(THREADS, due.size()))
        .toList()
        .stream()
        .mapToInt(Supplier::get)
        .sum();
  }

  /** False if none is due, or if another node, a verdict or an erasure came first. */
  private boolean fire(Resumption resumption) {
    try {
      Resumption.Seen seen = resumption.see();
      Timer timer =
          seen.waiting()
              .flatMap(WaitingInstance::next)
              .filter(each -> each.due() <= System.currentTimeMillis())
              .orElse(null);
      if (timer == null) {
        return false;
      }
      Step step = seen.cycle().process().step(timer.node());
      boolean done =
          step.work() instanceof Work.Call
              ? call(resumption, seen, timer)
              : expire(resumption, step, timer);
      if (done) {
        callOut(
            resumption,
            each ->
                each.count() == 0
                    && seen.waiting().orElseThrow().timers().stream().noneMatch(each::equals));
      }
      return done;
    } catch (InputException e) {
      if (e.kind() != InputException.Kind.MISSING) {
        throw e;
      }
      return false;
    }
  }

  private boolean expire(Resumption resumption, Step step, Timer timer) {
    Predicate<Resumption.Seen> stands =
        seen -> seen.waiting().filter(waiting -> waiting.timers().contains(timer)).isPresent();
    TaskResult result =
        TaskResult.of(new Wait(step.id(), step.name(), Wait.Kind.TIMER), Values.NONE, "", "");
    try {
      return resumption.advance(
          seen -> stands.test(seen) ? Optional.of(result) : Optional.empty(), Idempotency.NONE);
    } catch (RuleException e) {
      return resumption.fail(stands, timer, result, "A timer failed: " + e.getMessage());
    }
  }

  private void callOut(Resumption resumption, Predicate<Timer> wanted) {
    for (int made = 0; made < CALLS; made++) {
      Resumption.Seen seen = resumption.see();
      Optional<Timer> next =
          seen.waiting().stream()
              .flatMap(waiting -> waiting.timers().stream())
              .filter(
                  timer ->
                      seen.cycle().process().step(timer.node()).work() instanceof Work.Call
                          && wanted.test(timer))
              .findFirst();
      if (next.isEmpty()) {
        return;
      }
      call(resumption, seen, next.get());
    }
  }

  /** False if another has taken the call on. */
  private boolean call(Resumption resumption, Resumption.Seen seen, Timer due) {
    Step step = seen.cycle().process().step(due.node());
    Work.Call work = (Work.Call) step.work();
    WaitingInstance waiting = seen.waiting().orElseThrow();
    // While its time runs, nobody else makes the call.
    boolean covered =
        due.count() == 0 && due.due() - System.currentTimeMillis() > work.longest().toMillis();
    if (!covered
        && !resumption.replace(
            seen, seen.decision(), waiting.moving(due, OptionalLong.of(work.lostAt())), "", "")) {
      return false;
    }
    Wait wait = new Wait(step.id(), work.name(), Wait.Kind.CALL);
    TaskResult result =
        workspace.isScratch()
            ? TaskResult.of(wait, Values.NONE, "not called", "")
            : new CallMaker(new StoredAddresses(workspace.store()), seen.knowledge().authored())
                .make(wait, request(seen, wait));
    Function<Resumption.Seen, Optional<Timer>> own =
        now ->
            now.waiting().stream()
                .flatMap(each -> each.timers().stream())
                .filter(timer -> timer.job().equals(due.job()) && timer.node().equals(due.node()))
                .findAny();
    if (!result.error().isEmpty()
        && (result.error().equals(CallMaker.UNSET)
            || seen.cycle().process().catcher(step, result.error()).isEmpty())) {
      postpone(resumption, own, wait.failing(result.note()));
      return true;
    }
    try {
      resumption.advance(now -> own.apply(now).map(timer -> result), Idempotency.NONE);
    } catch (RuleException e) {
      own.apply(resumption.see())
          .ifPresent(
              timer ->
                  resumption.fail(
                      now -> own.apply(now).isPresent(),
                      timer,
                      result,
                      "The process failed after " + wait.described() + ": " + e.getMessage()));
    }
    return true;
  }

  /**
   * An error that no boundary event takes loses nothing: the decision says so, and waits for a
   * later attempt.
   */
  private void postpone(
      Resumption resumption, Function<Resumption.Seen, Optional<Timer>> own, Wait failed) {
    while (true) {
      Resumption.Seen seen = resumption.see();
      Timer timer = own.apply(seen).orElse(null);
      if (timer == null) {
        return;
      }
      Decision decision = seen.decision();
      long pause =
          Math.min(LONGEST_RETRY_MILLIS, FIRST_RETRY_MILLIS << Math.min(timer.count() / 2, 20));
      if (resumption.replace(
          seen,
          decision.awaiting(
              decision.process().waits().stream()
                  .map(each -> each.task().equals(failed.task()) ? failed : each)
                  .toList()),
          seen.waiting()
              .orElseThrow()
              .moving(timer, OptionalLong.of(System.currentTimeMillis() + pause)),
          decision.process().waits().contains(failed) ? "" : "decision.call-failed",
          failed.name())) {
        return;
      }
    }
  }

  private static TaskCall request(Resumption.Seen seen, Wait wait) {
    Decision decision = seen.decision();
    long earlier =
        decision.process().tasks().stream().filter(each -> each.task().equals(wait.task())).count();
    Status status =
        requireNonNullElse(seen.waiting().orElseThrow().reached().outlook(), decision.status());
    return new TaskCall(
        decision.id() + "-" + wait.task() + "-" + (earlier + 1),
        seen.knowledge().authored().name(),
        wait.name(),
        decision.id(),
        decision.businessKey(),
        decision.date(),
        decision.given(),
        status,
        status == Status.ABSTAINED
            ? null
            : decision.waits()
                ? Optional.ofNullable(decision.process().pending()).orElse(decision.solution())
                : decision.outcome().map(Outcome::solution).orElse(null),
        decision.outcome().map(outcome -> outcome.verdict().toString()).orElse(""));
  }

  private TaskResult messageFor(Resumption.Seen seen, String message, Map<String, ?> findings) {
    Decision decision = seen.decision();
    StoredDecisions.requireLatest(decision);
    List<String> known = seen.cycle().process().messages();
    if (!Spelling.isAmong(message, known)) {
      throw new InputException(
          "the process takes no message "
              + Spelling.quote(message)
              + "."
              + (known.isEmpty() ? "" : Spelling.suggest(message, known)));
    }
    List<Wait> waits = decision.process().waits();
    Wait wait =
        decision.process().waitsFor(Wait.Kind.MESSAGE).stream()
            .filter(each -> Spelling.isAmong(message, List.of(each.name())))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        InputException.Kind.CONFLICT,
                        "decision %s does not wait for that message: %s."
                            .formatted(
                                decision.id(),
                                waits.isEmpty()
                                    ? "its status is " + decision.status()
                                    : "it waits for "
                                        + Spelling.list(
                                            waits.stream().map(Wait::described).toList()))));
    return TaskResult.of(
        wait,
        CallMaker.findings(seen.knowledge().authored(), findings),
        "",
        workspace.caller().name());
  }

  private Decision read(String id) {
    StoredDecisions stored = new StoredDecisions(workspace);
    return workspace
        .store()
        .scan(tables -> stored.complete(tables, tables.decisions().require(id)));
  }
}
