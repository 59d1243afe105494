package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault whose message is written for the person who can mend it. */
public abstract class PrecedentException extends RuntimeException {
  private final transient List<Fault> faults;

  protected PrecedentException(String message, @Nullable Throwable cause) {
    super(message, cause);
    faults = List.of();
  }

  protected PrecedentException(List<Fault> faults) {
    super(faults.stream().map(Fault::toString).collect(joining("\n")));
    this.faults = List.copyOf(faults);
  }

  /** The lines of the domain's files that are to blame; empty if none is. */
  public List<Fault> faults() {
    return faults;
  }
}
