package dev.precedent.jbpm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.WaitingReview;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jbpm.flow.serialization.ProcessInstanceMarshallerService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kie.api.event.process.ProcessCompletedEvent;
import org.kie.api.runtime.process.WorkflowProcessInstance;
import org.kie.kogito.internal.process.event.DefaultKogitoProcessEventListener;
import org.kie.kogito.internal.process.workitem.KogitoWorkItem;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemHandler;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemManager;
import org.kie.kogito.internal.process.workitem.WorkItemTransition;
import org.kie.kogito.process.MutableProcessInstances;
import org.kie.kogito.process.Process;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.ProcessInstanceReadMode;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.bpmn2.BpmnVariables;
import org.kie.kogito.process.bpmn2.StaticApplicationAssembler;
import org.kie.kogito.process.impl.AbstractProcessInstance;
import org.kie.kogito.process.impl.DefaultProcessEventListenerConfig;
import org.kie.kogito.process.impl.DefaultWorkItemHandlerConfig;
import org.kie.kogito.process.impl.StaticProcessConfig;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;
import org.kie.kogito.services.uow.CollectingUnitOfWorkFactory;
import org.kie.kogito.services.uow.DefaultUnitOfWorkManager;

class DecisionHandlerTest {
  /** The caller's own store of instances, which outlasts its engine. */
  private final Map<String, byte[]> stored = new ConcurrentHashMap<>();

  /** The output of each instance that has ended. */
  private final List<Object> solutions = new CopyOnWriteArrayList<>();

  @TempDir Path path;

  @Test
  void aProcessOfOnesOwnGetsADecisionFromItsTask() {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      ProcessInstance<?> instance = start(engine(new DecisionHandler(reasoner)));

      Decision made = reasoner.decisions().get(reasoner.decisions().latest(1).get(0).id());
      assertThat(instance.status()).isEqualTo(ProcessInstance.STATE_COMPLETED);
      assertThat(made.problem()).hasToString("flow=100, head=50, fluid=water");
      assertThat(made.businessKey()).isEqualTo("order 7");
      assertThat(solutions)
          .containsExactly(
              Map.of("power", made.solution().number("power").orElseThrow(), "seal", "single"));
    }
  }

  @Test
  void aTaskThatIsRetriedDecidesOnce() {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      DecisionHandler handler = new DecisionHandler(reasoner);
      AtomicInteger attempts = new AtomicInteger();
      ProcessInstance<?> instance =
          start(
              engine(
                  new DefaultKogitoWorkItemHandler() {
                    @Override
                    public Optional<WorkItemTransition> activateWorkItemHandler(
                        KogitoWorkItemManager manager,
                        KogitoWorkItemHandler own,
                        KogitoWorkItem item,
                        WorkItemTransition transition) {
                      Optional<WorkItemTransition> done =
                          handler.activateWorkItemHandler(manager, own, item, transition);
                      if (attempts.incrementAndGet() == 1) {
                        throw new IllegalStateException("the reply was lost");
                      }
                      return done;
                    }
                  }));

      instance.error().orElseThrow().retrigger();

      assertThat(attempts).hasValue(2);
      assertThat(solutions).hasSize(1);
      assertThat(reasoner.decisions().latest(10)).hasSize(1);
    }
  }

  @Test
  void aTaskWaitsForTheFinalOutcomeAlsoOverARestart() throws Exception {
    Folder folder =
        Folder.pumps(path)
            .with(
                "cycle.bpmn",
                Bpmn.PLAIN.after("<userTask id='a'/><userTask id='b'/> in>a a>b b>out").toString());
    try (Reasoner reasoner = folder.open()) {
      DecisionHandler handler = new DecisionHandler(reasoner);
      Processes engine = engine(handler);
      AutoCloseable watch = handler.awaitOutcomes(engine);
      Stream.of(1, 2, 3).forEach(any -> start(engine));
      List<String> ids = reasoner.reviews().list().stream().map(WaitingReview::id).toList();
      ids.forEach(
          id ->
              reasoner
                  .reviews()
                  .correct(id, Map.of("power", ids.indexOf(id)), new Note("one", "")));
      reasoner.reviews().accept(ids.get(0), new Note("two", ""));
      Waiting.until(solutions::size, ended -> ended == 1);
      watch.close();
      reasoner.reviews().accept(ids.get(1), new Note("two", ""));
    }
    assertThat(stored).hasSize(2);

    try (Reasoner reasoner = folder.open()) {
      DecisionHandler handler = new DecisionHandler(reasoner);
      AutoCloseable watch = handler.awaitOutcomes(engine(handler));
      Waiting.until(solutions::size, ended -> ended == 2);
      reasoner.reviews().reject(reasoner.reviews().list().get(0).id(), new Note("two", ""));
      Waiting.until(solutions::size, ended -> ended == 3);
      watch.close();
    }
    assertThat(solutions)
        .containsExactly(
            Map.of("power", 0.0, "seal", "single"),
            Map.of("power", 1.0, "seal", "single"),
            Map.of());
  }

  private static ProcessInstance<?> start(Processes engine) {
    ProcessInstance<?> instance =
        engine
            .processById("sizing")
            .createInstance(
                BpmnVariables.create()
                    .set("flow", 100)
                    .set("rest", new HashMap<>(Map.of("head", 50, "fluid", "water")))
                    .set("order", "order 7"));
    instance.start();
    return instance;
  }

  private Processes engine(KogitoWorkItemHandler handler) {
    DefaultWorkItemHandlerConfig handlers = new DefaultWorkItemHandlerConfig();
    handlers.register("Precedent", handler);
    var listener =
        new DefaultKogitoProcessEventListener() {
          @Override
          public void afterProcessCompleted(ProcessCompletedEvent event) {
            solutions.add(
                ((WorkflowProcessInstance) event.getProcessInstance()).getVariable("solution"));
          }
        };
    StaticProcessConfig config =
        new StaticProcessConfig(
            handlers,
            new DefaultProcessEventListenerConfig(listener),
            new DefaultUnitOfWorkManager(new CollectingUnitOfWorkFactory()),
            null);
    return StaticApplicationAssembler.instance()
        .newStaticApplication(process -> new Instances<>(process, stored), config, "order.bpmn")
        .get(Processes.class);
  }

  private record Instances<T>(Process<T> process, Map<String, byte[]> rows)
      implements MutableProcessInstances<T> {
    private static final ProcessInstanceMarshallerService BYTES =
        ProcessInstanceMarshallerService.newBuilder()
            .withDefaultObjectMarshallerStrategies()
            .withDefaultListeners()
            .build();

    @Override
    public void create(String id, ProcessInstance<T> instance) {}

    @Override
    public void update(String id, ProcessInstance<T> instance) {
      rows.put(id, BYTES.marshallProcessInstance(instance));
      reloading(instance);
    }

    @Override
    public void remove(String id) {
      rows.remove(id);
    }

    @Override
    public boolean exists(String id) {
      return rows.containsKey(id);
    }

    @Override
    @SuppressWarnings("unchecked") // each row is of this process
    public Optional<ProcessInstance<T>> findById(String id, ProcessInstanceReadMode mode) {
      return Optional.ofNullable(rows.get(id))
          .map(
              row ->
                  reloading(
                      (ProcessInstance<T>) BYTES.unmarshallProcessInstance(row, process, mode)));
    }

    @Override
    public Stream<ProcessInstance<T>> stream(ProcessInstanceReadMode mode) {
      return List.copyOf(rows.keySet()).stream().flatMap(id -> findById(id, mode).stream());
    }

    @Override
    public Stream<ProcessInstance<T>> waitingForEventType(
        String type, ProcessInstanceReadMode mode) {
      return Stream.empty();
    }

    private ProcessInstance<T> reloading(ProcessInstance<T> instance) {
      ((AbstractProcessInstance<?>) instance)
          .internalSetReloadSupplier(BYTES.createdReloadFunction(() -> rows.get(instance.id())));
      return instance;
    }
  }
}
