package dev.precedent.evaluation;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;

/**
 * One held-out case, and what the cycle said of its problem.
 *
 * @param truth the case's solution
 * @param guess the answer, or the first candidate's where there was none
 * @param status the decision's status
 * @param confidence the decision's confidence
 * @param fold the fold that was hidden
 */
record Trial(Values truth, Values guess, Status status, double confidence, int fold) {
  /** A solution's categories as one name; empty if it has none. */
  static String label(Values solution, Vocabulary vocabulary) {
    return solution.only(vocabulary.categories()).known().values().stream()
        .map(Value::toString)
        .collect(joining(" / "));
  }

  /** Whether the guess has every category that the truth states. */
  boolean isRight(Vocabulary vocabulary) {
    return truth.only(vocabulary.categories()).known().entrySet().stream()
        .allMatch(entry -> entry.getValue().equals(guess.get(entry.getKey())));
  }
}
