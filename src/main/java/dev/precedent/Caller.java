package dev.precedent;

import dev.precedent.model.Limits;
import dev.precedent.model.Role;
import dev.precedent.model.Token;

/**
 * On whose behalf a reasoner acts.
 *
 * @param name for the audit log, and for claims on reviews
 * @param key an idempotency key, or empty. Of the calls that a name makes with one key, the first
 *     takes effect; a repeat gets its answer, and any other request is refused
 * @param reviews whether they may review. If not, an outcome of theirs that contradicts a stored
 *     case waits for someone who may
 */
public record Caller(String name, String key, boolean reviews) {
  /** No name and no key. */
  public static final Caller NOBODY = new Caller("", "");

  public Caller {
    Limits.requireLabel("an idempotency key", key);
  }

  /** One who may review. */
  public Caller(String name, String key) {
    this(name, key, true);
  }

  /** The holder of a token, whose role says whether they may review. */
  public static Caller holding(Token token, String key) {
    return new Caller(token.name(), key, token.role() != Role.CALLER);
  }

  public static Caller named(String name) {
    return new Caller(name, "");
  }

  /** This caller, for one request that may be repeated. */
  public Caller once(String newKey) {
    return new Caller(name, newKey, reviews);
  }
}
