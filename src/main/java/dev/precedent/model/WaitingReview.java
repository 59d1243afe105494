package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.history.DecisionSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decision that waits for a person.
 *
 * @param decision what a list shows of it; in JSON its keys stand beside the others
 * @param tasks the reviews that it waits for, which may be several
 * @param claimant who has claimed the first of those that anyone has; null if nobody has
 * @param due when its next timer fires, in ISO 8601; null if it has none left
 * @param escalated when it was escalated; null if it was not
 */
public record WaitingReview(
    @JsonUnwrapped DecisionSummary decision,
    List<Task> tasks,
    @Nullable String claimant,
    @Nullable String due,
    @Nullable String escalated) {
  /**
   * One review.
   *
   * @param id by which a verdict or a claim can name it
   * @param name its label in the process
   * @param groups who may give it; empty if any reviewer may
   * @param claimant who has claimed it; null if nobody has
   */
  public record Task(String id, String name, List<String> groups, @Nullable String claimant) {}

  public String id() {
    return decision.id();
  }
}
