package dev.precedent.knowledge;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.bayes.NetworkLearner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The {@code bayes}, {@code novelty} and {@code concepts} settings of {@code domain.yaml}.
 *
 * @param bayes whether retrieval uses a network
 * @param require edges that a learned network must have
 * @param forbid and must not
 * @param seeded whether its search begins with edges from the solution to the telling attributes
 * @param falseAlarms the part of familiar problems that may be taken for novel; with 0 none is
 * @param concepts whether each decision names its concept
 */
public record StatisticsSettings(
    NetworkUse bayes,
    List<NetworkLearner.Edge> require,
    List<NetworkLearner.Edge> forbid,
    boolean seeded,
    double falseAlarms,
    boolean concepts) {
  private static final double FALSE_ALARMS = 0.02;

  /** The novelty from which a problem is novel. */
  public double noveltyThreshold() {
    return falseAlarms == 0 ? Double.POSITIVE_INFINITY : 1 - falseAlarms;
  }

  public static StatisticsSettings parse(Yaml root, Vocabulary vocabulary) {
    Yaml bayes = root.section("bayes", "retrieval", "require", "forbid", "seeded");
    List<NetworkLearner.Edge> require = edges(bayes, "require", vocabulary, List.of());
    return new StatisticsSettings(
        bayes
            .find("retrieval")
            .map(
                use ->
                    NetworkUse.valueOf(
                        use.word("never", "auto", "always").toUpperCase(Locale.ROOT)))
            .orElse(NetworkUse.NEVER),
        require,
        edges(bayes, "forbid", vocabulary, require),
        bayes.find("seeded").map(Yaml::truth).orElse(false),
        root.section("novelty", "falseAlarms")
            .find("falseAlarms")
            .map(rate -> rate.number(0, 0.5))
            .orElse(FALSE_ALARMS),
        root.find("concepts").map(Yaml::truth).orElse(false));
  }

  private static List<NetworkLearner.Edge> edges(
      Yaml bayes, String key, Vocabulary vocabulary, List<NetworkLearner.Edge> required) {
    List<NetworkLearner.Edge> edges = new ArrayList<>();
    for (Yaml item : bayes.find(key).map(Yaml::items).orElse(List.of())) {
      List<String> ends = List.of(item.text().split("\\s*(->|→)\\s*", -1));
      if (ends.size() != 2) {
        throw item.fault(
            "an edge is like smoker -> cough, not " + Spelling.quote(item.text()) + ".");
      }
      NetworkLearner.Edge edge =
          item.at(
              "",
              () ->
                  new NetworkLearner.Edge(
                      vocabulary.require(ends.get(0)).name(),
                      vocabulary.require(ends.get(1)).name()));
      if (required.contains(edge)) {
        throw item.fault("this edge is both required and forbidden.");
      } else if (key.equals("require") && reaches(edges, edge.to(), edge.from(), new HashSet<>())) {
        throw item.fault("with this edge, the required ones make a cycle.");
      }
      edges.add(edge);
    }
    return List.copyOf(edges);
  }

  private static boolean reaches(
      List<NetworkLearner.Edge> edges, String from, String to, Set<String> seen) {
    return from.equals(to)
        || (seen.add(from)
            && edges.stream()
                .anyMatch(edge -> edge.from().equals(from) && reaches(edges, edge.to(), to, seen)));
  }
}
