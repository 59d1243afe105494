package dev.precedent;

import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Verdict;
import java.util.List;
import java.util.Map;

/**
 * The decisions that wait for a person. Each takes one verdict, and finishes under the knowledge
 * that it began with.
 */
public final class Reviews {
  private final Workspace workspace;
  private final Verdicts verdicts;

  Reviews(Workspace workspace) {
    this.workspace = workspace;
    this.verdicts = new Verdicts(workspace);
  }

  /** The waiting decisions, oldest first. */
  public List<DecisionSummary> list() {
    return workspace.store.read(tables -> tables.decisions().inReview());
  }

  /** Says that the proposed solution is right, so that it is retained. */
  public Decision accept(String id, Note note) {
    return verdicts.give(id, Verdict.ACCEPT, Map.of(), note);
  }

  /** Replaces values of the proposed solution, and retains the result. */
  public Decision correct(String id, Map<String, ?> solution, Note note) {
    if (solution.isEmpty()) {
      throw new InputException("a correction needs at least one value of the solution.");
    }
    return verdicts.give(id, Verdict.CORRECT, solution, note);
  }

  /** Says that the proposed solution is wrong and the right one not known. Nothing is retained. */
  public Decision reject(String id, Note note) {
    return verdicts.give(id, Verdict.REJECT, Map.of(), note);
  }
}
