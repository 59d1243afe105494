package dev.precedent.model;

import org.jspecify.annotations.Nullable;

/** The database could not be opened, read or written. */
public final class StoreException extends PrecedentException {
  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
