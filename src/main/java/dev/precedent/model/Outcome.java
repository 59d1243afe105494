package dev.precedent.model;

import org.jspecify.annotations.Nullable;

/**
 * A verdict on a decision, and what came of it.
 *
 * @param verdict what the person did
 * @param proposed the system's own answer, if it gave one
 * @param solution what really held; null for a rejection
 * @param by who said so
 * @param reason why, or empty
 * @param at when, in ISO 8601
 * @param retained the id of the case that records it; null if none does
 * @param discarded why the rules did not retain it, or empty
 */
public record Outcome(
    Verdict verdict,
    @Nullable Values proposed,
    @Nullable Values solution,
    String by,
    String reason,
    String at,
    @Nullable String retained,
    String discarded) {

  /** Whether there was an answer, and something else held. */
  public boolean corrects() {
    return proposed != null && solution != null && !solution.equals(proposed);
  }
}
