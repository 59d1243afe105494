package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one problem, with everything that it rests on.
 *
 * @param id its name in the store; a dry run has one too, which the store does not know
 * @param status where it stands
 * @param solution the answer, or a reviewer's correction; null when it asks or abstains
 * @param intervals by a number of the solution, where it probably lies; empty unless calibrated
 * @param confidence if calibrated, the chance that the answer is right; else the winning share of
 *     the vote, or for numbers alone how well the precedents agree
 * @param calibrated whether the confidence is a measured probability
 * @param coverage the part of the total weight that the problem supplied
 * @param novelty after learning, the part of held-out cases that were more familiar; before, one
 *     minus the best similarity
 * @param unusual if the problem is novel, its most unusual attributes; else empty
 * @param concept the group of cases that the problem belongs to; null unless the domain asks for it
 * @param candidates what the precedents voted for, best first
 * @param precedents the cited cases, most similar first
 * @param rules every firing, in order
 * @param reasons why the status is not {@code solved}, or was not at first
 * @param warnings what is amiss with the knowledge, such as that the learned part is stale
 * @param questions what to add to the problem: first what rules ask for, then the most telling for
 *     its cost
 * @param steps the phases of the cycle that ran
 * @param path the ids of the BPMN nodes that ran
 * @param knowledge the version of the knowledge that answered
 * @param context the context in which it answered, or empty
 * @param revision the revision of the case base that was searched
 * @param problem what was asked
 * @param newValues what was also given, and is new to an inferred list; null if nothing was
 * @param point where in the problem's ranges and choices it was answered; null without any
 * @param businessKey the caller's own name for the matter, or empty
 * @param follows the decision whose questions this one's problem answers, or empty
 * @param supersededBy the decision that follows this one and takes its place; null if none does
 * @param created when, in ISO 8601
 * @param outcomes the verdicts and confirmations so far, oldest first
 */
public record Decision(
    String id,
    Status status,
    @Nullable Values solution,
    Map<String, Interval> intervals,
    double confidence,
    boolean calibrated,
    double coverage,
    double novelty,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> unusual,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Concept concept,
    List<Candidate> candidates,
    List<Precedent> precedents,
    List<Firing> rules,
    List<String> reasons,
    List<String> warnings,
    List<Question> questions,
    List<String> steps,
    List<String> path,
    String knowledge,
    String context,
    long revision,
    Values problem,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values newValues,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values point,
    String businessKey,
    String follows,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String supersededBy,
    String created,
    List<Outcome> outcomes) {

  /** The latest verdict or confirmation. */
  public Optional<Outcome> outcome() {
    return outcomes.isEmpty() ? Optional.empty() : Optional.of(outcomes.get(outcomes.size() - 1));
  }

  /** Whether its latest outcome waits for a reviewer. */
  public boolean holdsOutcome() {
    return outcome().filter(each -> !each.held().isEmpty()).isPresent();
  }

  /** The system's own answer, whatever a person has made of it since. */
  public Optional<Values> proposal() {
    return Optional.ofNullable(outcomes.isEmpty() ? solution : outcomes.get(0).proposed());
  }

  /** All that was given: the problem, with its new values. */
  public Values given() {
    return newValues == null ? problem : problem.with(newValues.known());
  }

  /** The problem that the precedents were compared with. */
  public Values compared() {
    return point == null
        ? problem
        : problem.without(problem.where(Value::isRegion)).with(point.known());
  }

  /** All that was given, and "any" for each finding that it asks for and that cannot be had. */
  public Values givingUp() {
    Values given = given();
    Map<String, Value> lost = new LinkedHashMap<>();
    questions.stream()
        .filter(each -> each.required() && !given.get(each.attribute()).isKnown())
        .forEach(each -> lost.put(each.attribute(), Value.ANY));
    return given.with(lost);
  }

  /** What its confidence is, in a few words. */
  public String confidenceMeaning() {
    boolean voted = candidates.stream().anyMatch(candidate -> !candidate.solution().isEmpty());
    if (calibrated) {
      return (voted ? "the chance that it is right" : "the chance that it is within the tolerance")
          + (point == null || point.isEmpty() ? "" : ", at the worst point");
    }
    return (voted ? "the winning share of the vote" : "how well the precedents agree")
        + ", not calibrated";
  }

  /** This decision with other evidence. */
  public Decision citing(List<Precedent> newPrecedents, List<Firing> newRules) {
    return with(
        newPrecedents, newRules, reasons, warnings, businessKey, follows, supersededBy, outcomes);
  }

  /** This decision with one more warning. */
  public Decision warning(String more) {
    return with(
        precedents,
        rules,
        reasons,
        join(warnings, List.of(more)),
        businessKey,
        follows,
        supersededBy,
        outcomes);
  }

  /** This decision with other reasons. */
  public Decision withReasons(List<String> newReasons) {
    return with(
        precedents, rules, newReasons, warnings, businessKey, follows, supersededBy, outcomes);
  }

  /** This decision with other outcomes. */
  public Decision withOutcomes(List<Outcome> newOutcomes) {
    return with(
        precedents, rules, reasons, warnings, businessKey, follows, supersededBy, newOutcomes);
  }

  /** This decision under a business key, after another. */
  public Decision filed(String key, String after) {
    return with(precedents, rules, reasons, warnings, key, after, supersededBy, outcomes);
  }

  /**
   * This decision once another has taken its place. If it was still open, it ends without an
   * answer.
   */
  public Decision superseded(String successor) {
    Decision marked =
        with(precedents, rules, reasons, warnings, businessKey, follows, successor, outcomes);
    return status == Status.SOLVED
        ? marked
        : marked.after(
            Status.ABSTAINED,
            null,
            List.of(),
            List.of("Decision " + successor + " has taken its place"),
            List.of(),
            List.of());
  }

  /** This decision after a further stretch of the process, which adds to its lists. */
  public Decision after(
      Status newStatus,
      @Nullable Values newSolution,
      List<Firing> fired,
      List<String> why,
      List<String> moreSteps,
      List<String> morePath) {
    return new Decision(
        id,
        newStatus,
        newSolution,
        intervals,
        confidence,
        calibrated,
        coverage,
        novelty,
        unusual,
        concept,
        candidates,
        precedents,
        join(rules, fired),
        join(reasons, why),
        warnings,
        questions,
        join(steps, moreSteps),
        join(path, morePath),
        knowledge,
        context,
        revision,
        problem,
        newValues,
        point,
        businessKey,
        follows,
        supersededBy,
        created,
        outcomes);
  }

  private Decision with(
      List<Precedent> newPrecedents,
      List<Firing> newRules,
      List<String> newReasons,
      List<String> newWarnings,
      String key,
      String after,
      @Nullable String successor,
      List<Outcome> newOutcomes) {
    return new Decision(
        id,
        status,
        solution,
        intervals,
        confidence,
        calibrated,
        coverage,
        novelty,
        unusual,
        concept,
        candidates,
        newPrecedents,
        newRules,
        newReasons,
        newWarnings,
        questions,
        steps,
        path,
        knowledge,
        context,
        revision,
        problem,
        newValues,
        point,
        key,
        after,
        successor,
        created,
        newOutcomes);
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
