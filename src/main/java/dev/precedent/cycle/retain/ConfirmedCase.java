package dev.precedent.cycle.retain;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Outcome;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.store.Tables;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Makes the case that a verdict says has occurred. */
public final class ConfirmedCase {
  /** A range up to this part of its attribute's is still a measurement. */
  private static final double ROUGH = 0.1;

  private ConfirmedCase() {}

  /** The case that occurred. If one was retained before, it is that case, with any edits since. */
  public static Case of(
      Decision decision, Map<String, Value> changes, Note note, Domain domain, Tables tables) {
    Vocabulary vocabulary = domain.vocabulary();
    UnaryOperator<Values> today = tables.batches().translationFrom(decision.revision());
    Case before =
        tables
            .cases()
            .current(decision.id())
            .orElseGet(
                () ->
                    new Case(
                        decision.id(),
                        occurred(decision, today, domain),
                        standing(decision, tables)));
    Case after =
        vocabulary.edit(before.with(before.problem(), standing(decision, tables)), changes);
    if (before.standsFor() > 1 && !after.solution().equals(before.solution())) {
      throw new InputException(
          "case %s has since taken in other cases, whose solution would change too. Undo that first, or edit the case."
              .formatted(decision.id()));
    }
    Case fitted = vocabulary.fit(after);
    if (fitted.solution().isEmpty()) {
      throw new InputException(
          "decision %s has no solution to confirm. Give one, as in %s=VALUE."
              .formatted(decision.id(), vocabulary.solution().get(0).name()));
    } else if (fitted.problem().isEmpty()) {
      throw new InputException(
          "decision " + decision.id() + " has an empty problem, which cannot be a case.");
    }
    return note.reason().isEmpty() ? after : after.withExplanation(note.reason());
  }

  /** The solution that a verdict's changes are made to, in today's names. */
  public static Values standing(Decision decision, Tables tables) {
    Values answer = requireNonNullElse(decision.solution(), Values.NONE);
    // Rules may have edited the answer since the last of several verdicts.
    Values latest =
        decision.waits() ? answer : decision.outcome().map(Outcome::solution).orElse(answer);
    Optional<Case> retained =
        decision.waits() && !decision.outcomes().isEmpty()
            ? Optional.empty()
            : tables.cases().current(decision.id());
    return retained
        .map(Case::solution)
        .orElseGet(() -> tables.batches().translationFrom(decision.revision()).apply(latest));
  }

  /**
   * The problem as a case holds it. A finding that could not be had, or only very roughly, is
   * unknown: as a region it would make the case match every value in it. A new value joins it if
   * the vocabulary has learned it since.
   */
  private static Values occurred(Decision decision, UnaryOperator<Values> today, Domain domain) {
    Values given = today.apply(decision.given());
    Values newValues = today.apply(requireNonNullElse(decision.newValues(), Values.NONE));
    return given
        .without(given.where(Value.ANY::equals))
        .without(
            given.where(Value::isRegion).stream()
                .filter(name -> decision.point() != null && isVague(domain, name, given.get(name)))
                .toList())
        .without(domain.vocabulary().newValues(newValues).known().keySet());
  }

  private static boolean isVague(Domain domain, String name, Value region) {
    return domain.similarity().importance(name) > 0
        && !(domain.vocabulary().require(name).type() instanceof Type.Ordered line
            && line.range() != null
            && line.span(region).width() <= ROUGH * line.range().width());
  }
}
