package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a token may do. Each may do all that those before it may. */
public enum Role {
  /** Makes decisions, answers their questions, and reads its own. */
  ASKER,
  /** Reads every decision, confirms outcomes, retrieves cases and reads events. */
  CALLER,
  /** Gives verdicts, and edits cases. */
  REVIEWER,
  /** Publishes, learns, maintains, erases, and manages tokens and webhooks. */
  ADMIN;

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
