package dev.precedent.renewal;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;

/**
 * One version of the knowledge, ready to answer past problems from today's cases. It stores
 * nothing.
 */
final class Contender {
  final Knowledge knowledge;
  private final Workspace.Edition edition;
  private final CaseBase cases;

  Contender(Workspace workspace, Knowledge knowledge) {
    this.knowledge = knowledge;
    edition = workspace.succeededBy(knowledge).general();
    var unused = edition.cycle().get();
    cases = edition.cases();
  }

  /** Whether it has every value of a problem. */
  boolean takes(Probes.Probe probe) {
    return fitted(probe).isPresent();
  }

  /** Empty if a rule fails. A context that it lacks is taken for the general layer. */
  Optional<Answer> answer(Probes.Probe probe, Filter visible) {
    boolean declared =
        edition.domain().contexts().stream().anyMatch(each -> each.name().equals(probe.context()));
    try {
      return Optional.of(
          edition
              .in(declared ? probe.context() : "")
              .cycle()
              .get()
              .answer(
                  cases,
                  new Request(fitted(probe).orElseThrow().problem(), probe.date(), List.of()),
                  visible,
                  Purpose.SCREENING));
    } catch (RuleException countedAsAFailure) {
      return Optional.empty();
    }
  }

  private Optional<Case> fitted(Probes.Probe probe) {
    return knowledge
        .authored()
        .vocabulary()
        .fitting(probe.asked().with(probe.asked().problem(), Values.NONE));
  }
}
