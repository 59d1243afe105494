package dev.precedent.calls;

/** An error of a call, which a boundary event with its code, or with none, takes. */
public final class TaskException extends RuntimeException {
  private final String code;

  /** The message is stored with the decision, for all who may read that. */
  public TaskException(String code, String message) {
    super(message);
    this.code = code.isBlank() ? "failed" : code;
  }

  public String code() {
    return code;
  }
}
