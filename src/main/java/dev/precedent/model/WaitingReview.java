package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.history.DecisionSummary;
import org.jspecify.annotations.Nullable;

/**
 * A decision that waits for a person.
 *
 * @param decision what a list shows of it; in JSON its keys stand beside the others
 * @param claimant who has claimed it; null if nobody has
 * @param due when its next timer fires, in ISO 8601; null if it has none left
 * @param escalated when it was escalated; null if it was not
 */
public record WaitingReview(
    @JsonUnwrapped DecisionSummary decision,
    @Nullable String claimant,
    @Nullable String due,
    @Nullable String escalated) {
  public String id() {
    return decision.id();
  }
}
