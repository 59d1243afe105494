package dev.precedent.learning;

/**
 * How to learn.
 *
 * @param seed decides every random choice
 * @param group an attribute, such as the patient, whose cases are held out together; or empty
 */
public record LearnOptions(long seed, String group) {
  /** What the command does without options. */
  public static final LearnOptions DEFAULT = new LearnOptions(1, "");
}
