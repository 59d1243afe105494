package dev.precedent.knowledge;

import dev.precedent.knowledge.yaml.Yaml;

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

  public static Upkeep parse(Yaml root) {
    Yaml section = root.section("maintain", "policy", "maxCases", "maxAge", "apply");
    Upkeep chosen =
        new Upkeep(
            section
                .find("policy")
                .map(policy -> policy.word("ib1", "ib2", "ib3", "prototypes"))
                .orElse(DEFAULT.policy),
            section.find("maxCases").map(most -> most.whole(1, Integer.MAX_VALUE)).orElse(0),
            section.find("maxAge").map(Yaml::positive).orElse(0.0),
            false);
    // A policy that retires cases would do nothing if it could only propose.
    return new Upkeep(
        chosen.policy,
        chosen.maxCases,
        chosen.maxAge,
        section.find("apply").map(Yaml::truth).orElse(chosen.retires()));
  }
}
