package dev.precedent;

/** Which knowledge an evaluation measures. */
public enum Evaluated {
  /**
   * What is in use. What it has learned, by {@code learn} or by {@code init}, has seen every case,
   * and so is learned anew in each fold.
   */
  CURRENT,
  /** What the author wrote, with nothing learned. */
  AUTHORED,
  /** What is learned, anew in each fold, from the cases that the fold may see. */
  LEARNED
}
