package dev.precedent.cycle;

import dev.precedent.cycle.engine.Operation;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Handles the tasks that follow a review's timer. No person has spoken, so the answer stays as it
 * is.
 */
final class TimerTasks implements TaskHandler {
  private final Decision decision;
  private final Facts facts;
  private boolean escalated;

  TimerTasks(Domain domain, RuleBase rules, Decision decision) {
    this.decision = decision;
    facts = new Facts(rules, domain.vocabulary().derive(decision.problem()));
    facts.put(domain.thresholds());
    facts.propose(decision.solution());
  }

  @Override
  public void serve(Operation operation) {
    if (operation != Operation.ESCALATE) {
      throw new RuleException(
          Knowledge.PROCESS + ": the process cannot " + operation + " after a timer.");
    }
    escalated = true;
  }

  @Override
  public void fire(String group) {
    facts.fireWithoutEdits(group, "an answer that waits for review");
  }

  @Override
  public Map<String, Object> variables() {
    return new ProcessVariables(
            decision.status(),
            decision.confidence(),
            decision.coverage(),
            decision.novelty(),
            "",
            false,
            false,
            facts)
        .byName();
  }

  boolean hasEscalated() {
    return escalated;
  }

  /** If the process has ended, nobody has signed the answer, and so there is none. */
  Answer answer(ProcessRun run) {
    Decision after =
        run.waits()
            ? decision.after(
                decision.status(),
                decision.solution(),
                facts.firings(),
                List.of(),
                run.steps(),
                run.path())
            : decision.after(
                Status.ABSTAINED,
                null,
                facts.firings(),
                List.of("The review's deadline passed"),
                run.steps(),
                run.path());
    return new Answer(after, Values.NONE, Optional.empty(), run.instance());
  }
}
