package dev.precedent.model;

import java.util.List;

/** A rule or the process did not compile or failed while running, and nothing was stored. */
public final class RuleException extends PrecedentException {
  public RuleException(String message) {
    super(message, null);
  }

  public RuleException(Fault fault) {
    super(List.of(fault));
  }

  public RuleException(List<Fault> faults) {
    super(faults);
  }

  public RuleException(String message, Throwable cause) {
    super(message, cause);
  }
}
