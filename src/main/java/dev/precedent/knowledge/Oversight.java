package dev.precedent.knowledge;

import dev.precedent.knowledge.yaml.Yaml;
import java.util.List;

/**
 * How a domain is watched and renewed, and what it tells an auditor.
 *
 * @param spotCheck the part of the answers that is reviewed at random
 * @param renew what an alarm or many new outcomes lead to: {@code never}, {@code propose} or {@code
 *     publish}
 * @param followsRuns whether learning tries the designs of similar earlier runs first
 * @param purpose what the domain is for, or empty
 * @param limits what it is not for
 */
public record Oversight(
    double spotCheck, String renew, boolean followsRuns, String purpose, List<String> limits) {
  /** The words that {@code renew} takes. */
  public static final List<String> RENEWING = List.of("never", "propose", "publish");

  public boolean renews() {
    return !renew.equals("never");
  }

  public static Oversight parse(Yaml root) {
    Yaml monitor = root.section("monitor", "spotCheck", "renew");
    return new Oversight(
        monitor.find("spotCheck").map(Yaml::fraction).orElse(0.0),
        monitor
            .find("renew")
            .map(word -> word.word(RENEWING.toArray(String[]::new)))
            .orElse("never"),
        root.find("followRuns").map(Yaml::truth).orElse(false),
        root.find("purpose").map(Yaml::text).orElse(""),
        root
            .find("limits")
            .map(all -> all.isList() ? all.items() : List.of(all))
            .orElse(List.of())
            .stream()
            .map(Yaml::text)
            .toList());
  }
}
