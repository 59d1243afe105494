package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.retain.ConfirmedCase;
import dev.precedent.cycle.retain.Plausibility;
import dev.precedent.cycle.retain.Retention;
import dev.precedent.cycle.retain.VerdictReport;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Remedy;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.monitoring.PromiseKeeper;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Provenances;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Runs a person's verdict through the process, and stores all that follows in one transaction. */
public final class Verdicts {

  private final Workspace workspace;
  private final StoredDecisions stored;

  /** What the person said. */
  private record Given(Verdict verdict, Map<String, ?> solution, Note note, String task) {}

  /**
   * The store as one read saw it.
   *
   * @param row the decision as it is stored
   * @param decision and with its precedents' values
   * @param waiting its process, if that waits
   * @param task the review that the verdict is for, or empty
   * @param proposal its answer, in today's words
   * @param knowledge what a review began under, or else today's
   * @param retained the case that the decision has already
   * @param outcome the case that the verdict gives; empty for a rejection
   * @param reviewed what a reviewer has settled, if the one who speaks now is none
   */
  private record Seen(
      Decision row,
      Decision decision,
      Optional<WaitingInstance> waiting,
      String task,
      Optional<Values> proposal,
      Knowledge knowledge,
      Optional<Case> retained,
      long revision,
      Optional<Case> outcome,
      Optional<ReviewedOutcome> reviewed) {

    /** Whether a caller reports what a reviewer has settled. */
    boolean upholds() {
      return reviewed.isPresent() && outcome.filter(reviewed.get()::agreesWith).isPresent();
    }
  }

  /**
   * What is worked out from that.
   *
   * @param doubt why the outcome is implausible, or empty
   * @param settled what the process made of the verdict; empty if that says nothing new
   */
  private record Prepared(
      Seen seen,
      String doubt,
      PrecedentResults results,
      Retention retention,
      Optional<Cycle.Settled> settled) {}

  public Verdicts(Workspace workspace) {
    this.workspace = workspace;
    stored = new StoredDecisions(workspace);
  }

  /** A note without a name is the caller's. */
  public Decision give(String id, Verdict verdict, Map<String, ?> solution, Note note) {
    return give(id, verdict, solution, note, "");
  }

  /** The same for one of several reviews that wait, by its id or its name. */
  public Decision give(
      String id, Verdict verdict, Map<String, ?> solution, Note note, String task) {
    workspace.caller().require(verdict == Verdict.CONFIRM ? Role.CALLER : Role.REVIEWER);
    Note signed = note.by().isEmpty() ? new Note(workspace.caller().name(), note.reason()) : note;
    return stored.once(
        task.isEmpty()
            ? List.of(verdict, id, solution, signed)
            : List.of(verdict, id, solution, signed, task),
        idempotency ->
            idempotency.settle(
                workspace.store(),
                give(id, new Given(verdict, solution, signed, task), idempotency)));
  }

  private Decision give(String id, Given given, Idempotency idempotency) {
    while (true) {
      Prepared prepared = prepare(id, given);
      if (workspace.store().write(tables -> commit(tables, prepared, given, idempotency))) {
        Decision after =
            prepared.settled.map(each -> each.answer().decision()).orElse(prepared.seen.row);
        Decision maintained =
            prepared
                    .settled
                    .filter(each -> each.wantsMaintenance() && each.answer().waiting().isEmpty())
                    .isPresent()
                ? MaintenanceAfterOutcome.run(
                    workspace.as(Caller.named(given.note.by())),
                    after,
                    prepared.results.hits().keySet())
                : after;
        Decision complete =
            new ProcessDriver(workspace)
                .callOut(
                    workspace.store().scan(tables -> stored.complete(tables, maintained)),
                    Optional.empty());
        return prepared.doubt.isEmpty() || given.verdict == Verdict.CONFIRM
            ? complete
            : complete.warning(
                "Check this correction: "
                    + prepared.doubt
                    + ". If it is a slip, confirm the right value.");
      }
    }
  }

  /**
   * Does the slow work, such as running the process and its rules, before the transaction holds up
   * other writers.
   */
  private Prepared prepare(String id, Given given) {
    Seen seen = workspace.store().scan(tables -> see(tables, id, given));
    Decision decision = seen.decision;
    Optional<Case> outcome =
        seen.upholds()
            ? seen.retained.or(seen::outcome)
            : seen.outcome.map(
                each ->
                    seen.retained.filter(old -> old.solution().equals(each.solution())).isPresent()
                        ? each
                        : traced(decision, each, given.note));
    String doubt = outcome.map(each -> doubt(seen, each)).orElse("");
    boolean held = !doubt.isEmpty() && given.verdict == Verdict.CONFIRM;
    PrecedentResults results =
        outcome.isEmpty() || held
            ? PrecedentResults.NONE
            : PrecedentResults.of(workspace, decision, outcome.get());
    VerdictReport report =
        new VerdictReport(
            given.verdict,
            outcome.orElse(null),
            seen.proposal.orElse(null),
            given.note,
            seen.task,
            held ? doubt : "",
            results.generalized(),
            results.rightByAcceptable());
    Retention retention = new Retention(seen.row, report, seen.retained, seen.revision);
    // A caller who agrees must not bring back a case that is retired, or that was never kept.
    boolean idle = isRepeat(seen, report) || (seen.upholds() && seen.retained.isEmpty());
    return new Prepared(
        seen,
        doubt,
        results,
        retention,
        idle
            ? Optional.empty()
            : Optional.of(
                workspace
                    .cycles()
                    .of(seen.knowledge)
                    .get()
                    .settle(
                        seen.row,
                        seen.waiting,
                        report,
                        retention,
                        workspace.general().promiseTests(),
                        !workspace.isScratch())));
  }

  /** Why an outcome should wait for a reviewer, or empty. */
  private String doubt(Seen seen, Case outcome) {
    if (seen.reviewed.isPresent()) {
      return seen.upholds() ? "" : seen.reviewed.get().objection();
    }
    Workspace.Edition general = workspace.general();
    return new Plausibility(general.knowledge(), general.cases())
        .doubt(outcome, seen.decision.proposal().orElse(Values.NONE), workspace.caller().reviews());
  }

  private Seen see(Tables tables, String id, Given given) {
    Decision decision = tables.decisions().require(id);
    String task =
        requireOpen(
            tables, decision, given.verdict, workspace.caller(), given.note.by(), given.task);
    Optional<WaitingInstance> waiting = tables.decisions().waiting(decision.id());
    String version =
        waiting
            .map(each -> each.reached().knowledge())
            .filter(each -> !each.isEmpty())
            .orElse(decision.knowledge());
    Map<String, Value> changes =
        read(workspace.edition(), given.solution, ConfirmedCase.standing(decision, tables));
    return new Seen(
        decision,
        stored.restore(tables, decision),
        waiting,
        task,
        decision.proposal().map(tables.batches().translationFrom(decision.revision())),
        decision.status() == Status.NEEDS_REVIEW
            ? workspace.knowledge(tables, version)
            : today(decision.context()).knowledge(),
        tables.cases().current(decision.id()),
        tables.cases().revision(),
        given.verdict == Verdict.REJECT
            ? Optional.empty()
            : Optional.of(
                ConfirmedCase.of(
                    decision,
                    changes,
                    given.note,
                    workspace.general().knowledge().authored(),
                    tables)),
        workspace.caller().reviews() ? Optional.empty() : ReviewedOutcome.of(tables, decision));
  }

  /** False if the decision or its case has changed since it was prepared. */
  private boolean commit(Tables tables, Prepared prepared, Given given, Idempotency idempotency) {
    Seen seen = prepared.seen;
    Decision decision = tables.decisions().require(seen.row.id());
    String task =
        requireOpen(
            tables, decision, given.verdict, workspace.caller(), given.note.by(), given.task);
    // Another approval of the same solution, given side by side, takes nothing from this one.
    boolean alongside =
        decision.process().waits().size() < seen.row.process().waits().size()
            && seen.row.process().waits().stream().anyMatch(wait -> wait.task().equals(task))
            && Objects.equals(decision.solution(), seen.row.solution());
    if (decision.outcomes().size() > seen.row.outcomes().size()
        && seen.row.status() == Status.NEEDS_REVIEW
        && !alongside) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "another verdict on decision " + decision.id() + " came first.");
    } else if (hasChanged(tables, seen) || !task.equals(seen.task)) {
      return false;
    }
    if (workspace.caller().reviews()) {
      tables.reviews().markReviewed(decision.id());
    }
    if (prepared.settled.isPresent()) {
      Answer answer = prepared.settled.get().answer();
      tables.usage().judge(decision.id(), prepared.results.hits());
      prepared.retention.write(tables, answer.decision(), seen.knowledge.authored().vocabulary());
      if (answer.waiting().isPresent()) {
        tables.knowledge().keep(seen.knowledge);
      }
      new DecisionEvents(workspace, tables).afterVerdict(decision, answer);
      idempotency.keep(tables, answer.decision());
      prepared.retention.audit(tables);
      new PromiseKeeper(tables, workspace.general().knowledge()).note(decision, answer.decision());
      prepared.settled.get().renewal().ifPresent(tables.renewals()::request);
    }
    return true;
  }

  private static boolean hasChanged(Tables tables, Seen seen) {
    UnaryOperator<Values> renaming = tables.batches().translationFrom(seen.revision);
    return !tables.decisions().isUnchanged(seen.row, seen.waiting)
        || !tables.cases().current(seen.row.id()).equals(seen.retained)
        || !seen.proposal.map(renaming).equals(seen.proposal)
        || !seen.outcome
            .map(each -> each.with(renaming.apply(each.problem()), renaming.apply(each.solution())))
            .equals(seen.outcome);
  }

  /** Whether a confirmation says only what the store already holds. */
  private static boolean isRepeat(Seen seen, VerdictReport report) {
    Case confirmed = report.confirmed();
    return confirmed != null
        && seen.row.status() != Status.NEEDS_REVIEW
        && seen.row.outcome().map(Outcome::solution).equals(Optional.of(confirmed.solution()))
        && seen.retained.orElse(confirmed).equals(confirmed);
  }

  private Case traced(Decision decision, Case outcome, Note note) {
    Workspace.Edition today = today(decision.context());
    return outcome.from(
        Provenances.ofOutcome(
            workspace,
            today,
            decision,
            today.knowledge().authored().vocabulary().fit(outcome),
            note.by()));
  }

  private Map<String, Value> read(
      Workspace.Edition edition, Map<String, ?> solution, Values standing) {
    try {
      return edition.inputs().solution(solution, standing);
    } catch (InputException e) {
      throw e.kind() == InputException.Kind.UNLISTED && workspace.caller().reviews()
          ? e.advising(Remedy.Action.NEW_CLASS)
          : e;
    }
  }

  /** The current knowledge in a context or, if that is no longer declared, in the general layer. */
  private Workspace.Edition today(String context) {
    Workspace.Edition general = workspace.general();
    boolean declared =
        general.domain().contexts().stream().anyMatch(each -> each.name().equals(context));
    return general.in(declared ? context : "");
  }

  /** Refuses a verdict that a decision cannot take now, and gives the review that it is for. */
  static String requireOpen(
      Tables tables, Decision decision, Verdict verdict, Caller caller, String by, String task) {
    StoredDecisions.requireLatest(decision);
    if (decision.status() == Status.NEEDS_REVIEW
        && verdict == Verdict.CONFIRM
        && caller.role() != null) {
      // A process that reports an outcome must not end a person's review in passing.
      throw new InputException(
          InputException.Kind.CONFLICT,
          "decision " + decision.id() + " waits for a review. Confirm it after the verdict.");
    }
    return decision.waits() || !decision.process().waits().isEmpty() || verdict != Verdict.CONFIRM
        ? ReviewChoice.of(tables, decision, caller, by, task).id()
        : "";
  }
}
