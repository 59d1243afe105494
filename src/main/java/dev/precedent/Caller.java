package dev.precedent;

import dev.precedent.model.Limits;

/**
 * On whose behalf a reasoner acts.
 *
 * @param name for the audit log, and for claims on reviews
 * @param key an idempotency key, or empty. Of the calls that a name makes with one key, the first
 *     takes effect; a repeat gets its answer, and any other request is refused
 */
public record Caller(String name, String key) {
  /** No name and no key. */
  public static final Caller NOBODY = new Caller("", "");

  public Caller {
    Limits.requireLabel("an idempotency key", key);
  }

  public static Caller named(String name) {
    return new Caller(name, "");
  }

  /** This caller, for one request that may be repeated. */
  public Caller once(String newKey) {
    return new Caller(name, newKey);
  }
}
