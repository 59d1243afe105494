package dev.precedent.model.process;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;

/**
 * Something that a decision's process waits for.
 *
 * @param task the id of its BPMN element. A review that is given several times has #1, #2 and so on
 *     after that
 * @param name a review's or a timer's label, or the name of a message or a call
 * @param kind what ends it
 * @param groups who may give a review: those in any of these groups, or of these names. Empty if
 *     any reviewer may
 * @param failure why a call has not succeeded so far, or empty
 */
public record Wait(
    String task,
    String name,
    Kind kind,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> groups,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        String failure) {

  /** What a process can wait for. */
  public enum Kind {
    REVIEW,
    MESSAGE,
    CALL,
    TIMER;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Wait(String task, String name, Kind kind) {
    this(task, name, kind, List.of(), "");
  }

  /** This call, which has failed. */
  public Wait failing(String why) {
    return new Wait(task, name, kind, groups, why);
  }

  /** A few words, such as: the message "lab result". */
  public String described() {
    return "the "
        + kind
        + " "
        + Spelling.quote(name)
        + (groups.isEmpty() ? "" : ", by " + String.join(" or ", groups))
        + (failure.isEmpty() ? "" : ", which failed: " + failure);
  }
}
