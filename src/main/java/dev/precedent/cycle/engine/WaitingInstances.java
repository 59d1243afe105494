package dev.precedent.cycle.engine;

import dev.precedent.store.WaitingInstance;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jbpm.flow.serialization.ProcessInstanceMarshallerService;
import org.jbpm.workflow.instance.NodeInstance;
import org.jbpm.workflow.instance.WorkflowProcessInstance;
import org.jbpm.workflow.instance.impl.WorkflowProcessInstanceImpl;
import org.kie.kogito.process.MutableProcessInstances;
import org.kie.kogito.process.Process;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.ProcessInstanceReadMode;
import org.kie.kogito.process.impl.AbstractProcessInstance;

/**
 * Hands a waiting instance to the current run, whose caller stores it with the decision in one
 * transaction. An instance that never waits is never marshalled.
 */
final class WaitingInstances<T> implements MutableProcessInstances<T> {
  private final Supplier<ProcessRun> current;

  /** Loaded on first use, since most runs never wait. */
  private static final class Marshaller {
    static final ProcessInstanceMarshallerService SERVICE =
        ProcessInstanceMarshallerService.newBuilder()
            .withDefaultObjectMarshallerStrategies()
            .withDefaultListeners()
            .build();
  }

  WaitingInstances(Supplier<ProcessRun> current) {
    this.current = current;
  }

  static ProcessInstance<?> load(WaitingInstance waiting, Process<?> process) {
    ProcessInstance<?> instance =
        Marshaller.SERVICE.unmarshallProcessInstance(waiting.bytes(), process);
    reloadFrom(waiting.bytes(), instance);
    return instance;
  }

  /** The steps at which an instance stands, within sub-processes too. */
  static Stream<NodeInstance> running(WorkflowProcessInstance instance) {
    return ((WorkflowProcessInstanceImpl) instance).getNodeInstances(true).stream();
  }

  private static void reloadFrom(byte[] state, ProcessInstance<?> instance) {
    ((AbstractProcessInstance<?>) instance)
        .internalSetReloadSupplier(Marshaller.SERVICE.createdReloadFunction(() -> state));
  }

  @Override
  public void create(String id, ProcessInstance<T> instance) {}

  @Override
  public void update(String id, ProcessInstance<T> instance) {
    if (instance.status() == ProcessInstance.STATE_ACTIVE) {
      current
          .get()
          .pause(
              running(((AbstractProcessInstance<?>) instance).internalGetProcessInstance())
                  .map(NodeInstance::getStringId)
                  .collect(Collectors.toSet()),
              () -> {
                byte[] state = Marshaller.SERVICE.marshallProcessInstance(instance);
                reloadFrom(state, instance);
                return state;
              });
    }
  }

  @Override
  public void remove(String id) {
    current.get().finish();
  }

  @Override
  public boolean exists(String id) {
    return false;
  }

  @Override
  public Optional<ProcessInstance<T>> findById(String id, ProcessInstanceReadMode mode) {
    return Optional.empty();
  }

  @Override
  public Stream<ProcessInstance<T>> stream(ProcessInstanceReadMode mode) {
    return Stream.empty();
  }

  @Override
  public Stream<ProcessInstance<T>> waitingForEventType(String type, ProcessInstanceReadMode mode) {
    return Stream.empty();
  }
}
