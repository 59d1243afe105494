package dev.precedent.model.history;

import dev.precedent.model.Decision;
import dev.precedent.model.Picture;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A decision as a list shows it.
 *
 * @param id the decision's id
 * @param businessKey the caller's own name for the matter, or empty
 * @param created when it was made, in ISO 8601
 * @param status where it stands
 * @param problem what was asked
 * @param solution the answer, if there is one
 * @param confidence as in the decision
 * @param reasons as in the decision
 */
public record DecisionSummary(
    String id,
    String businessKey,
    String created,
    Status status,
    Values problem,
    @Nullable Values solution,
    double confidence,
    List<String> reasons) {

  /** A list shows a picture by its preview. */
  public DecisionSummary {
    Map<String, Value> values = new LinkedHashMap<>(problem.known());
    values.replaceAll((name, value) -> Picture.small(value));
    problem = new Values(values);
  }

  public static DecisionSummary of(Decision decision) {
    return new DecisionSummary(
        decision.id(),
        decision.businessKey(),
        decision.created(),
        decision.status(),
        decision.problem(),
        decision.solution(),
        decision.confidence(),
        decision.reasons());
  }
}
