package dev.precedent.decisions;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.store.DecisionRows;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.time.LocalDate;
import java.util.ArrayList;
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
    List<Object> request =
        new ArrayList<>(
            List.of(
                "solve", problem, businessKey, workspace.edition().knowledge().context().name()));
    workspace.date().ifPresent(request::add);
    return stored.once(request, idempotency -> make(problem, businessKey, "", idempotency));
  }

  /** Stores a scenario's decision, whose tasks give the results of its request. */
  public Decision rehearse(Request request) {
    Workspace.Edition edition = workspace.edition();
    Answer answer = edition.answer(request, Purpose.REHEARSAL);
    workspace
        .store()
        .write(
            tables ->
                store(
                    tables,
                    edition,
                    answer.decision(),
                    DecisionRows.body(answer.decision()),
                    answer,
                    Idempotency.NONE));
    return answer.decision();
  }

  /** Makes a new decision on an earlier one's problem, with more values. */
  public Decision answer(String id, Map<String, ?> values) {
    return stored.once(
        List.of("answer", id, values),
        idempotency -> {
          Decision asked = workspace.store().read(tables -> stored.visible(tables).require(id));
          requireAnswerable(asked);
          Workspace view =
              workspace
                  .in(asked.context())
                  .on(workspace.date().orElse(LocalDate.parse(asked.date())));
          Vocabulary vocabulary = view.edition().domain().vocabulary();
          Map<String, Object> problem =
              new HashMap<>(
                  workspace
                      .store()
                      .read(tables -> tables.batches().translationFrom(asked.revision()))
                      .apply(asked.restated())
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
      Answer answer = edition.answerLive(workspace.request(problem), Purpose.DECISION);
      // Were they to change before a call has answered, the decision would have to load them anew.
      Optional<CaseBase> cases =
          answer.waiting().filter(each -> each.reached().answering()).map(each -> edition.cases());
      Decision decision = answer.decision().filed(businessKey, follows);
      String body = DecisionRows.body(decision);
      if (workspace
          .store()
          .writeWithOthers(tables -> store(tables, edition, decision, body, answer, idempotency))) {
        return decision.process().waitsFor(Wait.Kind.CALL).isEmpty()
            ? decision
            : idempotency.settle(
                workspace.store(), new ProcessDriver(workspace).callOut(decision, cases));
      }
    }
  }

  private boolean store(
      Tables tables,
      Workspace.Edition edition,
      Decision decision,
      String body,
      Answer answer,
      Idempotency idempotency) {
    if (!decision.follows().isEmpty()) {
      tables.requireAlone();
      requireAnswerable(tables.decisions().require(decision.follows()));
    }
    tables.knowledge().use(edition.general(), "solve");
    if (!decision.context().isEmpty()) {
      tables.knowledge().keep(edition.knowledge());
    }
    if (!tables
        .newDecisions()
        .add(
            decision,
            body,
            answer.waiting(),
            answer.sent(),
            workspace.caller().name(),
            edition.general().promise())) {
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
