package dev.precedent.decisions;

import dev.precedent.knowledge.Agreement;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.words.Texts;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a reviewer has settled about a decision or its case. Only a reviewer can change it.
 *
 * @param cause how it was settled
 * @param solution what stands, in today's names; empty after a rejection
 */
record ReviewedOutcome(String cause, Optional<Values> solution) {
  /** The origins of a case's state that are beyond a caller's role. */
  private static final Set<String> EDITS = Set.of("edit", "restore", "import");

  /** Empty while only callers have spoken. */
  static Optional<ReviewedOutcome> of(Tables tables, Decision decision) {
    Optional<Case> current = tables.cases().current(decision.id());
    Optional<Values> solution =
        current
            .map(Case::solution)
            .or(
                () ->
                    decision
                        .outcome()
                        .map(Outcome::solution)
                        .map(tables.batches().translationFrom(decision.revision())));
    return cause(tables, decision, current.isPresent())
        .map(cause -> new ReviewedOutcome(cause, solution));
  }

  boolean agreesWith(Case reported) {
    return solution.filter(each -> Agreement.isSame(each, reported.solution())).isPresent();
  }

  /** Why another outcome waits. */
  String objection() {
    return cause + solution.map(each -> ", with " + Texts.values(each)).orElse("");
  }

  private static Optional<String> cause(Tables tables, Decision decision, boolean hasCase) {
    List<CaseState> states = tables.cases().history(decision.id());
    if (!hasCase && wasRetained(decision)) {
      return Optional.of("its case has been retired");
    } else if (states.stream().anyMatch(each -> EDITS.contains(each.origin().action()))) {
      return Optional.of("a reviewer has edited its case");
    } else if (hasCase && tables.usage().protectedCases().contains(decision.id())) {
      return Optional.of("its case is protected");
    } else if (!hasCase
        && decision.outcome().filter(each -> each.verdict() == Verdict.REJECT).isPresent()) {
      return Optional.of("a reviewer has rejected it");
    } else if (tables.reviews().isReviewed(decision.id())
        || decision.outcomes().stream().anyMatch(each -> each.verdict() != Verdict.CONFIRM)) {
      return Optional.of("a reviewer has settled it");
    }
    return Optional.empty();
  }

  private static boolean wasRetained(Decision decision) {
    return decision.outcomes().stream()
        .filter(each -> each.held().isEmpty())
        .reduce((earlier, later) -> later)
        .map(Outcome::retained)
        .isPresent();
  }
}
