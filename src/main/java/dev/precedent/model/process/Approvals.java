package dev.precedent.model.process;

import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who may give which of a decision's reviews. Two approvals need two people. */
public final class Approvals {
  /** The review of a decision that names none: its process has no user task, or is of format 1. */
  private static final Wait UNNAMED = new Wait("", "Review", Wait.Kind.REVIEW);

  private Approvals() {}

  /** The reviews that wait. */
  public static List<Wait> open(Decision decision) {
    List<Wait> named = decision.process().waitsFor(Wait.Kind.REVIEW);
    return named.isEmpty() && decision.status() == Status.NEEDS_REVIEW ? List.of(UNNAMED) : named;
  }

  /** The verdicts of the run that is under way, which a confirmation may have begun. */
  public static List<Outcome> given(List<Outcome> outcomes) {
    int first = outcomes.size();
    while (first > 0 && isReview(outcomes.get(first - 1))) {
      first--;
    }
    return outcomes.subList(first, outcomes.size());
  }

  /** The latest of those that agree on one solution. */
  public static List<Outcome> agreeing(List<Outcome> outcomes) {
    List<Outcome> given = given(outcomes);
    int first = given.size();
    while (first > 0
        && given.get(first - 1).solution() != null
        && Objects.equals(
            given.get(first - 1).solution(), given.get(given.size() - 1).solution())) {
      first--;
    }
    return given.subList(first, given.size());
  }

  /**
   * The names, in lower case, of those who have had their say. Someone may give the same review
   * again once the solution has changed, after a rejection, or when another review has sent it
   * back.
   */
  public static Set<String> barred(Decision decision, Wait review) {
    List<Outcome> agreeing = agreeing(decision.outcomes());
    boolean sentBack =
        !agreeing.isEmpty() && !agreeing.get(agreeing.size() - 1).task().equals(review.task());
    return Stream.concat(
            given(decision.outcomes()).stream().filter(each -> !each.task().equals(review.task())),
            agreeing.stream().filter(any -> !sentBack))
        .map(each -> Spelling.fold(each.by()))
        .collect(Collectors.toSet());
  }

  /** A person's own name counts as one of their groups. */
  public static boolean isFor(List<String> wanted, String name, List<String> groups) {
    return wanted.isEmpty()
        || Stream.concat(Stream.of(name), groups.stream())
            .anyMatch(own -> Spelling.isAmong(own, wanted));
  }

  private static boolean isReview(Outcome outcome) {
    return outcome.verdict() != Verdict.CONFIRM
        || (!outcome.task().isEmpty() && outcome.held().isEmpty());
  }
}
