package dev.precedent.decisions;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Citations;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads stored decisions in full, and keeps one matter to one decision. */
public final class StoredDecisions {
  private final Workspace workspace;

  public StoredDecisions(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A decision with its precedents as they were then. */
  public Decision get(String id) {
    return workspace.store().scan(tables -> complete(tables, tables.decisions().require(id)));
  }

  /**
   * A stored decision with its precedents' values, and a warning if its matter has another case.
   */
  Decision complete(Tables tables, Decision stored) {
    return withDoubles(tables, restore(tables, stored));
  }

  public static List<String> doubles(Tables tables, Decision decision) {
    return decision.businessKey().isEmpty() || tables.cases().current(decision.id()).isEmpty()
        ? List.of()
        : tables.decisions().retainedUnder(decision.businessKey()).stream()
            .filter(other -> !other.equals(decision.id()))
            .toList();
  }

  /** Lets a decision take the place of its {@link #doubles}, whose cases are retired. */
  public Decision supersedeDoubles(String id) {
    workspace
        .store()
        .write(
            tables -> {
              Decision later = tables.decisions().require(id);
              try (Revision revision = tables.revise(workspace.caller().name())) {
                for (String earlier : doubles(tables, later)) {
                  Decision old = tables.decisions().require(earlier);
                  if (tables.usage().protectedCases().contains(earlier)
                      || (!workspace.caller().reviews()
                          && old.outcomes().stream()
                              .anyMatch(each -> each.verdict() != Verdict.CONFIRM))) {
                    throw new InputException(
                        InputException.Kind.CONFLICT,
                        "case "
                            + earlier
                            + " is protected or was reviewed, so it is not yours to supersede.");
                  }
                  supersede(tables, old, later.id());
                  revision.retire(earlier);
                  workspace.record(tables, "case.retired", earlier, "superseded");
                }
              }
              return later;
            });
    return get(id);
  }

  private static Decision withDoubles(Tables tables, Decision decision) {
    List<String> doubles = doubles(tables, decision);
    return doubles.isEmpty()
        ? decision
        : decision.warning(
            "The business key %s has another case, from decision %s. If this is the same matter, supersede that."
                .formatted(Spelling.quote(decision.businessKey()), Spelling.list(doubles)));
  }

  /** Does work that gives a decision, unless the caller's key already has. */
  Decision once(List<?> request, Function<Idempotency, Decision> work) {
    return Idempotency.once(
        workspace.store(),
        workspace.caller(),
        request,
        (String json) ->
            workspace.store().scan(tables -> restore(tables, Json.read(json, Decision.class))),
        work);
  }

  /** So that one matter becomes one case. */
  static void requireLatest(Decision decision) {
    if (decision.supersededBy() != null) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "decision "
              + decision.supersededBy()
              + " has taken the place of "
              + decision.id()
              + ". Go on with that one.");
    }
  }

  Decision restore(Tables tables, Decision stored) {
    return Citations.restore(
        stored, workspace.knowledge(tables, stored.knowledge()).domain(), tables.cases());
  }

  void supersede(Tables tables, Decision earlier, String successor) {
    Decision after = earlier.superseded(successor);
    tables.decisions().update(after, Optional.empty());
    workspace.record(
        tables,
        earlier.status() == Status.NEEDS_REVIEW ? "review.withdrawn" : "decision.superseded",
        after);
  }
}
