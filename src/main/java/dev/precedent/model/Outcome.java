package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on a decision, and what came of it.
 *
 * @param verdict what the person did
 * @param proposed the system's own answer, if it gave one
 * @param solution what really held; null for a rejection
 * @param by who said so
 * @param task the review that it was given for; empty if it was for none
 * @param reason why, or empty
 * @param at when, in ISO 8601
 * @param retained the id of the case that records it; null if none does
 * @param discarded why the rules did not retain it, or empty
 * @param held why it waits, or waited, for a reviewer; or empty
 * @param maintenance what maintenance then proposed, applied or failed at
 */
public record Outcome(
    Verdict verdict,
    @Nullable Values proposed,
    @Nullable Values solution,
    String by,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String task,
    String reason,
    String at,
    @Nullable String retained,
    String discarded,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String held,
    List<String> maintenance) {

  /** This outcome with what maintenance did after it. */
  public Outcome after(List<String> done) {
    return new Outcome(
        verdict, proposed, solution, by, task, reason, at, retained, discarded, held, done);
  }

  /** This outcome with another reason for waiting. */
  public Outcome heldFor(String why) {
    return new Outcome(
        verdict, proposed, solution, by, task, reason, at, retained, discarded, why, maintenance);
  }

  /** Whether there was an answer, and something else held. */
  public boolean corrects() {
    return proposed != null && solution != null && !solution.equals(proposed);
  }
}
