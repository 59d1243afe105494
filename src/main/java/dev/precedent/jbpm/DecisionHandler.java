package dev.precedent.jbpm;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kie.kogito.internal.process.workitem.KogitoWorkItem;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemHandler;
import org.kie.kogito.internal.process.workitem.KogitoWorkItemManager;
import org.kie.kogito.internal.process.workitem.WorkItemTransition;
import org.kie.kogito.process.workitems.impl.DefaultKogitoWorkItemHandler;

/**
 * A work item handler that makes and stores a decision. Register it under the name of your task.
 *
 * <p>The task's inputs are a map named {@code problem}, or one input for each attribute, or both;
 * and optionally {@code businessKey} and {@code context}. Its outputs are {@code decision} (the
 * id), {@code status}, {@code confidence}, {@code reasons} and {@code solution}, a map of plain
 * values that is empty if there is no answer. An answer that waits for review is there, with that
 * status.
 */
public final class DecisionHandler extends DefaultKogitoWorkItemHandler {
  private final Reasoner reasoner;

  /** The reasoner stays yours to close. */
  public DecisionHandler(Reasoner reasoner) {
    this.reasoner = reasoner;
  }

  @Override
  public Optional<WorkItemTransition> activateWorkItemHandler(
      KogitoWorkItemManager manager,
      KogitoWorkItemHandler handler,
      KogitoWorkItem item,
      WorkItemTransition transition) {
    Map<String, Object> inputs = item.getParameters();
    Map<String, @Nullable Object> problem = new HashMap<>();
    if (inputs.get("problem") instanceof Map<?, ?> given) {
      given.forEach((name, value) -> problem.put(String.valueOf(name), value));
    }
    reasoner.domain().vocabulary().given().stream()
        .map(Attribute::name)
        .filter(inputs::containsKey)
        .forEach(name -> problem.put(name, inputs.get(name)));
    // The work item's id is the key, so that a task which the engine retries decides once.
    Decision decision =
        reasoner
            .as(new Caller("jbpm", item.getStringId()))
            .in(Objects.toString(inputs.get("context"), ""))
            .solve(problem, Objects.toString(inputs.get("businessKey"), ""));
    Map<String, @Nullable Object> solution = new LinkedHashMap<>();
    requireNonNullElse(decision.solution(), Values.NONE)
        .known()
        .forEach((name, value) -> solution.put(name, value.plain()));
    return Optional.of(
        handler.completeTransition(
            item.getPhaseStatus(),
            Map.of(
                "decision", decision.id(),
                "status", decision.status().toString(),
                "confidence", decision.confidence(),
                "reasons", new ArrayList<>(decision.reasons()),
                "solution", solution)));
  }
}
