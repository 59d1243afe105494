package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** A value, file or request was refused, and nothing was stored. */
public final class InputException extends PrecedentException {
  /** Why it was refused, for a caller that acts on that. */
  public enum Kind {
    /** A value or a file is not as it must be. */
    INVALID,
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
    kind = Kind.INVALID;
  }

  public Kind kind() {
    return kind;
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
