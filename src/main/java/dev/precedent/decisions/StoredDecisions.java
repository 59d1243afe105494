package dev.precedent.decisions;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Citations;
import dev.precedent.store.DecisionJson;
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
    return workspace.store().scan(tables -> complete(tables, visible(tables).require(id)));
  }

  /**
   * A stored decision with its precedents' values, and a warning if its matter has another case.
   */
  Decision complete(Tables tables, Decision stored) {
    return withDoubles(tables, restore(tables, stored));
  }

  /** Lets a decision take the place of its doubles, whose cases are retired. */
  public Decision supersedeDoubles(String id) {
    workspace.caller().require(Role.CALLER);
    return once(
        List.of("supersede", id),
        idempotency -> {
          workspace.store().write(tables -> idempotency.keep(tables, retireDoubles(tables, id)));
          return get(id);
        });
  }

  private Decision retireDoubles(Tables tables, String id) {
    Decision later = visible(tables).require(id);
    try (Revision revision = tables.revise(workspace.caller().name())) {
      for (String earlier : visible(tables).doubles(later)) {
        Decision old = tables.decisions().require(earlier);
        if (tables.usage().protectedCases().contains(earlier)
            || (!workspace.caller().reviews() && ReviewedOutcome.of(tables, old).isPresent())) {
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
  }

  VisibleDecisions visible(Tables tables) {
    return new VisibleDecisions(tables, workspace.caller());
  }

  private Decision withDoubles(Tables tables, Decision decision) {
    List<String> doubles = visible(tables).doubles(decision);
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
            workspace
                .store()
                .scan(tables -> restore(tables, lasting(tables, DecisionJson.read(json)))),
        work);
  }

  /** A first answer that was cut short during a call is not the one to repeat. */
  private static Decision lasting(Tables tables, Decision reply) {
    return reply.process().waitsFor(Wait.Kind.CALL).isEmpty()
        ? reply
        : tables.decisions().require(reply.id());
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

  /** Any review of the earlier one is withdrawn, unless someone else has claimed it. */
  void supersede(Tables tables, Decision earlier, String successor) {
    if (earlier.status() == Status.NEEDS_REVIEW) {
      ReviewChoice.requireUnclaimed(tables, earlier, workspace.caller().name());
    }
    Decision after = earlier.superseded(successor);
    tables.decisions().update(after, Optional.empty());
    workspace.record(
        tables,
        earlier.status() == Status.NEEDS_REVIEW ? "review.withdrawn" : "decision.superseded",
        after);
    if (earlier.waits()) {
      workspace.record(tables, "decision.finished", after);
    }
  }
}
