package dev.precedent.model.access;

import dev.precedent.model.PrecedentException;
import dev.precedent.model.Role;

/** The caller's role or groups do not allow this. */
public final class RoleException extends PrecedentException {
  public RoleException(Role needed, Role held) {
    super("this needs the role " + needed + ", and the token has " + held + ".", null);
  }

  /** For a review that is another group's. */
  public RoleException(String message) {
    super(message, null);
  }
}
