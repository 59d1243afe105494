package dev.precedent;

import dev.precedent.decisions.ProcessDriver;
import dev.precedent.decisions.ReviewChoice;
import dev.precedent.decisions.Verdicts;
import dev.precedent.decisions.VisibleDecisions;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Page;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Verdict;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Audience;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The decisions that wait for a person. Each of their reviews takes one verdict, and they finish
 * under the knowledge that they began with. A verdict needs no claim, but while one person has a
 * claim no other can give it. The lists of a caller with the role reviewer hold their own reviews.
 */
public final class Reviews {
  private final Workspace workspace;
  private final Verdicts verdicts;

  private final String task;
  private final String group;

  Reviews(Workspace workspace) {
    this(workspace, "", "");
  }

  private Reviews(Workspace workspace, String task, String group) {
    this.group = group;
    this.workspace = workspace;
    this.task = task;
    this.verdicts = new Verdicts(workspace);
  }

  /**
   * These for verdicts and claims on one task, by its id or its name. Without this, they are for
   * the first that the caller may give.
   */
  public Reviews at(String wanted) {
    return new Reviews(workspace, wanted, group);
  }

  /** These, whose lists hold only the reviews that name some group. An empty name is any. */
  public Reviews of(String wanted) {
    return new Reviews(workspace, task, wanted);
  }

  /** The waiting decisions, oldest first. */
  public List<WaitingReview> list() {
    return readAll(tables -> tables.reviews().page(audience(), 0, Integer.MAX_VALUE)).items();
  }

  /** A page of those; the first is after 0. */
  public Page<WaitingReview> page(long after, int limit) {
    Page.check(after, limit);
    return readAll(tables -> tables.reviews().page(audience(), after, limit));
  }

  /** Some of them by deadline, the escalated ones first. */
  public List<WaitingReview> byDeadline(long offset, int limit) {
    Page.check(offset, limit);
    return readAll(tables -> tables.reviews().byDeadline(audience(), offset, limit));
  }

  /** The review that a decision waits for, if it does. */
  public Optional<WaitingReview> find(String id) {
    return workspace
        .store()
        .read(
            tables ->
                new VisibleDecisions(tables, workspace.caller()).includes(id)
                    ? tables.reviews().find(id)
                    : Optional.empty());
  }

  public long count() {
    return workspace.store().read(tables -> tables.reviews().count(audience()));
  }

  /**
   * Reserves a review for the caller, until a verdict, a release, its escalation, or the end of the
   * caller's token.
   */
  public WaitingReview claim(String id) {
    if (workspace.caller().name().isEmpty()) {
      throw new InputException("only a caller with a name can claim a review.");
    }
    return assign(id, workspace.caller().name(), false);
  }

  /** Gives up the caller's own claim or, by force, anyone's. */
  public WaitingReview release(String id, boolean force) {
    return assign(id, "", force);
  }

  /** Says that the proposed solution is right, so that it is retained. */
  public Decision accept(String id, Note note) {
    return Renewals.after(workspace, verdicts.give(id, Verdict.ACCEPT, Map.of(), note, task));
  }

  /** Replaces values of the proposed solution, and retains the result. */
  public Decision correct(String id, Map<String, ?> solution, Note note) {
    if (solution.isEmpty()) {
      throw new InputException("a correction needs at least one value of the solution.");
    }
    return Renewals.after(workspace, verdicts.give(id, Verdict.CORRECT, solution, note, task));
  }

  /** Says that the proposed solution is wrong and the right one not known. Nothing is retained. */
  public Decision reject(String id, Note note) {
    return verdicts.give(id, Verdict.REJECT, Map.of(), note, task);
  }

  /**
   * Says which of a decision's precedents suit its problem best, the best first; those left out
   * come after them. It changes no answer until the next learning, and a later order replaces it.
   */
  public void reorder(String id, List<String> cases) {
    workspace.caller().require(Role.REVIEWER);
    workspace
        .store()
        .write(
            tables -> {
              Decision decision = tables.decisions().require(id);
              List<String> cited =
                  decision.precedents().stream()
                      .filter(each -> !each.isErased())
                      .map(Precedent::id)
                      .toList();
              if (cases.isEmpty() || Set.copyOf(cases).size() < cases.size()) {
                throw new InputException(
                    "an order needs one precedent or more, and each only once.");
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
              workspace.record(tables, "review.reordered", decision);
              return decision;
            });
  }

  /**
   * Fires the timers that are due, and makes again the calls that failed or were cut short: a
   * hundred at most. It tells how many. Each fires once, whoever else calls this. A server calls it
   * by itself.
   */
  public int fireTimers() {
    return new ProcessDriver(workspace).fireTimers();
  }

  private Audience audience() {
    Caller caller = workspace.caller();
    return caller.role() == Role.REVIEWER
        ? new Audience(caller.name(), caller.groups(), group)
        : new Audience("", List.of(), group);
  }

  private <T> T readAll(Function<Tables, T> work) {
    workspace.caller().require(Role.CALLER);
    return workspace.store().read(work);
  }

  private WaitingReview assign(String id, String claimant, boolean force) {
    workspace.caller().require(Role.REVIEWER);
    return workspace
        .store()
        .write(
            tables -> {
              Decision decision = tables.decisions().require(id);
              if (workspace.caller().role() != null && tables.tokens().hasEnded(claimant)) {
                throw new InputException(
                    InputException.Kind.CONFLICT, "the token of " + claimant + " has ended.");
              }
              String name = workspace.caller().name();
              if (claimant.isEmpty()) {
                WaitingReview review = tables.reviews().requireOpen(decision);
                if (!force
                    && review.tasks().stream().noneMatch(each -> name.equals(each.claimant()))) {
                  ReviewChoice.requireUnclaimed(tables, decision, name);
                }
                if (tables.reviews().release(decision.id(), force ? "" : name)) {
                  workspace.record(tables, "review.released", decision);
                }
              } else {
                WaitingReview.Task chosen =
                    ReviewChoice.of(tables, decision, workspace.caller(), name, task);
                if (chosen.claimant() == null) {
                  tables.reviews().release(decision.id(), name);
                  tables.reviews().claim(decision.id(), chosen.id(), name);
                  workspace.record(tables, "review.claimed", decision);
                }
              }
              return tables.reviews().find(decision.id()).orElseThrow();
            });
  }
}
