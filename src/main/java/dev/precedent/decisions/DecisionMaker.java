package dev.precedent.decisions;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Purpose;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.DecisionRows;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a problem through the cycle, and stores the decision. */
public final class DecisionMaker {
  private final Workspace workspace;
  private final StoredDecisions stored;

  public DecisionMaker(Workspace workspace) {
    this.workspace = workspace;
    stored = new StoredDecisions(workspace);
  }

  public Decision solve(Map<String, ?> problem, String businessKey) {
    Limits.requireLabel("a business key", businessKey);
    return stored.once(
        List.of("solve", problem, businessKey, workspace.edition().knowledge().context().name()),
        idempotency -> make(problem, businessKey, "", idempotency));
  }

  /** Makes a new decision on an earlier one's problem, with more values. */
  public Decision answer(String id, Map<String, ?> values) {
    return stored.once(
        List.of("answer", id, values),
        idempotency -> {
          Decision asked = workspace.store().read(tables -> stored.visible(tables).require(id));
          requireAnswerable(asked);
          Workspace view = workspace.in(asked.context());
          Vocabulary vocabulary = view.edition().domain().vocabulary();
          Map<String, Object> problem =
              new HashMap<>(
                  workspace
                      .store()
                      .read(tables -> tables.batches().translationFrom(asked.revision()))
                      .apply(asked.given())
                      .known());
          values.keySet().forEach(name -> problem.remove(vocabulary.require(name).name()));
          problem.putAll(values);
          return new DecisionMaker(view)
              .make(problem, asked.businessKey(), asked.id(), idempotency);
        });
  }

  /** It answers anew if a case was erased meanwhile, which it might have cited. */
  private Decision make(
      Map<String, ?> problem, String businessKey, String follows, Idempotency idempotency) {
    while (true) {
      Workspace.Edition edition = workspace.edition();
      Answer answer = edition.answer(problem, Purpose.DECISION);
      Decision decision = answer.decision().filed(businessKey, follows);
      String body = DecisionRows.body(decision);
      if (workspace
          .store()
          .writeWithOthers(
              tables -> store(tables, edition, decision, body, answer.waiting(), idempotency))) {
        return decision;
      }
    }
  }

  private boolean store(
      Tables tables,
      Workspace.Edition edition,
      Decision decision,
      String body,
      Optional<WaitingInstance> waiting,
      Idempotency idempotency) {
    if (!decision.follows().isEmpty()) {
      requireAnswerable(tables.decisions().require(decision.follows()));
    }
    tables.knowledge().use(edition.general(), "solve");
    if (!decision.context().isEmpty()) {
      tables.knowledge().keep(edition.knowledge());
    }
    if (!tables.newDecisions().add(decision, body, waiting, workspace.caller().name())) {
      return false;
    }
    if (!decision.follows().isEmpty()) {
      stored.supersede(tables, tables.decisions().require(decision.follows()), decision.id());
    }
    idempotency.keep(tables, decision, body);
    return true;
  }

  private static void requireAnswerable(Decision decision) {
    StoredDecisions.requireLatest(decision);
    if (!decision.outcomes().isEmpty()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "decision " + decision.id() + " has an outcome, and takes no more answers.");
    }
  }
}
