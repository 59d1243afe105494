package dev.precedent.cycle;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.cycle.engine.Operation;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.facts.Action;
import dev.precedent.rules.facts.Confirmed;
import dev.precedent.support.Timestamps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands each task that follows a person's verdict to the retain phase. */
final class VerdictTasks implements TaskHandler {
  private final Decision decision;
  private final VerdictReport report;
  private final @Nullable Values proposed;
  private final Facts facts;
  private final Retention retention;

  VerdictTasks(
      Domain domain, RuleBase rules, Decision decision, VerdictReport report, Retention retention) {
    this.retention = retention;
    this.decision = decision;
    this.report = report;
    proposed = report.proposed();
    Vocabulary vocabulary = domain.vocabulary();
    Case confirmed = report.confirmed();
    facts =
        new Facts(
            rules, vocabulary.derive(confirmed != null ? confirmed.problem() : decision.problem()));
    facts.put(domain.thresholds());
    if (confirmed != null) {
      facts.propose(confirmed.solution());
      facts.add(confirmed);
      facts.put(domain.upkeep());
      facts.put(
          new Confirmed(
              confirmed.solution().equals(proposed),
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
    Case confirmed = report.confirmed();
    if (operation != Operation.STORE) {
      throw new RuleException(
          Knowledge.PROCESS + ": the process cannot " + operation + " after a verdict.");
    } else if (confirmed == null) {
      throw new RuleException(
          Knowledge.PROCESS + ": the process tries to store a rejected answer.");
    } else if (held().isEmpty()) {
      retention.store(confirmed);
    }
  }

  @Override
  public void fire(String group) {
    facts.fireWithoutEdits(group, "what a person confirmed");
  }

  @Override
  public Map<String, Object> variables() {
    boolean retain =
        held().isEmpty()
            && facts.actions(Action.Discard.class).isEmpty()
            && !facts.actions(Action.Retain.class).isEmpty();
    return new ProcessVariables(
            decision.status(),
            decision.confidence(),
            decision.coverage(),
            decision.novelty(),
            report.verdict().toString(),
            retain,
            !held().isEmpty(),
            facts)
        .byName();
  }

  /** Whether a rule asks for maintenance, once the outcome is stored. */
  boolean wantsMaintenance() {
    return held().isEmpty() && !facts.actions(Action.Maintain.class).isEmpty();
  }

  /**
   * The reasons why a reported outcome waits for a reviewer. A reviewer's own verdict never does.
   */
  private List<String> held() {
    return report.verdict() == Verdict.CONFIRM
        ? facts.actions(Action.Review.class).stream().map(Action.Review::reason).distinct().toList()
        : List.of();
  }

  /** The decision with this outcome. A review settles its status; a later confirmation does not. */
  Answer answer(ProcessRun run) {
    Case confirmed = report.confirmed();
    Values truth = confirmed == null ? null : confirmed.solution();
    Outcome outcome =
        new Outcome(
            report.verdict(),
            proposed,
            truth,
            report.note().by(),
            report.note().reason(),
            Timestamps.now(),
            retention.hasStored() ? decision.id() : null,
            facts.actions(Action.Discard.class).stream()
                .map(Action.Discard::reason)
                .collect(joining("; ")),
            String.join("; ", held()),
            List.of());
    boolean reviewed = decision.status() == Status.NEEDS_REVIEW;
    boolean waits = run.waits() || !held().isEmpty();
    Values standing = truth == null ? beforeHeld().orElse(null) : truth;
    Status settled = standing == null ? Status.ABSTAINED : Status.SOLVED;
    Decision after =
        decision
            .after(
                waits ? Status.NEEDS_REVIEW : reviewed ? settled : decision.status(),
                reviewed || waits ? standing : decision.solution(),
                facts.firings(),
                truth != null
                    ? held()
                    : List.of(
                        "The reviewer rejected the "
                            + (decision.holdsOutcome() ? "outcome" : "answer")),
                run.steps(),
                run.path())
            .withOutcomes(Stream.concat(decision.outcomes().stream(), Stream.of(outcome)).toList());
    return new Answer(
        after, requireNonNullElse(truth, Values.NONE), Optional.empty(), run.instance());
  }

  /** What was settled before an outcome that waits; rejecting that outcome brings it back. */
  private Optional<Values> beforeHeld() {
    return decision.outcomes().stream()
        .filter(each -> decision.holdsOutcome() && each.held().isEmpty() && each.solution() != null)
        .reduce((earlier, later) -> later)
        .map(Outcome::solution);
  }
}
