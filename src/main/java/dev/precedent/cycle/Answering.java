package dev.precedent.cycle;

import dev.precedent.cycle.bpmn.Work;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.revise.RangeSampler;
import dev.precedent.cycle.revise.WorstPoint;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.process.ProcessState;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.Match;
import dev.precedent.store.WaitingInstance;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs the process up to its first review. Nothing of that work is stored over a wait: it is done
 * again from the problem and the recorded results, which gives the same.
 */
record Answering(Engine engine, AnswerContext context, Request request, Purpose purpose) {
  /** A rehearsal passes over so many calls at most, in case the process loops on one. */
  private static final int CALLS = 50;

  Answer start() {
    Answer answer = run(findings(Values.NONE), purpose).answer();
    return purpose == Purpose.DECISION || answer.waiting().isEmpty() ? answer : rehearse(answer);
  }

  /** Goes on from a wait that a result has ended. */
  Answer resume(Decision decision, WaitingInstance waiting, TaskResult result) {
    ProcessState state = decision.process().after(result);
    ProblemTasks tasks = new ProblemTasks(context, findings(state.findings()), request, purpose);
    int done = 0;
    for (TaskResult each : state.tasks()) {
      engine.redo(tasks, decision.path().subList(done, each.step()));
      tasks.receive(each);
      done = each.step();
    }
    ProcessRun run = engine.newRun(tasks, purpose.mode());
    engine.deliver(run, waiting, result);
    return tasks.answer(run, decision);
  }

  /** Ends each wait with the request's result for it. A call without one gives nothing. */
  private Answer rehearse(Answer first) {
    List<TaskResult> left = new ArrayList<>(request.results());
    Set<String> passed = new LinkedHashSet<>();
    Answer answer = first;
    while (answer.waiting().filter(waiting -> waiting.reached().answering()).isPresent()) {
      Decision decision = answer.decision();
      WaitingInstance waiting = answer.waiting().orElseThrow();
      TaskResult next = take(left, decision, waiting).orElse(null);
      List<Wait> calls = decision.process().waitsFor(Wait.Kind.CALL);
      if (next == null
          && purpose != Purpose.REPLAY
          && !calls.isEmpty()
          && decision.process().tasks().size() < CALLS) {
        passed.add(calls.get(0).name());
        next =
            TaskResult.of(calls.get(0), Values.NONE, "not called", "")
                .ending(calls.get(0), decision.path().size());
      } else if (next == null) {
        break;
      }
      answer = resume(decision, waiting, next);
    }
    return passed.isEmpty()
        ? answer
        : answer.warning(
            "A dry run calls nobody, so this does without the findings of "
                + Spelling.list(passed)
                + ".");
  }

  private Optional<TaskResult> take(
      List<TaskResult> left, Decision decision, WaitingInstance waiting) {
    List<Wait> open = new ArrayList<>(decision.process().waits());
    waiting.timers().stream()
        .map(timer -> engine.model().step(timer.node()))
        .filter(step -> step.work() instanceof Work.Delay)
        .forEach(step -> open.add(new Wait(step.id(), step.name(), Wait.Kind.TIMER)));
    for (TaskResult result : left) {
      Optional<Wait> wait =
          open.stream()
              .filter(
                  each ->
                      result.task().isEmpty()
                          ? Spelling.isAmong(result.name(), List.of(each.name(), each.task()))
                          : each.task().equals(result.task()))
              .findFirst();
      if (wait.isPresent()) {
        left.remove(result);
        boolean taken =
            result.error().isEmpty()
                || engine
                    .model()
                    .catcher(engine.model().step(wait.get().task()), result.error())
                    .isPresent();
        if (!taken) {
          throw new InputException(
              "no boundary event takes the error "
                  + Spelling.quote(result.error())
                  + " of "
                  + result.name()
                  + ", so the decision would wait.");
        }
        TaskResult ended = result.ending(wait.get(), decision.path().size());
        return Optional.of(
            result.task().isEmpty() ? ended.against(decision, context.vocabulary()) : ended);
      }
    }
    return Optional.empty();
  }

  /**
   * The problem as it was asked, at the point that calls for most caution once tasks have added to
   * it.
   */
  private ProblemState findings(Values found) {
    ProblemState asked = ProblemState.of(request.problem(), context.vocabulary());
    ProblemState known = found.isEmpty() ? asked : asked.with(found.known(), context.vocabulary());
    if (known.regions().isEmpty()) {
      return asked;
    }
    ProblemState worst = narrowed(known);
    context.rules().watchAnew();
    return asked.like(worst);
  }

  /** Where a case with constraints suits a problem best, its ranges say what would do. */
  private ProblemState narrowed(ProblemState findings) {
    if (purpose == Purpose.CALIBRATION) {
      return findings.at(new RangeSampler(context, findings).middle());
    }
    boolean wishes =
        context.cases().hasConstraints()
            && context.cases().retrieve(context.query(findings.problem()).top(1)).stream()
                .anyMatch(Match::constrained);
    Purpose probing = purpose.asks() ? Purpose.TRIAL : purpose;
    return WorstPoint.of(
        context, wishes ? findings.wishing() : findings, each -> run(each, probing));
  }

  private WorstPoint.Tried run(ProblemState findings, Purpose why) {
    ProblemTasks tasks = new ProblemTasks(context, findings, request, why);
    ProcessRun run = engine.newRun(tasks, why.mode());
    engine.start(run);
    return new WorstPoint.Tried(findings.point(), tasks.answer(run, null), tasks.doubts());
  }
}
