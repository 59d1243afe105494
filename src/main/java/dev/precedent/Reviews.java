package dev.precedent;

import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Precedent;
import dev.precedent.model.Spelling;
import dev.precedent.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  /**
   * Says which of a decision's precedents suit its problem best, the best first; those left out
   * come after them. It changes no answer until the next learning, and a later order replaces it.
   */
  public void reorder(String id, List<String> cases) {
    workspace.store.write(
        tables -> {
          Decision decision = Decisions.require(tables, id);
          List<String> cited = decision.precedents().stream().map(Precedent::id).toList();
          if (cases.isEmpty() || Set.copyOf(cases).size() < cases.size()) {
            throw new InputException("an order needs one precedent or more, and each only once.");
          }
          for (String each : cases) {
            if (!cited.contains(each)) {
              throw new InputException(
                  "decision %s does not cite %s. It cites %s."
                      .formatted(
                          decision.id(),
                          Spelling.quote(each),
                          cited.isEmpty() ? "no case" : Spelling.list(cited)));
            }
          }
          tables.decisions().rank(decision.id(), cases);
          return decision;
        });
  }

  /** Says that the proposed solution is wrong and the right one not known. Nothing is retained. */
  public Decision reject(String id, Note note) {
    return verdicts.give(id, Verdict.REJECT, Map.of(), note);
  }
}
