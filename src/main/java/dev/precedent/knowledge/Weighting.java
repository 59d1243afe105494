package dev.precedent.knowledge;

/** How a precedent's similarity becomes its weight in the vote. */
public enum Weighting {
  /** s / (1 - s): a nearly identical case, such as a correction, outvotes merely similar ones. */
  ODDS,
  /** In proportion to the similarity. */
  PROPORTIONAL,
  /** The same for every precedent. */
  EQUAL;

  /** Keeps the odds of an identical case finite. */
  private static final double NEAREST = 1e-6;

  public double weight(double similarity) {
    return switch (this) {
      case ODDS -> similarity / (1 - similarity + NEAREST);
      case PROPORTIONAL -> similarity;
      case EQUAL -> 1;
    };
  }
}
