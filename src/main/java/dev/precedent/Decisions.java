package dev.precedent;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Purpose;
import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.Explanation;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Page;
import dev.precedent.model.Spelling;
import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.model.Vocabulary;
import dev.precedent.model.WaitingInstance;
import dev.precedent.store.Citations;
import dev.precedent.store.DecisionTable;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The decisions that a domain has stored. */
public final class Decisions {
  private final Workspace workspace;

  Decisions(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A decision with its precedents as they were then, whatever has changed since. */
  public Decision get(String id) {
    return workspace.store.scan(
        tables -> withDoubles(tables, restore(tables, require(tables, id))));
  }

  /**
   * The other decisions under a decision's business key that are cases too, while it is one itself.
   * Each counts the same matter once more.
   */
  public List<String> doubles(String id) {
    return workspace.store.read(tables -> doubles(tables, require(tables, id)));
  }

  /** Lets a decision take the place of its {@link #doubles}, whose cases are retired. */
  public Decision supersedeDoubles(String id) {
    workspace.store.write(
        tables -> {
          Decision later = require(tables, id);
          try (Revision revision = tables.revise(workspace.caller.name())) {
            for (String earlier : doubles(tables, later)) {
              Decision old = require(tables, earlier);
              if (tables.lives().protectedCases().contains(earlier)
                  || (!workspace.caller.reviews()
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

  private static List<String> doubles(Tables tables, Decision decision) {
    return decision.businessKey().isEmpty() || tables.cases().current(decision.id()).isEmpty()
        ? List.of()
        : tables.decisions().retainedUnder(decision.businessKey()).stream()
            .filter(other -> !other.equals(decision.id()))
            .toList();
  }

  private static Decision withDoubles(Tables tables, Decision decision) {
    List<String> doubles = doubles(tables, decision);
    return doubles.isEmpty()
        ? decision
        : decision.warning(
            "The business key %s has another case, from decision %s. If this is the same matter, supersede that."
                .formatted(Spelling.quote(decision.businessKey()), Spelling.list(doubles)));
  }

  /** The latest decisions, newest first. */
  public List<DecisionSummary> latest(int limit) {
    if (limit < 0) {
      throw new InputException("a limit cannot be negative.");
    }
    return workspace.store.read(tables -> tables.decisions().latest(limit, DecisionSummary::of));
  }

  /** A page of decisions, newest first; the first is after 0. An empty key is any. */
  public Page<DecisionSummary> find(
      String businessKey, Optional<Status> status, long after, int limit) {
    Page.check(after, limit);
    return workspace.store.read(
        tables -> tables.decisions().page(businessKey, status, after, limit));
  }

  /**
   * Answers a decision's questions. That makes a new decision, on the same problem with these
   * values added, in the same context and under the same business key. It supersedes the old one,
   * and any review of that is withdrawn.
   */
  public Decision answer(String id, Map<String, ?> values) {
    return once(
        List.of("answer", id, values),
        receipt -> {
          Decision asked = workspace.store.read(tables -> require(tables, id));
          requireAnswerable(asked);
          Workspace view = workspace.in(asked.context());
          Vocabulary vocabulary = view.edition().domain.vocabulary();
          Map<String, Object> problem =
              new HashMap<>(
                  workspace
                      .store
                      .read(tables -> tables.batches().translationFrom(asked.revision()))
                      .apply(asked.given())
                      .known());
          values.keySet().forEach(name -> problem.remove(vocabulary.require(name).name()));
          problem.putAll(values);
          return new Decisions(view).make(problem, asked.businessKey(), asked.id(), receipt);
        });
  }

  /**
   * A decision, with the values that several rules wrote, and why rules did not fire. For that the
   * decision is made again as it was then, and nothing is stored.
   *
   * @param rules the rules to ask about; with none, the first 20 of the authors' that answer
   *     problems
   */
  public Explanation explain(String id, List<String> rules) {
    return new Replays(workspace, get(id)).explain(rules);
  }

  /** Makes a decision again from its own knowledge and revision, and stores nothing. */
  public Replay replay(String id) {
    return new Replays(workspace, get(id)).compare();
  }

  /** The knowledge and the cases behind a decision, which may be a dry run. */
  public Evidence evidence(Decision decision) {
    return Evidence.of(workspace, decision);
  }

  Decision solve(Map<String, ?> problem, String businessKey) {
    Limits.requireLabel("a business key", businessKey);
    return once(
        List.of("solve", problem, businessKey, workspace.edition().knowledge.context().name()),
        receipt -> make(problem, businessKey, "", receipt));
  }

  /** Does work that gives a decision, unless the caller's key already has. */
  Decision once(List<?> request, Function<Receipt, Decision> work) {
    return Receipt.once(
        workspace.store,
        workspace.caller,
        request,
        (String json) ->
            workspace.store.scan(tables -> restore(tables, Json.read(json, Decision.class))),
        work);
  }

  static Decision require(Tables tables, String id) {
    return tables
        .decisions()
        .find(id.strip().toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.MISSING,
                    "no decision "
                        + Spelling.quote(id)
                        + " in this domain. A dry run stores none."));
  }

  /** It answers anew if a case was erased meanwhile, which it might have cited. */
  private Decision make(
      Map<String, ?> problem, String businessKey, String follows, Receipt receipt) {
    while (true) {
      Workspace.Edition edition = workspace.edition();
      Answer answer = edition.answer(problem, Purpose.DECISION);
      Decision decision = answer.decision().filed(businessKey, follows);
      String body = DecisionTable.body(decision);
      if (workspace.store.writeWithOthers(
          tables -> store(tables, edition, decision, body, answer.waiting(), receipt))) {
        return decision;
      }
    }
  }

  private boolean store(
      Tables tables,
      Workspace.Edition edition,
      Decision decision,
      String body,
      Optional<WaitingInstance> waiting,
      Receipt receipt) {
    if (!decision.follows().isEmpty()) {
      requireAnswerable(require(tables, decision.follows()));
    }
    tables.knowledge().use(edition.general, "solve");
    if (!decision.context().isEmpty()) {
      tables.knowledge().keep(edition.knowledge);
    }
    if (!tables.newDecisions().add(decision, body, waiting, workspace.caller.name())) {
      return false;
    }
    if (!decision.follows().isEmpty()) {
      supersede(tables, require(tables, decision.follows()), decision.id());
    }
    receipt.keep(tables, decision, body);
    return true;
  }

  private void supersede(Tables tables, Decision earlier, String successor) {
    Decision after = earlier.superseded(successor);
    tables.decisions().update(after, Optional.empty());
    workspace.record(
        tables,
        earlier.status() == Status.NEEDS_REVIEW ? "review.withdrawn" : "decision.superseded",
        after);
  }

  private static void requireAnswerable(Decision decision) {
    requireLatest(decision);
    if (!decision.outcomes().isEmpty()) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "decision " + decision.id() + " has an outcome, and takes no more answers.");
    }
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

  private Decision restore(Tables tables, Decision stored) {
    return Citations.restore(
        stored, workspace.knowledge(tables, stored.knowledge()).domain(), tables.cases());
  }
}
