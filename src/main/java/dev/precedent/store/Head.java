package dev.precedent.store;

/**
 * A revision of the cases.
 *
 * @param stamp tells it from one of the same number in another history, such as that of a database
 *     which was lost
 */
public record Head(long number, String stamp) {
  /** That of a store which has never held a case. */
  public static final Head NONE = new Head(0, "");
}
