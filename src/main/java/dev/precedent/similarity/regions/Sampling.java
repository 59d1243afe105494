package dev.precedent.similarity.regions;

import java.util.Map;

/**
 * How a region is turned into points (after Maximini, Tartakovski and Bergmann).
 *
 * @param spacing where an attribute's steps lie
 * @param count how many there are
 */
public record Sampling(Spacing spacing, Count count) {
  /** The most points that are tried for one region. */
  public static final int MOST = 10_000;

  /** Where steps lie between two ends. */
  public enum Spacing {
    LINEAR,
    /** Each a constant multiple of the last. */
    LOGARITHMIC,
    /** Dense at both ends. */
    BORDER,
    /** Not on a grid. */
    RANDOM
  }

  /** A way to set the number of steps. */
  public sealed interface Count {}

  /** So many for each attribute, but for those that have their own number. */
  public record Steps(int usual, Map<String, Integer> own) implements Count {}

  /** At most so many points, with steps in proportion to the attributes' weights. */
  public record ByWeight(int points) implements Count {}

  /** Ever finer, until the least number lie in the region or the most have been tried. */
  public record Between(int least, int most) implements Count {}
}
