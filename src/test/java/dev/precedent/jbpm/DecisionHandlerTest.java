package dev.precedent.jbpm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.bpmn2.BpmnVariables;
import org.kie.kogito.process.bpmn2.StaticApplicationAssembler;
import org.kie.kogito.process.impl.DefaultProcessEventListenerConfig;
import org.kie.kogito.process.impl.DefaultWorkItemHandlerConfig;
import org.kie.kogito.process.impl.StaticProcessConfig;
import org.kie.kogito.services.uow.CollectingUnitOfWorkFactory;
import org.kie.kogito.services.uow.DefaultUnitOfWorkManager;

class DecisionHandlerTest {
  @Test
  void aProcessOfOnesOwnGetsADecisionFromItsTask(@TempDir Path path) {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      DefaultWorkItemHandlerConfig handlers = new DefaultWorkItemHandlerConfig();
      handlers.register("Precedent", new DecisionHandler(reasoner));
      StaticProcessConfig config =
          new StaticProcessConfig(
              handlers,
              new DefaultProcessEventListenerConfig(),
              new DefaultUnitOfWorkManager(new CollectingUnitOfWorkFactory()),
              null);
      var process =
          StaticApplicationAssembler.instance()
              .newStaticApplication(null, config, "order.bpmn")
              .get(Processes.class)
              .processById("sizing");

      var instance =
          process.createInstance(
              BpmnVariables.create()
                  .set("flow", 100)
                  .set("rest", Map.of("head", 50, "fluid", "water"))
                  .set("order", "order 7"));
      instance.start();

      Map<String, Object> variables = instance.variables().toMap();
      Decision stored = reasoner.decisions().get((String) variables.get("decision"));
      assertThat(instance.status()).isEqualTo(ProcessInstance.STATE_COMPLETED);
      assertThat(stored.problem()).hasToString("flow=100, head=50, fluid=water");
      assertThat(stored.businessKey()).isEqualTo("order 7");
      assertThat(variables)
          .containsEntry(
              "solution",
              Map.of("power", stored.solution().number("power").orElseThrow(), "seal", "single"));
    }
  }
}
