package dev.precedent.model;

import dev.precedent.model.words.Spelling;

/**
 * Who gives a verdict, and why. The reason becomes the explanation of a retained case.
 *
 * @param by the person's name, or empty
 * @param reason their reason, or empty
 */
public record Note(String by, String reason) {
  /** No name and no reason. */
  public static final Note NONE = new Note("", "");

  public Note {
    by = Spelling.clean(by);
    reason = Spelling.clean(reason);
    if (Math.max(by.length(), reason.length()) > Limits.CELL_CHARS) {
      throw new InputException(
          "a name or reason may have "
              + Spelling.count(Limits.CELL_CHARS, "character")
              + " at most.");
    }
  }
}
