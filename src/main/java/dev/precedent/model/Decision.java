package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.process.ProcessState;
import dev.precedent.model.process.Wait;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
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
 * @param items by a set, a list or a text of the solution, what speaks for each item of the answer
 * @param nearMisses by the same, what was nearly taken, or what a rule took out
 * @param precedents the cited cases, most similar first
 * @param rules every firing, in order
 * @param reasons why the status is not {@code solved}, or was not at first
 * @param warnings what is amiss with the knowledge, such as that the learned part is stale
 * @param questions what to add to the problem: first what rules ask for, then the most telling for
 *     its cost
 * @param steps the phases of the cycle that ran
 * @param path the ids of the BPMN nodes that ran
 * @param process what the process waits for, and what its tasks have given
 * @param knowledge the version of the knowledge that answered
 * @param context the context in which it answered, or empty
 * @param revision the revision of the case base that was searched
 * @param problem what was asked
 * @param newValues what was also given, and is new to an inferred list; null if nothing was
 * @param point where in the problem's ranges and choices it was answered; null without any
 * @param businessKey the caller's own name for the matter, or empty
 * @param follows the decision whose questions this one's problem answers, or empty
 * @param supersededBy the decision that follows this one and takes its place; null if none does
 * @param date the day for which it holds, which says what rules are in force; in ISO 8601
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
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, List<ItemEvidence>> items,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, List<ItemEvidence>> nearMisses,
    List<Precedent> precedents,
    List<Firing> rules,
    List<String> reasons,
    List<String> warnings,
    List<Question> questions,
    List<String> steps,
    List<String> path,
    ProcessState process,
    String knowledge,
    String context,
    long revision,
    Values problem,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values newValues,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Values point,
    String businessKey,
    String follows,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String supersededBy,
    String date,
    String created,
    List<Outcome> outcomes) {

  /** Whether it is not final yet: it waits for a review, a call, a message or a timer. */
  public boolean waits() {
    return status == Status.NEEDS_REVIEW
        || (status == Status.NEEDS_INFORMATION && !process.waits().isEmpty());
  }

  /** The problem as the caller gave it, before the process added to it. */
  public Values asked() {
    return requireNonNullElse(
        process.asked(), newValues == null ? problem : problem.with(newValues.known()));
  }

  /** The latest verdict or confirmation. */
  public Optional<Outcome> outcome() {
    return outcomes.isEmpty() ? Optional.empty() : Optional.of(outcomes.get(outcomes.size() - 1));
  }

  /**
   * The outcome that counts. One that waits for a reviewer counts as it was reported, since only
   * the surprising ones wait; but never against an earlier one.
   */
  public Optional<Outcome> standingOutcome() {
    Outcome settled = null;
    Outcome reported = null;
    for (Outcome each : supersededBy == null ? outcomes : List.<Outcome>of()) {
      boolean waits = !each.held().isEmpty();
      if (!waits && (reported == null || each.verdict() != Verdict.REJECT)) {
        settled = each;
      }
      reported = waits ? each : null;
    }
    return Optional.ofNullable(settled != null ? settled : reported);
  }

  /** Whether its answer went to a review, as against an outcome that was reported later. */
  public boolean wentToReview() {
    return outcomes.stream()
            .limit(1)
            .anyMatch(first -> first.verdict() != Verdict.CONFIRM || !first.task().isEmpty())
        || (steps.contains("review") && outcomes.stream().allMatch(each -> each.held().isEmpty()));
  }

  /** Whether its latest outcome waits for a reviewer. */
  public boolean holdsOutcome() {
    return outcome().filter(each -> !each.held().isEmpty()).isPresent();
  }

  /** The system's own answer, whatever a person has made of it since. */
  public Optional<Values> proposal() {
    return Optional.ofNullable(outcomes.isEmpty() ? solution : outcomes.get(0).proposed());
  }

  /** All that was given: the problem, with its new values and what came after the retrieval. */
  public Values given() {
    Values all = newValues == null ? problem : problem.with(newValues.known());
    return process.added() == null ? all : all.with(process.added().known());
  }

  /**
   * What to begin another decision from: what was asked and what tasks found, but no rule's change.
   */
  public Values restated() {
    return asked().with(process.findings().known());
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
    return (voted && items.isEmpty()
            ? "the winning share of the vote"
            : "how well the precedents agree")
        + ", not calibrated";
  }

  /** This decision with other evidence. */
  public Decision citing(List<Precedent> newPrecedents, List<Firing> newRules) {
    return with(
        next -> {
          next.precedents = newPrecedents;
          next.rules = newRules;
        });
  }

  /** This decision without what its items and their alternatives hold of one precedent. */
  public Decision withoutItemsOf(String precedent) {
    return items.isEmpty()
        ? this
        : with(
            next -> {
              next.candidates = candidates.stream().limit(1).toList();
              next.items = without(items, precedent, false);
              next.nearMisses = without(nearMisses, precedent, true);
            });
  }

  private static Map<String, List<ItemEvidence>> without(
      Map<String, List<ItemEvidence>> all, String precedent, boolean drop) {
    Map<String, List<ItemEvidence>> left = new LinkedHashMap<>(all);
    left.replaceAll(
        (name, some) ->
            some.stream()
                .filter(each -> !drop || !each.precedents().contains(precedent))
                .map(each -> each.without(precedent))
                .toList());
    return left;
  }

  /** This decision with one more warning. */
  public Decision warning(String more) {
    return with(next -> next.warnings = join(warnings, List.of(more)));
  }

  /** This decision with other reasons. */
  public Decision withReasons(List<String> newReasons) {
    return with(next -> next.reasons = newReasons);
  }

  /** This decision with other outcomes. */
  public Decision withOutcomes(List<Outcome> newOutcomes) {
    return with(next -> next.outcomes = newOutcomes);
  }

  /** This decision with its process in another state. */
  public Decision withProcess(ProcessState state) {
    return with(next -> next.process = state);
  }

  /** This decision with other waits. Where they keep its answer back, its reasons name them. */
  public Decision awaiting(List<Wait> waits) {
    String lead = "Waits for ";
    List<String> why =
        status == Status.NEEDS_INFORMATION
            ? waits.stream().map(wait -> lead + wait.described()).toList()
            : List.of();
    return waits.isEmpty() && process.waits().isEmpty()
        ? this
        : with(
            next -> {
              next.process = process.waiting(waits);
              next.reasons =
                  join(
                      reasons.stream()
                          .filter(
                              reason -> !reason.matches(lead + "the (call|message|timer) \"(?s).*"))
                          .toList(),
                      why);
            });
  }

  /** This decision under a business key, after another. */
  public Decision filed(String key, String after) {
    return with(
        next -> {
          next.businessKey = key;
          next.follows = after;
        });
  }

  /**
   * This decision once another has taken its place. If it was still open, it ends without an
   * answer.
   */
  public Decision superseded(String successor) {
    Decision marked =
        with(next -> {
              next.supersededBy = successor;
            })
            .awaiting(List.of());
    return status == Status.SOLVED
        ? marked
        : marked.abandoned("Decision " + successor + " has taken its place");
  }

  /** This decision, ended without an answer. */
  public Decision abandoned(String why) {
    return awaiting(List.of())
        .after(Status.ABSTAINED, null, List.of(), List.of(why), List.of(), List.of());
  }

  /** This decision after a further stretch of the process, which adds to its lists. */
  public Decision after(
      Status newStatus,
      @Nullable Values newSolution,
      List<Firing> fired,
      List<String> why,
      List<String> moreSteps,
      List<String> morePath) {
    return with(
        next -> {
          next.status = newStatus;
          next.solution = newSolution;
          next.rules = join(rules, fired);
          next.reasons = join(reasons, why);
          next.steps = join(steps, moreSteps);
          next.path = join(path, morePath);
        });
  }

  private Decision with(Consumer<Draft> edit) {
    Draft next = new Draft(this);
    edit.accept(next);
    return new Decision(
        id,
        next.status,
        next.solution,
        intervals,
        confidence,
        calibrated,
        coverage,
        novelty,
        unusual,
        concept,
        next.candidates,
        next.items,
        next.nearMisses,
        next.precedents,
        next.rules,
        next.reasons,
        next.warnings,
        questions,
        next.steps,
        next.path,
        next.process,
        knowledge,
        context,
        revision,
        problem,
        newValues,
        point,
        next.businessKey,
        next.follows,
        next.supersededBy,
        date,
        created,
        next.outcomes);
  }

  /** The parts that change after a decision is made. */
  private static final class Draft {
    Status status;
    @Nullable Values solution;
    List<Candidate> candidates;
    Map<String, List<ItemEvidence>> items;
    Map<String, List<ItemEvidence>> nearMisses;
    List<Precedent> precedents;
    List<Firing> rules;
    List<String> reasons;
    List<String> warnings;
    List<String> steps;
    List<String> path;
    ProcessState process;
    String businessKey;
    String follows;
    @Nullable String supersededBy;
    List<Outcome> outcomes;

    Draft(Decision from) {
      status = from.status;
      solution = from.solution;
      candidates = from.candidates;
      items = from.items;
      nearMisses = from.nearMisses;
      precedents = from.precedents;
      rules = from.rules;
      reasons = from.reasons;
      warnings = from.warnings;
      steps = from.steps;
      path = from.path;
      process = from.process;
      businessKey = from.businessKey;
      follows = from.follows;
      supersededBy = from.supersededBy;
      outcomes = from.outcomes;
    }
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
