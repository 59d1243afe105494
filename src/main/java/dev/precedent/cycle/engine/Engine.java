package dev.precedent.cycle.engine;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.store.WaitingInstance;
import dev.precedent.store.WaitingInstance.Item;
import dev.precedent.store.WaitingInstance.Seat;
import dev.precedent.store.WaitingInstance.Timer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jbpm.workflow.instance.node.WorkItemNodeInstance;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.bpmn2.BpmnVariables;
import org.kie.kogito.process.impl.AbstractProcessInstance;

/** Runs one process. Each run stays on its caller's thread; many threads may share the engine. */
public final class Engine {
  private final JbpmProcess jbpm;
  private final ProcessModel model;
  private final Expressions expressions;

  public Engine(JbpmProcess jbpm, Expressions expressions) {
    this.jbpm = jbpm;
    this.expressions = expressions;
    model = jbpm.model;
  }

  public ProcessModel model() {
    return model;
  }

  public ProcessRun newRun(TaskHandler tasks, ProcessRun.Mode mode) {
    return new ProcessRun(model, expressions, tasks, mode);
  }

  /** Runs from the start event for a new problem. */
  public void start(ProcessRun run) {
    run.next.add(ProcessInstance::start);
    jbpm.drive(run, () -> jbpm.process.createInstance(BpmnVariables.create()));
  }

  /** Runs from the start event for a confirmed outcome. */
  public void startConfirmed(ProcessRun run) {
    if (model.starts(true).isEmpty()) {
      throw model.failure(
          model.line,
          "the process has no start event for the message \"outcome\", so it cannot take a"
              + " confirmed outcome.");
    }
    run.next.add(instance -> instance.start(NodeBuilder.OUTCOME, null));
    jbpm.drive(run, () -> jbpm.process.createInstance(BpmnVariables.create()));
  }

  /** Does the work of some steps once more, to bring its handler back to where that left it. */
  public void redo(TaskHandler tasks, List<String> path) {
    ProcessRun run = newRun(tasks, ProcessRun.Mode.DRY);
    path.forEach(id -> run.perform(model.step(id)));
  }

  /**
   * Gives a verdict to a review, or with an empty name to the first. A rejection also ends every
   * other review that waits, so that none can override it.
   */
  public void judge(ProcessRun run, WaitingInstance waiting, String task, boolean rejects) {
    run.adopt(current(waiting));
    Item review = run.open.take(task);
    run.vetoed = false;
    if (rejects) {
      Stream.concat(Stream.of(review), run.open.reviews().stream())
          .distinct()
          .forEach(
              each ->
                  run.next.add(
                      instance -> {
                        if (run.open.items.contains(each)) {
                          run.vetoed = true;
                          complete(each, instance);
                        }
                      }));
    } else if (run.open.isComplete(review, run)) {
      run.next.add(instance -> complete(review, instance));
    }
    resume(run, waiting);
  }

  /** Ends a wait for a call, a message or a timer, and runs on. */
  public void deliver(ProcessRun run, WaitingInstance waiting, TaskResult result) {
    run.adopt(current(waiting));
    Step step = model.step(result.task());
    if (result.kind() == Wait.Kind.TIMER) {
      Timer timer =
          run.open.timers.stream()
              .filter(each -> each.node().equals(step.id()))
              .min(Comparator.comparingLong(Timer::due))
              .orElseThrow();
      run.open.timers.remove(timer);
      if (step.isBoundary() && !step.interrupts()) {
        run.open.schedule(step, timer.job(), timer.count() + 1, run);
      }
    }
    if (!result.error().isEmpty()) {
      run.next.add(JbpmProcess.occurrence(model.catcher(step, result.error()).orElseThrow(), run));
    } else if (step.isBoundary()) {
      run.next.add(JbpmProcess.occurrence(step, run));
    } else {
      Item item = run.open.at(step.id()).orElseThrow();
      run.next.add(instance -> complete(item, instance));
    }
    resume(run, waiting);
  }

  /** An instance with the items and timers that format 1 left in its bytes. */
  public WaitingInstance current(WaitingInstance waiting) {
    if (!waiting.items().isEmpty()) {
      return waiting;
    }
    List<Item> items = new ArrayList<>();
    List<Timer> timers = new ArrayList<>();
    ((AbstractProcessInstance<?>) WaitingInstances.load(waiting, jbpm.process))
        .executeInWorkflowProcessInstanceRead(
            instance -> {
              WaitingInstances.running(instance)
                  .filter(WorkItemNodeInstance.class::isInstance)
                  .map(WorkItemNodeInstance.class::cast)
                  .forEach(
                      task -> {
                        String id = task.getNode().getUniqueId();
                        items.add(
                            new Item(
                                task.getStringId(),
                                task.getWorkItemId(),
                                id,
                                List.of(new Seat(List.of(), false))));
                        waiting.timers().stream()
                            .filter(
                                old ->
                                    requireNonNullElse(task.getTimerInstances(), List.of())
                                        .contains(old.job()))
                            .forEach(
                                old ->
                                    timers.add(
                                        new Timer(
                                            task.getStringId(),
                                            "",
                                            old.due(),
                                            model
                                                .boundariesOf(id)
                                                .get(Integer.parseInt(old.timer()) - 1)
                                                .id(),
                                            0)));
                      });
              return items;
            });
    return new WaitingInstance(waiting.encoded(), timers, items, false, null);
  }

  private void resume(ProcessRun run, WaitingInstance waiting) {
    if (!run.next.isEmpty()) {
      jbpm.drive(run, () -> WaitingInstances.load(waiting, jbpm.process));
    }
  }

  private static void complete(Item item, ProcessInstance<?> instance) {
    instance.completeWorkItem(item.work(), Map.of());
  }
}
