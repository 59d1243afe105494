package dev.precedent;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Origin;
import dev.precedent.model.Outcome;
import dev.precedent.model.Provenance;
import dev.precedent.model.Timestamps;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.Citations;
import dev.precedent.store.Revision;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Works out how the solutions of retained and edited cases came about. */
final class Provenances {
  private final Cycles cycles;
  private final Map<String, Knowledge> versions = new HashMap<>();

  private Provenances(Cycles cycles) {
    this.cycles = cycles;
  }

  /**
   * For the outcome of a decision, in today's names.
   *
   * @param today the knowledge of today, in the decision's context
   * @param decision with its precedents' values
   */
  static Provenance ofOutcome(
      Workspace workspace, Workspace.Edition today, Decision decision, Case outcome, String by) {
    UnaryOperator<Values> renaming =
        workspace.store.read(tables -> tables.batches().translationFrom(decision.revision()));
    Provenance plain = Provenance.of(kind(decision, renaming, outcome), by, Timestamps.now());
    if (!plain.isAccepted()) {
      return today.cycle().get().trace(today.cases(), decision, outcome.from(plain));
    } else if (!isShaped(decision)) {
      return plain;
    }
    Knowledge then =
        workspace.store.read(tables -> workspace.knowledge(tables, decision.knowledge()));
    Case accepted =
        new Case(decision.id(), decision.problem(), decision.proposal().orElseThrow()).from(plain);
    return workspace
        .cycles
        .of(then)
        .get()
        .trace(
            then.version().equals(today.knowledge.version()) ? today.cases() : none(then),
            decision,
            accepted)
        .mapping(renaming);
  }

  /**
   * A case after someone has changed it. A new solution of a retained case corrects its decision;
   * that of any other is observed, like the one that it replaces.
   */
  static Case edited(
      Workspace workspace, Knowledge knowledge, Tables tables, Case before, Case after) {
    boolean movesCorrection =
        before.provenance().isCorrected() && !after.problem().equals(before.problem());
    if ((after.solution().equals(before.solution()) && !movesCorrection)
        || !after.provenance().equals(before.provenance())) {
      return after;
    }
    boolean retained =
        tables.decisions().find(after.id()).isPresent()
            || before.provenance().kind() != Provenance.Kind.OBSERVED;
    Case marked =
        after.from(
            Provenance.of(
                retained ? Provenance.Kind.CORRECTED : Provenance.Kind.OBSERVED,
                workspace.caller.name(),
                Timestamps.now()));
    if (!retained || after.solution().isEmpty()) {
      return marked;
    }
    Case fitted = knowledge.authored().vocabulary().fit(marked);
    return marked.from(workspace.cycles.of(knowledge).get().trace(none(knowledge), before, fitted));
  }

  /** Gives the cases that format 1 retained their provenance, from their decisions. */
  static void complete(Store store) {
    if (!store.read(tables -> tables.cases().untraced().isEmpty())) {
      store.write(new Provenances(new Cycles())::complete);
    }
  }

  /** Each correction is a revision of its own, which keeps the later after the earlier. */
  private List<String> complete(Tables tables) {
    List<String> ids = tables.cases().untraced();
    List<Case> traced = new ArrayList<>();
    for (String id : ids) {
      Case stored = Cases.require(tables, id);
      tables.cases().markTraced(id);
      tables
          .decisions()
          .find(id)
          .filter(any -> stored.provenance().equals(Provenance.NONE))
          .ifPresent(decision -> traced.add(stored.from(ofRetained(tables, decision, stored))));
    }
    write(tables, traced.stream().filter(each -> !each.provenance().isCorrected()).toList());
    traced.stream()
        .filter(each -> each.provenance().isCorrected())
        .forEach(each -> write(tables, List.of(each)));
    return ids;
  }

  private static void write(Tables tables, List<Case> cases) {
    try (Revision revision = tables.revise("")) {
      cases.forEach(each -> revision.put(each, new Origin("upgrade", "", each.id())));
    }
  }

  private Provenance ofRetained(Tables tables, Decision stored, Case retained) {
    UnaryOperator<Values> renaming = tables.batches().translationFrom(stored.revision());
    Optional<Outcome> outcome = stored.outcome();
    Provenance plain =
        Provenance.of(
            kind(stored, renaming, retained),
            outcome.map(Outcome::by).orElse(""),
            outcome.map(Outcome::at).orElse(stored.created()));
    if (!isShaped(stored)) {
      return plain;
    }
    Knowledge then = versions.computeIfAbsent(stored.knowledge(), tables.knowledge()::get);
    Values solution =
        Stream.concat(stored.proposal().stream(), outcome.map(Outcome::solution).stream())
            .filter(each -> renaming.apply(each).equals(retained.solution()))
            .findFirst()
            .orElse(retained.solution());
    return cycles
        .of(then)
        .get()
        .trace(
            none(then),
            Citations.restore(stored, then.domain(), tables.cases()),
            new Case(stored.id(), stored.problem(), solution).from(plain))
        .mapping(renaming);
  }

  private static Provenance.Kind kind(
      Decision decision, UnaryOperator<Values> renaming, Case outcome) {
    return decision
        .proposal()
        .map(renaming)
        .map(
            proposed ->
                proposed.equals(outcome.solution())
                    ? Provenance.Kind.ACCEPTED
                    : Provenance.Kind.CORRECTED)
        .orElse(Provenance.Kind.OBSERVED);
  }

  private static boolean isShaped(Decision decision) {
    return decision.rules().stream()
        .anyMatch(each -> !each.changes().isEmpty() && !each.file().startsWith(Learned.FOLDER));
  }

  private static CaseBase none(Knowledge knowledge) {
    return CaseBase.empty(knowledge.domain().vocabulary(), knowledge.domain().similarity());
  }
}
