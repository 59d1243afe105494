package dev.precedent.cycle.retain;

import dev.precedent.model.Case;
import dev.precedent.model.Note;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a person reports about a decision.
 *
 * @param verdict what they did
 * @param confirmed the case that really occurred; null for a rejection
 * @param proposed the system's own answer in today's names, if it gave one
 * @param note who they are, and why
 * @param task the review that it is for, or empty
 * @param doubt why a reviewer should see it first, or empty
 * @param generalized whether a precedent with regions voted for another solution
 * @param rightByAcceptable under IB3, whether the nearest acceptable case has this solution
 */
public record VerdictReport(
    Verdict verdict,
    @Nullable Case confirmed,
    @Nullable Values proposed,
    Note note,
    String task,
    String doubt,
    boolean generalized,
    boolean rightByAcceptable) {

  /** This report with its case in other terms. */
  public VerdictReport mapping(UnaryOperator<Case> change) {
    return new VerdictReport(
        verdict,
        confirmed == null ? null : change.apply(confirmed),
        proposed,
        note,
        task,
        doubt,
        generalized,
        rightByAcceptable);
  }
}
