package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Report;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Origin;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.Vocabulary;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Runs a person's verdict through the process, and stores all that follows in one transaction. */
final class Verdicts {
  /** A range up to this part of its attribute's is still a measurement. */
  private static final double ROUGH = 0.1;

  private final Workspace workspace;

  Verdicts(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A note without a name is the caller's. */
  Decision give(String id, Verdict verdict, Map<String, ?> solution, Note note) {
    Note signed = note.by().isEmpty() ? new Note(workspace.caller.name(), note.reason()) : note;
    return new Decisions(workspace)
        .once(
            List.of(verdict, id, solution, signed),
            receipt ->
                receipt.settle(workspace.store, give(id, verdict, solution, signed, receipt)));
  }

  private Decision give(
      String id, Verdict verdict, Map<String, ?> solution, Note note, Receipt receipt) {
    Workspace.Edition edition = workspace.edition();
    Decision seen = new Decisions(workspace).get(id);
    boolean waits = seen.status() == Status.NEEDS_REVIEW;
    Knowledge knowledge =
        workspace.store.read(
            tables -> {
              requireOpen(tables, Decisions.require(tables, id), verdict, note.by());
              return waits
                  ? workspace.knowledge(tables, seen.knowledge())
                  : today(seen.context()).knowledge;
            });
    Map<String, Value> changes = read(edition, solution);
    // Compiled before the transaction, which holds up other writers.
    Cycle cycle = workspace.cycles.of(knowledge).get();
    BiFunction<Tables, Decision, Optional<Case>> occurred =
        (tables, decision) ->
            verdict == Verdict.REJECT
                ? Optional.empty()
                : Optional.of(
                    confirmed(
                        decision, changes, note, workspace.general().knowledge.authored(), tables));
    Optional<Case> expected = workspace.store.read(tables -> occurred.apply(tables, seen));
    Optional<Case> traced = expected.map(each -> traced(seen, each, note));
    String implausible =
        traced
            .map(
                each ->
                    new Plausibility(workspace.general())
                        .doubt(each, seen.proposal().orElse(Values.NONE), workspace.caller))
            .orElse("");
    String doubt = verdict == Verdict.CONFIRM ? implausible : "";
    Hindsight hindsight =
        traced
            .filter(any -> doubt.isEmpty())
            .map(each -> Hindsight.of(workspace, seen, each))
            .orElse(Hindsight.NONE);
    Optional<Boolean> maintain =
        workspace.store.write(
            tables -> {
              Decision decision = Decisions.require(tables, id);
              requireOpen(tables, decision, verdict, note.by());
              if (waits && decision.outcomes().size() > seen.outcomes().size()) {
                throw new InputException(
                    InputException.Kind.CONFLICT,
                    "another verdict on decision " + decision.id() + " came first.");
              }
              if (!occurred.apply(tables, decision).equals(expected)) {
                return Optional.<Boolean>empty();
              }
              Report report =
                  new Report(
                      verdict,
                      traced.orElse(null),
                      decision
                          .proposal()
                          .map(tables.batches().translationFrom(decision.revision()))
                          .orElse(null),
                      note,
                      doubt,
                      hindsight.generalized(),
                      hindsight.rightByAcceptable());
              if (isRepeat(decision, report, tables)) {
                return Optional.of(false);
              }
              tables.lives().judge(decision.id(), hindsight.hits());
              Optional<Case> before = tables.cases().current(decision.id());
              Cycle.Settled settled = settle(cycle, decision, report, tables);
              record(tables, decision, receipt.keep(tables, settled.answer().decision()));
              Optional<Case> after = tables.cases().current(decision.id());
              if (!after.equals(before)) {
                tables
                    .events()
                    .add(
                        before.isEmpty()
                            ? "case.added"
                            : after.isEmpty() ? "case.retired" : "case.edited",
                        note.by(),
                        decision.id(),
                        decision.id(),
                        verdict.toString());
              }
              return Optional.of(settled.wantsMaintenance());
            });
    if (maintain.isEmpty()) {
      return give(id, verdict, solution, note, receipt); // its case changed meanwhile
    } else if (maintain.get()) {
      Aftercare.run(workspace.as(Caller.named(note.by())), seen, hindsight.hits().keySet());
    }
    Decision after = new Decisions(workspace).get(id);
    return implausible.equals(doubt)
        ? after
        : after.warning(
            "Check this correction: "
                + implausible
                + ". If it is a slip, confirm the right value.");
  }

  private Map<String, Value> read(Workspace.Edition edition, Map<String, ?> solution) {
    try {
      return edition.inputs.solution(solution);
    } catch (InputException e) {
      throw String.valueOf(e.getMessage()).contains(": no value ") && workspace.caller.reviews()
          ? new InputException(
              e.getMessage() + " If it is a new class, give --new-class, or newClass in a request.",
              e)
          : e;
    }
  }

  /** A confirmation that ends a review is that review's verdict too, for those who wait for one. */
  private void record(Tables tables, Decision before, Decision after) {
    Outcome outcome = after.outcome().orElseThrow();
    Workspace signed = workspace.as(Caller.named(outcome.by()));
    if (before.status() == Status.NEEDS_REVIEW && !after.holdsOutcome()) {
      tables.reviews().claim(before.id(), "");
      Verdict verdict =
          outcome.verdict() != Verdict.CONFIRM
              ? outcome.verdict()
              : outcome.corrects() ? Verdict.CORRECT : Verdict.ACCEPT;
      signed.record(tables, "review." + verdict + "ed", after);
    } else {
      signed.record(tables, "decision.confirmed", after);
    }
    if (after.status() == Status.NEEDS_REVIEW) {
      signed.record(tables, "review.requested", after);
    }
  }

  /** The current knowledge in a context or, if that is no longer declared, in the general layer. */
  private Workspace.Edition today(String context) {
    Workspace.Edition general = workspace.general();
    boolean declared =
        general.domain.contexts().stream().anyMatch(each -> each.name().equals(context));
    return general.in(declared ? context : "");
  }

  /** Whether a confirmation says only what the store already holds. */
  private static boolean isRepeat(Decision decision, Report report, Tables tables) {
    Case confirmed = report.confirmed();
    return confirmed != null
        && decision.status() != Status.NEEDS_REVIEW
        && decision.outcome().map(Outcome::solution).equals(Optional.of(confirmed.solution()))
        && tables.cases().current(decision.id()).orElse(confirmed).equals(confirmed);
  }

  static void requireOpen(Tables tables, Decision decision, Verdict verdict, String by) {
    Decisions.requireLatest(decision);
    if (verdict != Verdict.CONFIRM || decision.status() == Status.NEEDS_REVIEW) {
      Reviews.requireOpen(tables, decision, Optional.of(by));
    }
  }

  /** The case that occurred. If one was retained before, it is that case, with any edits since. */
  private static Case confirmed(
      Decision decision, Map<String, Value> changes, Note note, Domain domain, Tables tables) {
    Vocabulary vocabulary = domain.vocabulary();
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
                        decision.id(), occurred(decision, today, domain), today.apply(standing)));
    Case after =
        vocabulary.edit(
            decision.holdsOutcome() ? before.with(before.problem(), today.apply(standing)) : before,
            changes);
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

  /**
   * The problem as a case holds it. A finding that could not be had, or only very roughly, is
   * unknown: as a region it would make the case match every value in it. A new value joins it if
   * the vocabulary has learned it since.
   */
  private static Values occurred(Decision decision, UnaryOperator<Values> today, Domain domain) {
    Values given = today.apply(decision.given());
    Values newValues = today.apply(requireNonNullElse(decision.newValues(), Values.NONE));
    return given
        .without(given.where(Value.ANY::equals))
        .without(
            given.where(Value::isRegion).stream()
                .filter(name -> decision.point() != null && isVague(domain, name, given.get(name)))
                .toList())
        .without(domain.vocabulary().newValues(newValues).known().keySet());
  }

  private static boolean isVague(Domain domain, String name, Value region) {
    return domain.similarity().importance(name) > 0
        && !(domain.vocabulary().require(name).type() instanceof Type.Ordered line
            && line.range() != null
            && line.span(region).width() <= ROUGH * line.range().width());
  }

  /** A case that is stored with this solution already keeps its provenance. */
  private Case traced(Decision decision, Case outcome, Note note) {
    boolean known =
        workspace
            .store
            .read(tables -> tables.cases().current(decision.id()))
            .filter(stored -> stored.solution().equals(outcome.solution()))
            .isPresent();
    Workspace.Edition today = today(decision.context());
    return known
        ? outcome
        : outcome.from(
            Provenances.ofOutcome(
                workspace,
                today,
                decision,
                today.knowledge.authored().vocabulary().fit(outcome),
                note.by()));
  }

  private static Cycle.Settled settle(
      Cycle cycle, Decision decision, Report report, Tables tables) {
    Cycle.Settled settled =
        cycle.settle(decision, tables.decisions().waiting(decision.id()), report);
    Answer answer = settled.answer();
    tables.decisions().update(answer.decision(), answer.waiting());
    Case confirmed = report.confirmed();
    Optional<Case> earlier = tables.cases().current(decision.id());
    if (answer.decision().holdsOutcome() || (confirmed == null && decision.holdsOutcome())) {
      return settled; // what was retained before stays, until a reviewer agrees to replace it
    }
    try (Revision revision = tables.revise(report.note().by())) {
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
    return settled;
  }
}
