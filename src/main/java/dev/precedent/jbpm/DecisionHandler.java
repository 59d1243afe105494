package dev.precedent.jbpm;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.support.Secrets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jbpm.workflow.instance.impl.WorkflowProcessInstanceImpl;
import org.jspecify.annotations.Nullable;
import org.kie.kogito.internal.process.workitem.KogitoWorkItem;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemHandler;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemManager;
import org.kie.kogito.internal.process.workitem.WorkItemTransition;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;

/**
 * A work item handler that makes and stores a decision. Register it under the name of your task.
 *
 * <p>The task's inputs are a map named {@code problem}, or one input for each attribute, or both;
 * and optionally {@code businessKey}, {@code context}, {@code date} and {@code idempotencyKey}. Its
 * outputs are {@code decision} (the id), {@code status}, {@code confidence}, {@code reasons} and
 * {@code solution}, a map of plain values that is empty if there is no answer.
 *
 * <p>The task ends at once, with the decision as it stands, unless the handler {@linkplain
 * #awaitOutcomes awaits outcomes}.
 */
public final class DecisionHandler extends DefaultKogitoWorkItemHandler {
  /** The output by which a waiting work item names its decision. */
  static final String DECISION = "decision";

  private final Reasoner reasoner;
  private volatile @Nullable OutcomeWatch watch;

  /** The reasoner stays yours to close. */
  public DecisionHandler(Reasoner reasoner) {
    this.reasoner = reasoner;
  }

  /**
   * From now on a task stays open until its decision is final, and is then completed from another
   * thread. That holds for the tasks that were left open before a restart too. Close the result
   * before the reasoner.
   *
   * @param processes your own, whose instances are stored
   */
  public AutoCloseable awaitOutcomes(Processes processes) {
    OutcomeWatch started = new OutcomeWatch(reasoner, processes);
    watch = started;
    return started;
  }

  @Override
  public Optional<WorkItemTransition> activateWorkItemHandler(
      KogitoWorkItemManager manager,
      KogitoWorkItemHandler handler,
      KogitoWorkItem item,
      WorkItemTransition transition) {
    Map<String, Object> inputs = item.getParameters();
    Map<String, @Nullable Object> problem = new TreeMap<>();
    if (inputs.get("problem") instanceof Map<?, ?> given) {
      given.forEach((name, value) -> problem.put(String.valueOf(name), value));
    }
    List<String> attributes =
        reasoner.domain().vocabulary().given().stream().map(Attribute::name).toList();
    attributes.stream()
        .filter(inputs::containsKey)
        .forEach(name -> problem.put(name, inputs.get(name)));
    Function<String, String> text = name -> Objects.toString(inputs.get(name), "");
    String date = attributes.contains("date") ? "" : text.apply("date");
    String key =
        text.apply("idempotencyKey").isEmpty()
            ? keyOf(item, List.of(problem, date, text.apply("context"), text.apply("businessKey")))
            : text.apply("idempotencyKey");
    Reasoner view = reasoner.as(new Caller("jbpm", key)).in(text.apply("context"));
    Decision decision =
        (date.isEmpty() ? view : view.on(Days.parse(date)))
            .solve(problem, text.apply("businessKey"));
    OutcomeWatch awaiting = watch;
    if (awaiting != null && decision.waits()) {
      item.setOutput(DECISION, decision.id());
      item.setOutput(OutcomeWatch.DOMAIN, reasoner.domain().name());
      awaiting.expect(
          decision.id(),
          item.getProcessInstance().getProcessId(),
          item.getProcessInstanceStringId());
      return Optional.empty();
    }
    return Optional.of(handler.completeTransition(item.getPhaseStatus(), outputs(decision)));
  }

  static Map<String, Object> outputs(Decision decision) {
    Map<String, @Nullable Object> solution = new LinkedHashMap<>();
    requireNonNullElse(decision.solution(), Values.NONE)
        .known()
        .forEach((name, value) -> solution.put(name, value.plain()));
    return Map.of(
        DECISION,
        decision.id(),
        "status",
        decision.status().toString(),
        "confidence",
        decision.confidence(),
        "reasons",
        new ArrayList<>(decision.reasons()),
        "solution",
        solution);
  }

  /**
   * The same for a task that the engine retries, though that gets a new work item; and another for
   * the next turn of a loop.
   */
  private static String keyOf(KogitoWorkItem item, List<Object> request) {
    String node = item.getNodeInstance().getNode().getUniqueId();
    int done =
        Collections.frequency(
            ((WorkflowProcessInstanceImpl) item.getProcessInstance()).getCompletedNodeIds(), node);
    return Secrets.hash(
        item.getProcessInstanceStringId(), node, String.valueOf(done), request.toString());
  }
}
