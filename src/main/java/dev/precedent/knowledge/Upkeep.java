package dev.precedent.knowledge;

/**
 * The {@code maintain} settings of {@code domain.yaml}, which rules read.
 *
 * @param policy which outcomes are retained: {@code ib1}, {@code ib2}, {@code ib3} or {@code
 *     prototypes}
 * @param maxCases how many of the latest cases are kept; 0 for all
 * @param maxAge for how many days a case is kept; 0 for ever
 * @param apply whether maintenance after a retain applies its changes, and does not only propose
 *     them
 */
public record Upkeep(String policy, int maxCases, double maxAge, boolean apply) {
  /** What holds where {@code domain.yaml} is silent. */
  public static final Upkeep DEFAULT = new Upkeep("ib1", 0, 0, false);

  /** Whether these settings retire cases as new ones arrive. */
  public boolean retires() {
    return policy.equals("ib3") || keepsPrototypes() || maxCases > 0 || maxAge > 0;
  }

  /** Whether the cases are prototypes, of which the nearest answers. */
  public boolean keepsPrototypes() {
    return policy.equals("prototypes");
  }
}
