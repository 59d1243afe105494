package dev.precedent.workspace;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Provenance;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.Tables;
import dev.precedent.support.Timestamps;
import java.util.function.UnaryOperator;

/** Works out how the solutions of retained and edited cases came about. */
public final class Provenances {
  private Provenances() {}

  /**
   * For the outcome of a decision, in today's names.
   *
   * @param today the knowledge of today, in the decision's context
   * @param decision with its precedents' values
   */
  public static Provenance ofOutcome(
      Workspace workspace, Workspace.Edition today, Decision decision, Case outcome, String by) {
    UnaryOperator<Values> renaming =
        workspace.store().read(tables -> tables.batches().translationFrom(decision.revision()));
    Provenance plain = Provenance.of(kind(decision, renaming, outcome), by, Timestamps.now());
    if (!plain.isAccepted()) {
      return today.cycle().get().trace(today.cases(), decision, outcome.from(plain));
    } else if (!isShaped(decision)) {
      return plain;
    }
    Knowledge then =
        workspace.store().read(tables -> workspace.knowledge(tables, decision.knowledge()));
    Case accepted =
        new Case(decision.id(), decision.problem(), decision.proposal().orElseThrow()).from(plain);
    return workspace
        .cycles()
        .of(then)
        .get()
        .trace(
            then.version().equals(today.knowledge().version()) ? today.cases() : none(then),
            decision,
            accepted)
        .mapping(renaming);
  }

  /**
   * A case after someone has changed it. A new solution of a retained case corrects its decision;
   * that of any other is observed, like the one that it replaces.
   */
  public static Case edited(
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
                workspace.caller().name(),
                Timestamps.now()));
    if (!retained || after.solution().isEmpty()) {
      return marked;
    }
    Case fitted = knowledge.authored().vocabulary().fit(marked);
    return marked.from(
        workspace.cycles().of(knowledge).get().trace(none(knowledge), before, fitted));
  }

  static Provenance.Kind kind(Decision decision, UnaryOperator<Values> renaming, Case outcome) {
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

  static boolean isShaped(Decision decision) {
    return decision.rules().stream()
        .anyMatch(each -> !each.changes().isEmpty() && !each.file().startsWith(Learned.FOLDER));
  }

  static CaseBase none(Knowledge knowledge) {
    return CaseBase.empty(knowledge.domain().vocabulary(), knowledge.domain().similarity());
  }
}
