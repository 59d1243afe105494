package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** A value, file or request was refused, and nothing was stored. */
public final class InputException extends PrecedentException {
  public InputException(String message) {
    super(message, null);
  }

  public InputException(List<Fault> faults) {
    super(faults);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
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
