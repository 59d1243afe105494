package dev.precedent.statistics;

import org.apache.commons.math3.distribution.BinomialDistribution;

/** The exact sign test, in which ties have no part. */
public final class SignTest {
  private SignTest() {}

  /** The chance of a split at least this uneven, either way, if neither side were better. */
  public static double twoSided(int wins, int losses) {
    return wins == losses
        ? 1
        : Math.min(
            1,
            2
                * new BinomialDistribution(null, wins + losses, 0.5)
                    .cumulativeProbability(Math.min(wins, losses)));
  }
}
