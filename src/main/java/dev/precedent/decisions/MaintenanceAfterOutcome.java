package dev.precedent.decisions;

import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Maintainer;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.Progress;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs maintenance after an outcome. That is stored by then, so a failure is only recorded with it.
 */
final class MaintenanceAfterOutcome {
  private MaintenanceAfterOutcome() {}

  /** Looks at the decision's own case, its precedents and the other cases that were tried on it. */
  static Decision run(Workspace workspace, Decision decision, Set<String> tried) {
    List<String> ids =
        Stream.of(
                Stream.of(decision.id()),
                decision.precedents().stream().map(Precedent::id),
                tried.stream())
            .flatMap(each -> each)
            .toList();
    List<String> done = maintain(workspace, ids);
    return done.isEmpty()
        ? decision
        : workspace
            .store()
            .write(
                tables -> {
                  Decision stored = tables.decisions().require(decision.id());
                  List<Outcome> outcomes = new ArrayList<>(stored.outcomes());
                  outcomes.add(outcomes.remove(outcomes.size() - 1).after(done));
                  Decision noted = stored.withOutcomes(outcomes);
                  tables.decisions().update(noted, tables.decisions().waiting(stored.id()));
                  return noted;
                });
  }

  private static List<String> maintain(Workspace workspace, List<String> ids) {
    try {
      Batch batch = new Maintainer(workspace, Progress.NONE).after(ids);
      return batch.proposals().stream()
          .map(
              each ->
                  (batch.applied() ? "Applied: " : "Proposed: ")
                      + each.operation()
                      + " "
                      + String.join(", ", each.cases())
                      + ". "
                      + each.reason())
          .toList();
    } catch (PrecedentException e) {
      return List.of("Failed: " + e.getMessage());
    }
  }
}
