package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a decision stands. */
public enum Status {
  SOLVED,
  NEEDS_REVIEW,
  NEEDS_INFORMATION,
  ABSTAINED;

  /** The status as output spells it, such as {@code needs-review}. */
  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
