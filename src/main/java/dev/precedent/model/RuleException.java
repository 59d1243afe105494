package dev.precedent.model;

/** A rule or the process did not compile or failed while running, and nothing was stored. */
public final class RuleException extends PrecedentException {
  public RuleException(String message) {
    super(message, null);
  }

  public RuleException(String message, Throwable cause) {
    super(message, cause);
  }
}
