package dev.precedent;

/** Which knowledge an evaluation measures. */
public enum Evaluated {
  /**
   * As {@link #LEARNED} if the domain has learned, since that has seen every case; else as
   * authored.
   */
  CURRENT,
  /** What the author wrote, with nothing learned. */
  AUTHORED,
  /** What is learned, anew in each fold, from the cases that the fold may see. */
  LEARNED
}
