package dev.precedent.cycle.engine;

import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.store.WaitingInstance;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jbpm.workflow.core.node.WorkItemNode;
import org.kie.api.event.process.ProcessNodeTriggeredEvent;
import org.kie.kogito.Model;
import org.kie.kogito.internal.process.event.DefaultKogitoProcessEventListener;
import org.kie.kogito.internal.process.workitem.KogitoWorkItem;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemHandler;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemManager;
import org.kie.kogito.internal.process.workitem.WorkItemTransition;
import org.kie.kogito.process.Process;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.bpmn2.BpmnVariables;
import org.kie.kogito.process.bpmn2.StaticApplicationAssembler;
import org.kie.kogito.process.impl.DefaultProcessEventListenerConfig;
import org.kie.kogito.process.impl.DefaultWorkItemHandlerConfig;
import org.kie.kogito.process.impl.StaticProcessConfig;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;
import org.kie.kogito.services.uow.CollectingUnitOfWorkFactory;
import org.kie.kogito.services.uow.DefaultUnitOfWorkManager;

/**
 * One process in jBPM. Each run stays on its caller's thread; many threads may share the engine.
 */
public final class Engine {
  /** The message that starts the process for an outcome that no waiting review covers. */
  private static final String OUTCOME = "outcome";

  @SuppressWarnings("ThreadLocalUsage") // set and removed around each run
  private final ThreadLocal<ProcessRun> runs = new ThreadLocal<>();

  private final ProcessFile file;
  private final NodeBinder binder;
  private final Process<? extends Model> process;

  public Engine(ProcessFile file, RuleBase rules, Map<String, Class<?>> variables) {
    this.file = file;
    binder = new NodeBinder(file, rules, variables, runs::get);
    binder.connect();
    DefaultWorkItemHandlerConfig handlers = new DefaultWorkItemHandlerConfig();
    handlers.register("Service Task", new ServiceTasks());
    handlers.register("Human Task", new HumanTasks());
    StaticProcessConfig config =
        new StaticProcessConfig(
            handlers,
            new DefaultProcessEventListenerConfig(new Tracer()),
            new DefaultUnitOfWorkManager(new CollectingUnitOfWorkFactory()),
            new TimerService(runs::get));
    process =
        StaticApplicationAssembler.instance()
            .newStaticApplication(any -> new WaitingInstances<>(runs::get), config, file.process())
            .get(Processes.class)
            .processById(file.process().getId());
  }

  /** Runs from the start event for a new problem. */
  public void start(ProcessRun run) {
    drive(run, () -> process.createInstance(BpmnVariables.create()), ProcessInstance::start);
  }

  /** Runs from the start event for a confirmed outcome. */
  public void startConfirmed(ProcessRun run) {
    String trigger = "Message-" + OUTCOME;
    if (file.process().getStart(trigger, name -> null) == null) {
      throw file.failure(
          file.process().getId(),
          "the process has no start event for the message \""
              + OUTCOME
              + "\", so it cannot take a confirmed outcome.");
    }
    drive(
        run,
        () -> process.createInstance(BpmnVariables.create()),
        instance -> instance.start(trigger, null));
  }

  /** Completes the human task at which an instance waits, and runs on. */
  public void resume(ProcessRun run, WaitingInstance waiting) {
    run.timers.addAll(waiting.timers());
    drive(
        run,
        () -> WaitingInstances.load(waiting, process),
        instance -> instance.completeWorkItem(instance.workItems().get(0).getId(), Map.of()));
  }

  /** Fires the next timer of a waiting instance, and runs on from it. */
  public void fire(ProcessRun run, WaitingInstance waiting) {
    run.timers.addAll(waiting.skipping().timers());
    drive(
        run,
        () -> WaitingInstances.load(waiting, process),
        instance -> instance.send(new TimerService.Due(waiting.next().orElseThrow())));
  }

  private void drive(
      ProcessRun run, Supplier<ProcessInstance<?>> source, Consumer<ProcessInstance<?>> push) {
    runs.set(run);
    try {
      ProcessInstance<?> instance = source.get();
      push.accept(instance);
      run.rethrow();
      if (instance.status() == ProcessInstance.STATE_ERROR) {
        var error = instance.error().orElseThrow();
        throw file.failure(
            error.failedNodeId(),
            "the process failed at "
                + Spelling.quote(error.failedNodeId())
                + ": "
                + error.errorMessage());
      }
    } catch (StackOverflowError e) {
      run.rethrow();
      throw file.failure(file.process().getId(), "the process loops without end.");
    } finally {
      runs.remove();
    }
  }

  private final class Tracer extends DefaultKogitoProcessEventListener {
    @Override
    public void beforeNodeTriggered(ProcessNodeTriggeredEvent event) {
      runs.get().visit(event.getNodeInstance().getNode().getUniqueId(), file.path());
    }
  }

  private final class ServiceTasks extends DefaultKogitoWorkItemHandler {
    @Override
    public Optional<WorkItemTransition> activateWorkItemHandler(
        KogitoWorkItemManager manager,
        KogitoWorkItemHandler handler,
        KogitoWorkItem item,
        WorkItemTransition transition) {
      ProcessRun run = runs.get();
      Operation operation = binder.operation((WorkItemNode) item.getNodeInstance().getNode());
      run.step(operation.step);
      return run.attempt(() -> run.tasks.serve(operation))
          ? Optional.of(handler.completeTransition(item.getPhaseStatus(), Map.of()))
          : Optional.empty();
    }
  }

  private final class HumanTasks extends DefaultKogitoWorkItemHandler {
    @Override
    public Optional<WorkItemTransition> activateWorkItemHandler(
        KogitoWorkItemManager manager,
        KogitoWorkItemHandler handler,
        KogitoWorkItem item,
        WorkItemTransition transition) {
      runs.get().step("review");
      return Optional.empty();
    }
  }
}
