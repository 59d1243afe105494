package dev.precedent;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.access.RoleException;
import dev.precedent.model.access.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a reasoner acts.
 *
 * @param name for the audit log, and for claims on reviews
 * @param key an idempotency key, or empty. Of the calls that a name makes with one key, the first
 *     takes effect; a repeat gets its answer, and any other request is refused
 * @param role that of their token; null for someone who has the store itself, and may do anything
 * @param groups those of their token, which say what reviews are theirs
 */
public record Caller(String name, String key, @Nullable Role role, List<String> groups) {
  /** No name and no key. */
  public static final Caller NOBODY = new Caller("", "");

  public Caller {
    Limits.requireLabel("an idempotency key", key);
    if (role == Role.ASKER && name.isEmpty()) {
      throw new InputException("an asker needs a name, by which its decisions are known.");
    }
  }

  /** One who is in no group. */
  public Caller(String name, String key, @Nullable Role role) {
    this(name, key, role, List.of());
  }

  /** One without a token. */
  public Caller(String name, String key) {
    this(name, key, null);
  }

  /** The holder of a token. */
  public static Caller holding(Token token, String key) {
    return new Caller(token.name(), key, token.role(), token.groups());
  }

  public static Caller named(String name) {
    return new Caller(name, "");
  }

  /** This caller, for one request that may be repeated. */
  public Caller once(String newKey) {
    return new Caller(name, newKey, role, groups);
  }

  /** Whether they have a role, or a higher one. */
  public boolean may(Role needed) {
    return role == null || role.includes(needed);
  }

  /** Refuses them unless they have. */
  public void require(Role needed) {
    if (role != null && !may(needed)) {
      throw new RoleException(needed, role);
    }
  }

  /** If not, an outcome of theirs that contradicts a stored case waits for someone who may. */
  public boolean reviews() {
    return may(Role.REVIEWER);
  }
}
