package dev.precedent.cycle.bpmn;

/** A condition, a script or a value in a process, with its line. */
public record Code(String text, Language language, int line) {
  /** What it is written in. A plain text stands for itself. */
  public enum Language {
    TEXT,
    MVEL,
    FEEL
  }

  /** One that is a plain text unless it is marked as an expression: ${...}, #{...} or =... */
  static Code of(String written, Language usual, int line) {
    String text = written.strip();
    if (text.matches("(?s)[$#]\\{.*}")) {
      return new Code(text.substring(2, text.length() - 1).strip(), Language.MVEL, line);
    }
    return text.startsWith("=")
        ? new Code(text.substring(1).strip(), Language.FEEL, line)
        : new Code(text, usual, line);
  }

  /** Whether it tells a rejection from an accepted answer. */
  public boolean tellsRejection() {
    return text.matches("(?s)(?=.*\\bverdict\\b).*[\"'](accept|reject)[\"'].*");
  }
}
