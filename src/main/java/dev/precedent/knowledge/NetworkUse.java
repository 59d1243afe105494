package dev.precedent.knowledge;

/** When retrieval uses a network. */
public enum NetworkUse {
  NEVER,
  /** If learning finds it better. */
  AUTO,
  ALWAYS
}
