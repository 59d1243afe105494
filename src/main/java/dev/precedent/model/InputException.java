package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A value, file or request was refused. The message has the cause, and {@link #remedies} what may
 * help.
 */
public final class InputException extends PrecedentException {
  /** Why it was refused, for a caller that acts on that. */
  public enum Kind {
    /** A value or a file is not as it must be. */
    INVALID,
    /** A value is not among those that its attribute lists. */
    UNLISTED,
    /** There is no such decision, case or version. */
    MISSING,
    /** Someone else came first, or it is too late for this. */
    CONFLICT,
    /** The idempotency key was used for another request. */
    KEY_REUSED,
    /** The first answer to the idempotency key was erased. */
    ERASED,
    /** The stored cases have outgrown the knowledge. */
    OUTDATED
  }

  private final Kind kind;
  private final transient Set<Remedy> remedies = new LinkedHashSet<>();

  public InputException(String message) {
    this(Kind.INVALID, message);
  }

  public InputException(Kind kind, String message) {
    super(message, null);
    this.kind = kind;
  }

  public InputException(List<Fault> faults) {
    super(faults);
    kind = Kind.INVALID;
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
    kind =
        cause instanceof InputException inner && inner.kind == Kind.UNLISTED
            ? Kind.UNLISTED
            : Kind.INVALID;
    remedies.addAll(remediesOf(cause));
  }

  public Kind kind() {
    return kind;
  }

  /** What the user can do, beyond what the message says. */
  public List<Remedy> remedies() {
    return List.copyOf(remedies);
  }

  /** Those of any failure; none unless it is a refusal. */
  public static List<Remedy> remediesOf(Throwable failure) {
    return failure instanceof InputException refusal ? refusal.remedies() : List.of();
  }

  /** Adds remedies, before this is thrown. */
  public InputException advising(Collection<Remedy> more) {
    remedies.addAll(more);
    return this;
  }

  /** Adds one that is about no particular column. */
  public InputException advising(Remedy.Action action) {
    return advising(List.of(new Remedy(action)));
  }

  /** With the remedies, for a log. */
  @Override
  public String getLocalizedMessage() {
    return Stream.concat(
            Stream.of(String.valueOf(getMessage())), remedies.stream().map(Remedy::toString))
        .collect(joining(" "));
  }

  /** Says why a file could not be read or written. */
  public static InputException of(Object file, IOException cause) {
    String why;
    if (cause instanceof NoSuchFileException) {
      why = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (cause instanceof FileSystemException system) {
      why = requireNonNullElse(system.getReason(), "a file is in the way");
    } else {
      why = cause.getMessage();
    }
    return new InputException(file + ": " + why, cause);
  }
}
