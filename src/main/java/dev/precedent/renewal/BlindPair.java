package dev.precedent.renewal;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One problem with the precedents of two versions. Nothing tells which side is which.
 *
 * @param comparison the number of its comparison
 * @param place its own number there
 * @param remaining how many are left for this reviewer, this one included
 */
public record BlindPair(
    long comparison, int place, int remaining, Values problem, List<Case> left, List<Case> right) {
  /** Which side is the more useful. */
  public enum Choice {
    LEFT,
    RIGHT,
    NEITHER;

    /** That of a word, in any letter case. */
    public static Choice parse(String word) {
      return Stream.of(values())
          .filter(each -> each.toString().equals(Spelling.fold(word)))
          .findAny()
          .orElseThrow(
              () ->
                  new InputException(
                      "choose left, right or neither, not " + Spelling.quote(word) + "."));
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
