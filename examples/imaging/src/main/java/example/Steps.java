package example;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jbpm.process.instance.impl.ReturnValueConstraintEvaluator;
import org.jbpm.workflow.core.Constraint;
import org.jbpm.workflow.core.node.Split;
import org.kie.api.definition.process.Connection;
import org.kie.api.definition.process.WorkflowProcess;
import org.kie.kogito.internal.process.workitem.KogitoWorkItem;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemHandler;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemManager;
import org.kie.kogito.internal.process.workitem.WorkItemTransition;
import org.kie.kogito.process.Process;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.bpmn2.BpmnProcess;
import org.kie.kogito.process.bpmn2.BpmnVariables;
import org.kie.kogito.process.bpmn2.StaticApplicationAssembler;
import org.kie.kogito.process.impl.DefaultProcessEventListenerConfig;
import org.kie.kogito.process.impl.DefaultWorkItemHandlerConfig;
import org.kie.kogito.process.impl.StaticProcessConfig;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;
import org.kie.kogito.services.uow.CollectingUnitOfWorkFactory;
import org.kie.kogito.services.uow.DefaultUnitOfWorkManager;
import org.mvel2.MVEL;

/** Runs interpretation.bpmn on jBPM, with a piece of Java for each of its tasks. */
final class Steps {
  private final Process<?> process;

  Steps(Map<String, Consumer<Interpretation>> tasks) {
    DefaultWorkItemHandlerConfig handlers = new DefaultWorkItemHandlerConfig();
    tasks.forEach((name, task) -> handlers.register(name, handler(task)));
    StaticProcessConfig config =
        new StaticProcessConfig(
            handlers,
            new DefaultProcessEventListenerConfig(),
            new DefaultUnitOfWorkManager(new CollectingUnitOfWorkFactory()),
            null);
    process =
        StaticApplicationAssembler.instance()
            .newStaticApplication(null, config, "interpretation.bpmn")
            .get(Processes.class)
            .processById("interpretation");
    Stream.of(((WorkflowProcess) ((BpmnProcess) process).process()).getNodes())
        .filter(Split.class::isInstance)
        .forEach(gateway -> connect((Split) gateway));
  }

  /** Without Kogito's code generation, jBPM would pass over a gateway's conditions in silence. */
  private static void connect(Split gateway) {
    for (Connection flow : gateway.getDefaultOutgoingConnections()) {
      for (Constraint written :
          new ArrayList<>(
              requireNonNullElse(gateway.getConstraints(flow), List.<Constraint>of()))) {
        if (written != null && !written.isDefault()) {
          ReturnValueConstraintEvaluator condition = new ReturnValueConstraintEvaluator();
          condition.setEvaluator(
              context ->
                  MVEL.evalToBoolean(
                      written.getConstraint(), Map.of("work", context.getVariable("work"))));
          gateway.setConstraint(flow, condition);
        }
      }
    }
  }

  void run(Interpretation work) {
    ProcessInstance<?> instance = process.createInstance(BpmnVariables.create().set("work", work));
    instance.start();
    instance.checkError();
  }

  private static KogitoWorkItemHandler handler(Consumer<Interpretation> task) {
    return new DefaultKogitoWorkItemHandler() {
      @Override
      public Optional<WorkItemTransition> activateWorkItemHandler(
          KogitoWorkItemManager manager,
          KogitoWorkItemHandler handler,
          KogitoWorkItem item,
          WorkItemTransition transition) {
        task.accept((Interpretation) item.getParameter("work"));
        return Optional.of(handler.completeTransition(item.getPhaseStatus(), Map.of()));
      }
    };
  }
}
