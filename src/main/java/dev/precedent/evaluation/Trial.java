package dev.precedent.evaluation;

import static java.util.stream.Collectors.joining;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.model.Candidate;
import dev.precedent.model.Case;
import dev.precedent.model.Content;
import dev.precedent.model.Decision;
import dev.precedent.model.Interval;
import dev.precedent.model.RuleException;
import dev.precedent.model.Spelling;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One held-out case, and what the cycle said of its problem.
 *
 * @param held the case
 * @param fold the fold that was hidden
 * @param guess the answer, or the first candidate's where there was none
 * @param status the decision's status
 * @param confidence the decision's confidence
 * @param coverage the decision's coverage
 * @param candidates the decision's candidates
 * @param intervals the decision's intervals
 * @param deviations if the guess is the vote's own: by number, how far the precedents lie from it
 */
public record Trial(
    Case held,
    int fold,
    Values guess,
    Status status,
    double confidence,
    double coverage,
    List<Candidate> candidates,
    Map<String, Interval> intervals,
    Optional<Map<String, Double>> deviations) {

  /** Answers a case's problem through a cycle, from the cases that a filter lets through. */
  public static Trial run(Cycle cycle, CaseBase base, Filter filter, Case held, int fold) {
    try {
      Answer answer = cycle.answer(base, held.problem(), filter, Purpose.TRIAL);
      Decision decision = answer.decision();
      return new Trial(
          held,
          fold,
          answer.guess(),
          decision.status(),
          decision.confidence(),
          decision.coverage(),
          decision.candidates(),
          decision.intervals(),
          answer.deviations());
    } catch (RuleException e) {
      throw new RuleException(
          e.getMessage() + " The problem was that of case " + Spelling.quote(held.id()) + ".", e);
    }
  }

  /** A solution's categories as one name; empty if it has none. */
  public static String label(Values solution, Vocabulary vocabulary) {
    return solution.only(vocabulary.categories()).known().values().stream()
        .map(
            value ->
                value instanceof Content content
                    ? "%s #%08x".formatted(content.brief(), content.toString().hashCode())
                    : value.toString())
        .collect(joining(" / "));
  }

  public Values truth() {
    return held.solution();
  }

  /** Whether the guess has every category that the truth states. */
  public boolean isRight(Vocabulary vocabulary) {
    return truth().only(vocabulary.categories()).known().entrySet().stream()
        .allMatch(entry -> entry.getValue().equals(guess.get(entry.getKey())));
  }

  /** How far the guess is from a true number, if there are both. */
  public OptionalDouble error(String number) {
    return truth().number(number).isPresent() && guess.number(number).isPresent()
        ? OptionalDouble.of(
            Math.abs(truth().number(number).getAsDouble() - guess.number(number).getAsDouble()))
        : OptionalDouble.empty();
  }
}
