package dev.precedent.model.process;

import java.util.List;

/**
 * What monitoring told the rules of one decision.
 *
 * @param alarms those that held when it was made
 * @param spotCheck whether it was drawn at random for a review
 * @param decisive whether it would have skipped review but for those
 */
public record Supervision(List<Alarm> alarms, boolean spotCheck, boolean decisive) {
  /** Nothing to tell. */
  public static final Supervision NONE = new Supervision(List.of(), false, false);
}
