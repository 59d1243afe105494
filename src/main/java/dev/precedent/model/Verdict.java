package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a person said of a decision: one of a reviewer's three verdicts, or a confirmation. */
public enum Verdict {
  ACCEPT,
  CORRECT,
  REJECT,
  CONFIRM;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Whether a reviewer sets the answer aside, which those who come after will want a reason for.
   */
  public boolean overrules() {
    return this == CORRECT || this == REJECT;
  }
}
