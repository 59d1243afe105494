package dev.precedent.monitoring;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.model.Candidate;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.process.Supervision;
import dev.precedent.store.Tables;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One decision as monitoring counts it, in today's names.
 *
 * @param course the way that its answer took
 * @param answer the system's own, or the first candidate where it gave none
 * @param result what came of it; null while it has no outcome
 */
public record Observation(
    Decision decision, Course course, Values problem, Values answer, @Nullable Result result) {
  /** The ways of an answer. How often it gets an outcome depends on which it took. */
  public enum Course {
    /** It skipped review. */
    UNREVIEWED,
    /** It would have, but for an alarm. */
    ALARMED,
    /** It would have, but was drawn at random. */
    SPOT_CHECKED,
    REVIEWED,
    /** It asked for more, or abstained. */
    WITHHELD,
    /** A later decision on the same matter took its place. */
    SUPERSEDED;

    /** Whether the answer was sure enough to skip review. */
    public boolean isSure() {
      return compareTo(REVIEWED) < 0;
    }
  }

  /** What held, which is empty after a rejection; and whether the answer was right. */
  public record Result(Values truth, boolean right) {}

  /** A decision, with a function that puts its values in today's names. */
  private static Observation of(
      Decision decision, UnaryOperator<Values> today, Tolerances tolerances) {
    Values answer =
        today.apply(
            decision
                .proposal()
                .or(() -> decision.candidates().stream().findFirst().map(Candidate::solution))
                .orElse(Values.NONE));
    Result result =
        decision
            .standingOutcome()
            .map(
                outcome -> {
                  Values truth = today.apply(requireNonNullElse(outcome.solution(), Values.NONE));
                  return new Result(truth, !truth.isEmpty() && tolerances.isRight(answer, truth));
                })
            .orElse(null);
    return new Observation(
        decision, courseOf(decision), today.apply(decision.given()), answer, result);
  }

  /** Those by which some knowledge judges an answer. */
  static Tolerances tolerances(Tables tables, Knowledge knowledge) {
    return new Tolerances(
        knowledge.policy(), () -> tables.survey().latestSolutions(Agreement.SAMPLE));
  }

  /** Reads any stored decision. */
  static Function<Decision, Observation> reader(Tables tables, Tolerances tolerances) {
    LongFunction<UnaryOperator<Values>> today = tables.batches().translations();
    return decision -> of(decision, today.apply(decision.revision()), tolerances);
  }

  public boolean isWrong() {
    return result != null && !result.right;
  }

  /** The first verdict on its review, if it went to one and that has come. */
  Optional<Outcome> verdict() {
    return decision.outcomes().stream().findFirst().filter(first -> decision.wentToReview());
  }

  private static Course courseOf(Decision decision) {
    Supervision supervision = decision.process().supervised();
    if (decision.supersededBy() != null) {
      return Course.SUPERSEDED;
    } else if (supervision.decisive()) {
      return supervision.spotCheck() ? Course.SPOT_CHECKED : Course.ALARMED;
    } else if (decision.wentToReview()
        || (decision.status() == Status.NEEDS_REVIEW && decision.outcomes().isEmpty())) {
      return Course.REVIEWED;
    }
    return decision.proposal().isPresent() ? Course.UNREVIEWED : Course.WITHHELD;
  }
}
