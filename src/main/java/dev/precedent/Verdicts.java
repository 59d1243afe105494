package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Report;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Origin;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.Vocabulary;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Runs a person's verdict through the process, and stores all that follows in one transaction. */
final class Verdicts {
  private final Workspace workspace;

  Verdicts(Workspace workspace) {
    this.workspace = workspace;
  }

  Decision give(String id, Verdict verdict, Map<String, ?> solution, Note note) {
    Workspace.Edition edition = workspace.edition();
    Decision seen = workspace.store.read(tables -> Decisions.require(tables, id));
    requireOpen(seen, verdict);
    Map<String, Value> changes = edition.inputs.solution(solution);
    // Compiled before the transaction, which holds up other writers.
    boolean waits = seen.status() == Status.NEEDS_REVIEW;
    Cycle cycle =
        workspace
            .cycles
            .of(waits ? workspace.knowledge(seen.knowledge()) : today(seen.context()))
            .get();
    Function<Tables, Optional<Case>> occurred =
        tables ->
            Optional.of(verdict)
                .filter(given -> given != Verdict.REJECT)
                .map(
                    any ->
                        confirmed(
                            Decisions.require(tables, id),
                            changes,
                            note,
                            edition.domain.vocabulary(),
                            tables));
    Hindsight hindsight =
        workspace
            .store
            .read(occurred)
            .map(each -> Hindsight.of(workspace, new Decisions(workspace).get(id), each))
            .orElse(Hindsight.NONE);
    boolean maintain =
        workspace.store.write(
            tables -> {
              Decision decision = Decisions.require(tables, id);
              requireOpen(decision, verdict);
              Report report =
                  new Report(
                      verdict,
                      occurred.apply(tables).orElse(null),
                      proposed(decision, tables).orElse(null),
                      note,
                      hindsight.generalized(),
                      hindsight.rightByAcceptable());
              if (isRepeat(decision, report, tables)) {
                return false;
              }
              tables.lives().judge(decision.id(), hindsight.hits());
              return settle(cycle, decision, report, tables);
            });
    if (maintain) {
      Aftercare.run(workspace, seen, hindsight.hits().keySet());
    }
    return new Decisions(workspace).get(id);
  }

  /** The current knowledge in a context or, if that is no longer declared, in the general layer. */
  private Knowledge today(String context) {
    Workspace.Edition general = workspace.general();
    boolean declared =
        general.domain.contexts().stream().anyMatch(each -> each.name().equals(context));
    return general.in(declared ? context : "").knowledge;
  }

  /** Whether a confirmation says only what the store already holds. */
  private static boolean isRepeat(Decision decision, Report report, Tables tables) {
    Case confirmed = report.confirmed();
    return confirmed != null
        && decision.status() != Status.NEEDS_REVIEW
        && decision.outcome().map(Outcome::solution).equals(Optional.of(confirmed.solution()))
        && tables.cases().current(decision.id()).orElse(confirmed).equals(confirmed);
  }

  private static void requireOpen(Decision decision, Verdict verdict) {
    if (verdict != Verdict.CONFIRM && decision.status() != Status.NEEDS_REVIEW) {
      String state =
          decision
              .outcome()
              .map(last -> "it already has the verdict " + last.verdict())
              .orElse("its status is " + decision.status());
      throw new InputException(
          "decision %s does not wait for a review: %s. To record what really held, use confirm."
              .formatted(decision.id(), state));
    }
  }

  /** The case that occurred. If one was retained before, it is that case, with any edits since. */
  private static Case confirmed(
      Decision decision,
      Map<String, Value> changes,
      Note note,
      Vocabulary vocabulary,
      Tables tables) {
    UnaryOperator<Values> today = tables.batches().translationFrom(decision.revision());
    Values standing =
        decision
            .outcome()
            .map(Outcome::solution)
            .orElse(requireNonNullElse(decision.solution(), Values.NONE));
    Case before =
        tables
            .cases()
            .current(decision.id())
            .orElseGet(
                () ->
                    new Case(
                        decision.id(), today.apply(decision.problem()), today.apply(standing)));
    Case after = vocabulary.edit(before, changes);
    if (before.standsFor() > 1 && !after.solution().equals(before.solution())) {
      throw new InputException(
          "case %s has since taken in other cases, whose solution would change too. Undo that first, or edit the case."
              .formatted(decision.id()));
    }
    Case fitted = vocabulary.fit(after);
    if (fitted.solution().isEmpty()) {
      throw new InputException(
          "decision %s has no solution to confirm. Give one, as in %s=VALUE."
              .formatted(decision.id(), vocabulary.solution().get(0).name()));
    } else if (fitted.problem().isEmpty()) {
      throw new InputException(
          "decision " + decision.id() + " has an empty problem, which cannot be a case.");
    }
    return note.reason().isEmpty() ? after : after.withExplanation(note.reason());
  }

  private static Optional<Values> proposed(Decision decision, Tables tables) {
    return Optional.ofNullable(
            decision.outcomes().isEmpty()
                ? decision.solution()
                : decision.outcomes().get(0).proposed())
        .map(tables.batches().translationFrom(decision.revision()));
  }

  /** Tells whether a rule asks for maintenance. */
  private static boolean settle(Cycle cycle, Decision decision, Report report, Tables tables) {
    Cycle.Settled settled =
        cycle.settle(decision, tables.decisions().waiting(decision.id()), report);
    Answer answer = settled.answer();
    tables.decisions().update(answer.decision(), answer.waiting());
    Case confirmed = report.confirmed();
    Optional<Case> earlier = tables.cases().current(decision.id());
    try (Revision revision = tables.revise()) {
      if (confirmed != null && answer.decision().outcome().map(Outcome::retained).isPresent()) {
        if (!earlier.equals(Optional.of(confirmed))) {
          revision.put(confirmed, new Origin(report.verdict().toString(), "", decision.id()));
        }
      } else if (earlier.isPresent()
          && (confirmed == null || !earlier.get().solution().equals(confirmed.solution()))) {
        revision.retire(
            decision.id()); // it is now known to be wrong, and the rules want no successor
      }
    }
    if (confirmed != null
        && decision.outcomes().isEmpty()
        && tables.cases().current(decision.id()).isEmpty()) {
      tables
          .cases()
          .countDiscarded(
              confirmed.solution().only(cycle.knowledge().authored().vocabulary().categories()));
    }
    return settled.wantsMaintenance();
  }
}
