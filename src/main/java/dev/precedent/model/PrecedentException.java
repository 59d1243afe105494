package dev.precedent.model;

import org.jspecify.annotations.Nullable;

/** A fault whose message is written for the person who can mend it. */
public abstract class PrecedentException extends RuntimeException {
  protected PrecedentException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
