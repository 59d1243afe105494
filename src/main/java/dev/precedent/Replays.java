package dev.precedent;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Lazy;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.rules.Inquest;
import java.util.List;
import java.util.function.Supplier;

/** Runs a stored decision's problem again, with the knowledge and the cases that it then had. */
final class Replays {
  private final Workspace workspace;
  private final Decision decision;
  final Knowledge knowledge;
  private final Supplier<CaseBase> cases;

  Replays(Workspace workspace, Decision decision) {
    this.workspace = workspace;
    this.decision = decision;
    knowledge = workspace.knowledge(decision.knowledge());
    cases = new Lazy<>(() -> workspace.casesAt(knowledge, decision.revision()));
  }

  Decision answer(Inquest inquest) {
    Supplier<Cycle> cycle =
        (inquest == Inquest.NONE ? workspace.cycles : new Cycles(inquest)).of(knowledge);
    return answer(cycle, cases.get());
  }

  Decision answerFrom(List<Case> few) {
    Domain domain = knowledge.domain();
    return answer(
        workspace.cycles.of(knowledge), CaseBase.of(domain.vocabulary(), domain.similarity(), few));
  }

  /** Its precedents, and those that a rule dropped. */
  List<Case> retrieved() {
    List<String> ids =
        workspace.cycles.of(knowledge).get().retrieve(cases.get(), decision.problem());
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    return workspace.store.read(
        tables ->
            ids.stream()
                .map(id -> vocabulary.fit(tables.cases().at(id, decision.revision()).orElseThrow()))
                .toList());
  }

  private Decision answer(Supplier<Cycle> cycle, CaseBase base) {
    return cycle.get().answer(base, decision.problem(), Filter.NONE, Purpose.DRY_RUN).decision();
  }
}
