package dev.precedent.evaluation;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Tolerances;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Candidate;
import dev.precedent.model.Case;
import dev.precedent.model.Content;
import dev.precedent.model.Interval;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/**
 * One held-out case, and what the cycle said of its problem.
 *
 * @param held the case, with the findings that were given
 * @param fold the fold that was hidden
 * @param guess the answer, or the first candidate's where there was none
 * @param nearest the solution of the most similar precedent
 * @param status the decision's status
 * @param confidence the decision's confidence
 * @param candidates the decision's candidates
 * @param intervals the decision's intervals
 * @param signs those of the guess, if they were read and it is the vote's own
 */
public record Trial(
    Case held,
    int fold,
    Values guess,
    Values nearest,
    Status status,
    double confidence,
    List<Candidate> candidates,
    Map<String, Interval> intervals,
    Optional<ConfidenceSignals> signs) {

  /** A solution's categories as one name; empty if it has none. */
  public static String label(Values solution, Vocabulary vocabulary) {
    return vocabulary.classOf(solution).known().values().stream()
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
    return vocabulary.classOf(truth()).known().entrySet().stream()
        .allMatch(entry -> entry.getValue().equals(guess.get(entry.getKey())));
  }

  /** Tells whether a guess is right, within some tolerances. */
  public static Predicate<Trial> judge(Tolerances tolerances) {
    return trial -> tolerances.isRight(trial.guess, trial.truth());
  }

  /** How far the guess is from a true number, if there are both. */
  public OptionalDouble error(String number) {
    return truth().number(number).isPresent() && guess.number(number).isPresent()
        ? OptionalDouble.of(
            Math.abs(truth().number(number).getAsDouble() - guess.number(number).getAsDouble()))
        : OptionalDouble.empty();
  }
}
