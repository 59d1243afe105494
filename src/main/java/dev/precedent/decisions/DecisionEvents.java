package dev.precedent.decisions;

import dev.precedent.Caller;
import dev.precedent.cycle.Answer;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Workspace;
import java.util.Optional;

/**
 * Stores a decision after a further run of its process, with the events that tell what happened.
 */
final class DecisionEvents {
  private final Workspace workspace;
  private final Tables tables;

  DecisionEvents(Workspace workspace, Tables tables) {
    this.workspace = workspace;
    this.tables = tables;
  }

  /** A confirmation that ends a review is that review's verdict too, for those who wait for one. */
  void afterVerdict(Decision before, Answer answer) {
    Decision after = answer.decision();
    Outcome outcome = after.outcome().orElseThrow();
    if (!outcome.by().isEmpty()) {
      tables.reviews().release(before.id(), outcome.by());
    }
    if (before.status() != Status.NEEDS_REVIEW || after.holdsOutcome()) {
      signed(outcome).record(tables, "decision.confirmed", after);
    } else if (after.waits()) {
      signed(outcome).record(tables, "review.signed", after);
    }
    new DecisionEvents(signed(outcome), tables)
        .store(
            before,
            answer,
            true,
            Approvals.open(after).stream().anyMatch(review -> review.task().equals(outcome.task())),
            false);
  }

  /**
   * After a call, a message or a timer. It is signed if a verdict has come since a review last
   * waited.
   */
  void afterResult(Decision before, Answer answer, TaskResult result, boolean signed) {
    if (result.kind() != Wait.Kind.TIMER) {
      tell("decision.resumed", answer.decision(), result.name());
    }
    store(before, answer, signed, false, result.kind() == Wait.Kind.TIMER);
  }

  /** An event about a decision and one of its calls or messages. */
  void tell(String type, Decision decision, String name) {
    tables
        .events()
        .add(type, workspace.caller().name(), decision.id(), name, decision.status().toString());
  }

  private void store(Decision before, Answer answer, boolean signed, boolean again, boolean timed) {
    Decision after = answer.decision();
    tables.decisions().update(after, answer.waiting());
    answer.sent().forEach(message -> tell("decision.message-sent", after, message));
    // A decision of format 1 does not name its review, so a timer only seems to open one.
    boolean unnamed = before.status() == Status.NEEDS_REVIEW && before.process().waits().isEmpty();
    if (again
        || (!Approvals.open(before).containsAll(Approvals.open(after)) && (signed || !unnamed))) {
      tables.reviews().renew(after.id());
      workspace.record(tables, "review.requested", after);
    }
    if (answer.escalated()) {
      tables.reviews().escalate(after.id());
      workspace.record(tables, "review.escalated", after);
    }
    if (before.waits() && !after.waits()) {
      finish(after, signed || (after.status() == Status.SOLVED && !after.holdsOutcome()), timed);
    }
  }

  private void finish(Decision after, boolean signed, boolean timed) {
    Optional<Outcome> last = after.outcome().filter(outcome -> signed);
    if (last.isPresent()) {
      signed(last.get()).record(tables, "review." + verdictOf(after, last.get()) + "ed", after);
    } else if (after.steps().contains("review")) {
      workspace.record(
          tables,
          after.reasons().contains(Answer.EXPIRED) || timed ? "review.expired" : "review.withdrawn",
          after);
    }
    workspace.record(tables, "decision.finished", after);
  }

  /** What several verdicts come to. */
  private static Verdict verdictOf(Decision decision, Outcome last) {
    boolean corrected =
        last.verdict() == Verdict.CONFIRM
            ? last.corrects()
            : Approvals.given(decision.outcomes()).stream()
                .anyMatch(each -> each.verdict() == Verdict.CORRECT);
    return last.verdict() == Verdict.REJECT
        ? Verdict.REJECT
        : corrected ? Verdict.CORRECT : Verdict.ACCEPT;
  }

  private Workspace signed(Outcome outcome) {
    return workspace.as(Caller.named(outcome.by()));
  }
}
