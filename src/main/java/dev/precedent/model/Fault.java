package dev.precedent.model;

/**
 * One mistake in a domain's files.
 *
 * @param file its path in the domain's folder
 * @param line counted from 1; in a decision table, the sheet's row
 * @param message what is wrong, and where possible what to write
 * @param source the text of that line, or empty
 */
public record Fault(String file, int line, String message, String source) {
  private static final int SHOWN_CHARS = 200;

  public Fault {
    source = source.strip();
    source = source.length() > SHOWN_CHARS ? source.substring(0, SHOWN_CHARS) + "..." : source;
  }

  /** A fault at a line of a text. */
  public static Fault in(String file, String text, int line, String message) {
    return new Fault(file, line, message, text.lines().skip(line - 1L).findFirst().orElse(""));
  }

  /** A fault of a file as a whole. */
  public static Fault of(String file, String message) {
    return new Fault(file, 1, message, "");
  }

  @Override
  public String toString() {
    return file + ":" + line + ": " + message;
  }
}
