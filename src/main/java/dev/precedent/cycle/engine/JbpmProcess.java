package dev.precedent.cycle.engine;

import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.model.words.Spelling;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jbpm.workflow.instance.NodeInstanceContainer;
import org.jbpm.workflow.instance.impl.NodeInstanceImpl;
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
import org.kie.kogito.process.SignalFactory;
import org.kie.kogito.process.bpmn2.StaticApplicationAssembler;
import org.kie.kogito.process.impl.DefaultProcessEventListenerConfig;
import org.kie.kogito.process.impl.DefaultWorkItemHandlerConfig;
import org.kie.kogito.process.impl.StaticProcessConfig;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;
import org.kie.kogito.services.uow.CollectingUnitOfWorkFactory;
import org.kie.kogito.services.uow.DefaultUnitOfWorkManager;

/** A process as jBPM runs it. It needs no compiled rules, and so is made while those compile. */
public final class JbpmProcess {
  @SuppressWarnings("ThreadLocalUsage") // set and removed around each run
  private final ThreadLocal<ProcessRun> runs = new ThreadLocal<>();

  final ProcessModel model;
  final Process<? extends Model> process;

  public JbpmProcess(ProcessModel model) {
    this.model = model;
    DefaultWorkItemHandlerConfig handlers = new DefaultWorkItemHandlerConfig();
    NodeBuilder.WORK.forEach(name -> handlers.register(name, new WaitingSteps()));
    StaticProcessConfig config =
        new StaticProcessConfig(
            handlers,
            new DefaultProcessEventListenerConfig(new Tracer()),
            new DefaultUnitOfWorkManager(new CollectingUnitOfWorkFactory()),
            new TimerService());
    process =
        StaticApplicationAssembler.instance()
            .newStaticApplication(
                any -> new WaitingInstances<>(runs::get),
                config,
                new NodeBuilder(model, runs::get).build())
            .get(Processes.class)
            .processById(model.id);
  }

  /** Makes the event on a boundary occur. */
  static Consumer<ProcessInstance<?>> occurrence(Step event, ProcessRun run) {
    return instance -> {
      run.visit(event.id());
      instance.send(SignalFactory.of(NodeBuilder.signalOf(event)));
    };
  }

  /** Does to an instance all that a run has in store for it. */
  void drive(ProcessRun run, Supplier<ProcessInstance<?>> source) {
    runs.set(run);
    try {
      ProcessInstance<?> instance = source.get();
      while (!run.next.isEmpty()) {
        run.next.pop().accept(instance);
        run.rethrow();
        if (instance.status() == ProcessInstance.STATE_ERROR) {
          var error = instance.error().orElseThrow();
          throw model.failure(
              model.line,
              "the process failed at "
                  + Spelling.quote(error.failedNodeId())
                  + ": "
                  + error.errorMessage());
        }
      }
      run.endIfStuck();
    } catch (StackOverflowError e) {
      run.rethrow();
      throw model.failure(model.line, "the process loops without end.");
    } finally {
      runs.remove();
    }
  }

  private final class Tracer extends DefaultKogitoProcessEventListener {
    @Override
    public void beforeNodeTriggered(ProcessNodeTriggeredEvent event) {
      NodeInstanceImpl node = (NodeInstanceImpl) event.getNodeInstance();
      // jBPM counts the turns of a loop, and would not join two paths whose counts differ.
      node.setLevel(1);
      ((NodeInstanceContainer) node.getNodeInstanceContainer()).setCurrentLevel(1);
      String id = node.getNode().getUniqueId();
      if (id.indexOf('#') < 0) {
        ProcessRun run = runs.get();
        run.visit(id);
        if (run.mode != ProcessRun.Mode.TRIAL) {
          run.attempt(() -> run.open.listen(id, node.getStringId(), run));
        }
      }
    }
  }

  private final class WaitingSteps extends DefaultKogitoWorkItemHandler {
    @Override
    public Optional<WorkItemTransition> activateWorkItemHandler(
        KogitoWorkItemManager manager,
        KogitoWorkItemHandler handler,
        KogitoWorkItem item,
        WorkItemTransition transition) {
      ProcessRun run = runs.get();
      Step step = model.step(item.getNodeInstance().getNode().getUniqueId());
      Work work = step.work();
      boolean review = work instanceof Work.Review;
      boolean passed =
          review
              ? run.vetoed
              : run.mode == ProcessRun.Mode.TRIAL
                  && (work instanceof Work.Call || run.isFirstVisit(step));
      if (work instanceof Work.Throw thrown) {
        run.next.push(occurrence(model.catcher(step, thrown.code()).orElseThrow(), run));
      } else if (passed && work instanceof Work.Race) {
        model.boundariesOf(step.id()).stream()
            .min(Comparator.comparing(event -> event.work() instanceof Work.Delay))
            .ifPresent(event -> run.next.add(occurrence(event, run)));
      } else if (passed && run.attempt(() -> {})) {
        return Optional.of(handler.completeTransition(item.getPhaseStatus(), Map.of()));
      }
      run.step(review ? "review" : step.id());
      run.attempt(
          () -> run.open.open(step, item.getNodeInstance().getStringId(), item.getStringId(), run));
      return Optional.empty();
    }
  }
}
