package dev.precedent.decisions;

import static java.util.Objects.requireNonNull;

import dev.precedent.Caller;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.access.RoleException;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Tables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the review that a person's verdict or claim is for, or says why none is theirs. */
public final class ReviewChoice {
  private ReviewChoice() {}

  /**
   * The one that they have claimed, or else the first that they may give. Someone who has the store
   * itself is bound by no group.
   *
   * @param by whose verdict it is
   * @param task the id or the name of the one that is meant, or empty
   */
  public static WaitingReview.Task of(
      Tables tables, Decision decision, Caller caller, String by, String task) {
    Map<String, WaitingReview.Task> tasks = new HashMap<>();
    tables
        .reviews()
        .requireOpen(decision)
        .tasks()
        .forEach(each -> tasks.putIfAbsent(each.id(), each));
    List<Wait> open = Approvals.open(decision);
    String names = Spelling.list(open.stream().map(Wait::described).toList());
    List<Wait> meant =
        open.stream()
            .filter(
                each -> task.isEmpty() || Spelling.isAmong(task, List.of(each.task(), each.name())))
            .toList();
    require(
        meant,
        "decision %s does not wait for %s, but for %s."
            .formatted(decision.id(), Spelling.quote(task), names));
    List<String> people = caller.role() == null ? List.of(by) : List.of(by, caller.name());
    List<Wait> fresh =
        meant.stream()
            .filter(
                each ->
                    people.stream()
                        .map(Spelling::fold)
                        .noneMatch(Approvals.barred(decision, each)::contains))
            .toList();
    if (by.isEmpty() && !Approvals.barred(decision, meant.get(0)).isEmpty()) {
      throw new InputException(
          "decision " + decision.id() + " needs a second person, so this verdict needs a name.");
    }
    require(
        fresh,
        "%s has already given a verdict on decision %s. The next must be another person's."
            .formatted(by, decision.id()));
    List<Wait> own =
        fresh.stream()
            .filter(
                each ->
                    caller.role() == null
                        || Approvals.isFor(each.groups(), caller.name(), caller.groups()))
            .toList();
    if (own.isEmpty()) {
      throw new RoleException(
          "decision %s waits for %s. %s is in no such group."
              .formatted(
                  decision.id(),
                  Spelling.list(fresh.stream().map(Wait::described).toList()),
                  caller.name()));
    }
    List<WaitingReview.Task> theirs =
        own.stream().map(each -> requireNonNull(tasks.get(each.task()))).toList();
    return Stream.concat(
            theirs.stream().filter(each -> by.equals(each.claimant())),
            theirs.stream().filter(each -> each.claimant() == null))
        .findFirst()
        .orElseThrow(() -> claimed(decision, theirs.get(0)));
  }

  /** Refuses a decision of which someone else has claimed any review. */
  public static void requireUnclaimed(Tables tables, Decision decision, String by) {
    for (WaitingReview.Task task : tables.reviews().requireOpen(decision).tasks()) {
      if (task.claimant() != null && !task.claimant().equals(by)) {
        throw claimed(decision, task);
      }
    }
  }

  private static InputException claimed(Decision decision, WaitingReview.Task task) {
    return new InputException(
        InputException.Kind.CONFLICT,
        "%s has claimed the review of decision %s. It must be released first."
            .formatted(task.claimant(), decision.id()));
  }

  private static void require(List<Wait> left, String otherwise) {
    if (left.isEmpty()) {
      throw new InputException(InputException.Kind.CONFLICT, otherwise);
    }
  }
}
