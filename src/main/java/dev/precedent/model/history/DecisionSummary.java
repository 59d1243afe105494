package dev.precedent.model.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Picture;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * @param verdict the latest verdict or confirmation; null without one
 * @param outcome what that says held; null if it says nothing
 * @param overruled whether that is another answer than was given
 * @param supersededBy the decision that took its place; null if none did
 */
public record DecisionSummary(
    String id,
    String businessKey,
    String created,
    Status status,
    Values problem,
    @Nullable Values solution,
    double confidence,
    List<String> reasons,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Verdict verdict,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values outcome,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean overruled,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String supersededBy) {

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
        decision.reasons(),
        decision.outcome().map(Outcome::verdict).orElse(null),
        decision.outcome().map(Outcome::solution).orElse(null),
        decision.outcome().filter(Outcome::corrects).isPresent(),
        decision.supersededBy());
  }

  /** Whether what held is still to be shown beside its solution, which no verdict has replaced. */
  public boolean hasOtherOutcome() {
    return overruled && !Objects.equals(outcome, solution);
  }

  /** What became of it, in a few words; empty while its status tells all. */
  public String fate() {
    if (supersededBy != null) {
      return "superseded";
    } else if (verdict == null) {
      return "";
    } else if (verdict != Verdict.CONFIRM) {
      return verdict + "ed";
    }
    return status == Status.NEEDS_REVIEW
        ? "outcome in review"
        : overruled ? "another outcome" : "confirmed";
  }
}
