package dev.precedent.cycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Outcome;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.KeptFact;
import dev.precedent.model.process.ProcessState;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.monitoring.PromiseTests;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Confirmed;
import dev.precedent.rules.facts.KnowledgeAge;
import dev.precedent.store.WaitingInstance;
import dev.precedent.support.Timestamps;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Handles the tasks once an answer has gone to a review, or has an outcome. They work on the
 * solution as it stands, and on the facts that were kept with the decision.
 */
final class ReviewTasks implements TaskHandler {
  private final RuleBase rules;
  private final String version;
  private final Decision decision;
  private final @Nullable VerdictReport report;
  private final Retention retention;
  private final Facts facts;

  /** Whether the report is given just now, and not by an earlier call. */
  private final boolean speaks;

  /**
   * @param report the latest verdict, if one has come
   * @param result what has ended a wait; empty if that verdict has
   */
  ReviewTasks(
      Knowledge knowledge,
      RuleBase rules,
      Decision before,
      @Nullable VerdictReport report,
      Optional<TaskResult> result,
      Retention retention,
      PromiseTests tests) {
    this.rules = rules;
    version = knowledge.version();
    Domain domain = knowledge.domain();
    this.retention = retention;
    speaks = result.isEmpty();
    Map<String, Value> found = result.map(TaskResult::findings).orElse(Values.NONE).known();
    // A review's timer adds nothing that a replay would need.
    decision =
        result
            .filter(each -> each.kind() != Wait.Kind.TIMER)
            .map(each -> before.withProcess(before.process().finding(each)))
            .orElse(before);
    this.report =
        report == null || found.isEmpty()
            ? report
            : report.mapping(each -> each.with(each.problem().with(found), each.solution()));
    Case confirmed = confirmed();
    Values added = requireNonNullElse(decision.process().added(), Values.NONE);
    Values problem =
        confirmed != null ? confirmed.problem() : decision.compared().with(added.known());
    facts = new Facts(rules, domain.vocabulary().derive(problem), LocalDate.parse(decision.date()));
    facts.put(domain.thresholds());
    facts.restore(decision.process().facts(), !speaks);
    Values standing =
        decision.process().pending() != null ? decision.process().pending() : decision.solution();
    facts.propose(
        confirmed != null && (speaks || !decision.waits()) ? confirmed.solution() : standing);
    if (report != null && confirmed != null) {
      facts.add(confirmed);
      facts.put(domain.upkeep());
      facts.supervise(new Supervision(tests.alarms(), false, false));
      facts.put(
          new KnowledgeAge(
              tests.outcomes(),
              knowledge.policy().calibration().map(Calibration::cases).orElse(0),
              domain.oversight().renew()));
      facts.put(
          new Confirmed(
              confirmed.solution().equals(report.proposed()),
              report.verdict().toString(),
              report.generalized(),
              report.rightByAcceptable()));
      if (!report.doubt().isEmpty()) {
        facts.demand(new Action.Review("The outcome waits for a reviewer: " + report.doubt()));
      }
    }
  }

  @Override
  public void serve(Operation operation) {
    Case confirmed = confirmed();
    if (operation == Operation.STORE && confirmed == null) {
      throw new RuleException(
          Knowledge.PROCESS
              + ": the process tries to store "
              + (report == null ? "an answer that nobody has confirmed." : "a rejected answer."));
    } else if (operation == Operation.STORE && confirmed != null && held().isEmpty()) {
      retention.store(confirmed);
    } else if (operation != Operation.STORE && operation != Operation.ESCALATE) {
      throw new RuleException(
          Knowledge.PROCESS + ": the process cannot " + operation + " once a review has begun.");
    }
  }

  @Override
  public void fire(String group) {
    if (report == null) {
      facts.fireWithoutEdits(group, "an answer that waits for review");
    } else if (group.equals("retain") || requireNonNull(rules.places().get(group)).settled()) {
      facts.fireWithoutEdits(group, "what a person confirmed");
    } else {
      facts.fire(group);
    }
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public Map<String, Object> variables() {
    boolean retain =
        held().isEmpty()
            && facts.actions(Action.Discard.class).isEmpty()
            && !facts.actions(Action.Retain.class).isEmpty();
    List<TaskResult> results = decision.process().tasks();
    return new ProcessVariables(
            !decision.waits()
                ? decision.status()
                : report == null ? Status.NEEDS_REVIEW : byVerdict(),
            decision.confidence(),
            decision.coverage(),
            decision.novelty(),
            report == null ? "" : report.verdict().toString(),
            (int)
                Approvals.agreeing(outcomes()).stream()
                    .map(each -> Spelling.fold(each.by()))
                    .distinct()
                    .count(),
            retain,
            !held().isEmpty(),
            results.isEmpty() ? "" : results.get(results.size() - 1).error(),
            facts)
        .byName();
  }

  /** Whether a rule asks for maintenance, once the outcome is stored. */
  boolean wantsMaintenance() {
    return held().isEmpty() && !facts.actions(Action.Maintain.class).isEmpty();
  }

  Optional<String> renewal() {
    return facts.actions(Action.StartRenewal.class).stream()
        .map(Action.StartRenewal::reason)
        .findFirst();
  }

  /**
   * The decision after a run. A review settles its status; a later confirmation does not.
   *
   * @param signed whether a verdict has come since a review last waited
   */
  Answer answer(ProcessRun run, boolean signed) {
    facts.step();
    List<Wait> waits = run.awaited();
    boolean reviewed = waits.stream().anyMatch(wait -> wait.kind() == Wait.Kind.REVIEW);
    Standing standing = standing(run, reviewed, signed || retention.hasStored());
    if (decision.waits() && !(objections().isEmpty() && doubts().isEmpty())) {
      retention.withhold();
    }
    ProcessState state = decision.process();
    List<KeptFact> kept =
        run.waits() || decision.waits()
            ? facts.kept(
                group ->
                    run.waits()
                        || !rules.places().containsKey(group)
                        || !rules.places().get(group).settled(),
                run.waits())
            : state.facts();
    Values pending =
        standing.status == Status.NEEDS_INFORMATION && run.waits()
            ? facts.solution().orElse(null)
            : null;
    Decision after =
        decision
            .after(
                standing.status,
                standing.solution,
                facts.firings(),
                standing.reasons.stream()
                    .filter(each -> speaks || !decision.reasons().contains(each))
                    .toList(),
                run.steps(),
                run.path())
            .withOutcomes(outcomes())
            .withProcess(
                new ProcessState(
                    state.waits(),
                    state.tasks(),
                    state.asked(),
                    state.added(),
                    pending,
                    kept,
                    state.supervision()))
            .awaiting(
                standing.status == Status.NEEDS_REVIEW && !run.waits()
                    ? run.undrawnReview(decision.path())
                    : waits);
    WaitingInstance.Stage stage =
        new WaitingInstance.Stage(
            false,
            signed && !reviewed,
            report == null || !run.waits() ? "" : Json.write(report),
            retention.revision(),
            version,
            null);
    Status outlook = report == null || !signed ? Status.NEEDS_REVIEW : byVerdict();
    return new Answer(
        after,
        Values.NONE,
        Optional.empty(),
        run.instance()
            .map(
                instance ->
                    instance.at(
                        (report == null ? WaitingInstance.Stage.REVIEWING : stage)
                            .heading(reviewed ? null : outlook))),
        run.sent(),
        run.hasEscalated());
  }

  /** A status, with its solution and what is to be added to the reasons. */
  private record Standing(Status status, @Nullable Values solution, List<String> reasons) {}

  private Standing standing(ProcessRun run, boolean reviewed, boolean signed) {
    Values solution = facts.solution().orElse(null);
    List<String> reasons = new ArrayList<>(held());
    if (speaks && confirmed() == null) {
      reasons.add("The reviewer rejected the " + (decision.holdsOutcome() ? "outcome" : "answer"));
    }
    if (reviewed || (!run.waits() && signed && !held().isEmpty())) {
      reasons.addAll(doubts());
      reasons.addAll(objections());
      return new Standing(Status.NEEDS_REVIEW, objections().isEmpty() ? solution : null, reasons);
    } else if (!decision.waits()) {
      return new Standing(decision.status(), decision.solution(), reasons);
    } else if (run.waits()) {
      return new Standing(Status.NEEDS_INFORMATION, null, reasons);
    } else if (report != null && confirmed() == null) {
      return restored(reasons);
    } else if (!signed || run.error().isPresent()) {
      return restored(
          List.of(
              run.error()
                  .orElse(
                      run.hasPassedATimer(decision.path())
                          ? Answer.EXPIRED
                          : "The process ended before its review was given")));
    }
    Status status = byVerdict();
    return status == Status.ABSTAINED
        ? new Standing(status, null, objections())
        : new Standing(status, solution, status == Status.NEEDS_REVIEW ? doubts() : reasons);
  }

  /** No answer or, if all that has fallen is an outcome that waited, what was settled before it. */
  private Standing restored(List<String> reasons) {
    List<Outcome> all = decision.outcomes();
    List<Outcome> earlier = all.subList(0, all.size() - Approvals.given(all).size());
    Optional<Values> before =
        earlier.stream()
            .filter(
                each ->
                    !earlier.get(earlier.size() - 1).held().isEmpty()
                        && each.held().isEmpty()
                        && each.solution() != null)
            .reduce((first, later) -> later)
            .map(Outcome::solution);
    return new Standing(
        before.isPresent() ? Status.SOLVED : Status.ABSTAINED, before.orElse(null), reasons);
  }

  private Status byVerdict() {
    if (confirmed() == null || facts.solution().isEmpty() || !objections().isEmpty()) {
      return Status.ABSTAINED;
    }
    return doubts().isEmpty() ? Status.SOLVED : Status.NEEDS_REVIEW;
  }

  /** The reasons to abstain that no reviewer has seen, and overruled. */
  private List<String> objections() {
    return unseen(facts.actions(Action.Abstain.class), Action.Abstain::reason).toList();
  }

  /** The same for reviews. Once a review has begun, a question goes to a reviewer too. */
  private List<String> doubts() {
    return Stream.of(
            unseen(facts.actions(Action.Review.class), Action.Review::reason),
            unseen(facts.actions(Action.Ask.class), Action.Ask::reason),
            decision.process().conflicts().stream()
                .filter(each -> decision.waits() && !decision.reasons().contains(each)))
        .flatMap(each -> each)
        .filter(reason -> !held().contains(reason))
        .toList();
  }

  private <T extends Action> Stream<String> unseen(List<T> actions, Function<T, String> reason) {
    return actions.stream()
        .filter(action -> !List.of("", "retain").contains(facts.originOf(action)))
        .map(reason)
        .distinct()
        .filter(each -> !decision.reasons().contains(each));
  }

  /**
   * The reasons why a reported outcome waits for a reviewer. A reviewer's own verdict never does.
   */
  private List<String> held() {
    return report != null && report.verdict() == Verdict.CONFIRM
        ? facts.actions(Action.Review.class).stream().map(Action.Review::reason).distinct().toList()
        : List.of();
  }

  private @Nullable Case confirmed() {
    return report == null ? null : report.confirmed();
  }

  /** The decision's outcomes, with what has come of the latest so far. */
  private List<Outcome> outcomes() {
    List<Outcome> outcomes = new ArrayList<>(decision.outcomes());
    if (report != null) {
      Outcome earlier = speaks ? null : outcomes.remove(outcomes.size() - 1);
      Case confirmed = report.confirmed();
      outcomes.add(
          new Outcome(
              report.verdict(),
              report.proposed(),
              confirmed == null ? null : confirmed.solution(),
              report.note().by(),
              report.task(),
              report.note().reason(),
              earlier == null ? Timestamps.now() : earlier.at(),
              retention.hasStored() ? decision.id() : earlier == null ? null : earlier.retained(),
              facts.actions(Action.Discard.class).stream()
                  .map(Action.Discard::reason)
                  .collect(joining("; ")),
              String.join("; ", held()),
              earlier == null ? List.of() : earlier.maintenance()));
    }
    return List.copyOf(outcomes);
  }
}
