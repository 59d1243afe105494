package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.NetworkUse;
import dev.precedent.knowledge.StatisticsSettings;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.RetrievalTactics;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.regions.Sampling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code regions} and {@code fishAndShrink} under {@code retrieval}. */
final class TacticsParser {
  private static final int STEPS = 3;

  private TacticsParser() {}

  static RetrievalTactics parse(
      Yaml retrieval, Vocabulary vocabulary, Similarity similarity, StatisticsSettings statistics) {
    Yaml regions = retrieval.section("regions", "tolerance", "seconds", "sample");
    Optional<Yaml> fishing = retrieval.find("fishAndShrink").filter(Yaml::truth);
    fishing.ifPresent(place -> requireMetric(place, similarity, statistics));
    return new RetrievalTactics(
        regions
            .find("tolerance")
            .map(given -> given.number(1e-6, 0.5))
            .orElse(RetrievalTactics.DEFAULT.tolerance()),
        regions
            .find("seconds")
            .map(given -> given.number(0.001, 3600))
            .orElse(RetrievalTactics.DEFAULT.seconds()),
        regions.find("sample").map(given -> sampling(given, vocabulary)).orElse(null),
        fishing.isPresent());
  }

  private static void requireMetric(
      Yaml place, Similarity similarity, StatisticsSettings statistics) {
    List<Criterion> costly =
        similarity.criteria().stream().filter(each -> each.measure().isCostly()).toList();
    List<String> unsound =
        costly.stream().filter(each -> !each.measure().isMetric()).map(Criterion::name).toList();
    if (statistics.bayes() != NetworkUse.NEVER) {
      throw place.fault("Fish and Shrink needs a metric, and the Bayesian measure is none.");
    } else if (costly.isEmpty()) {
      throw place.fault(
          "Fish and Shrink saves comparisons of strings, sets, places and your own measures, and no"
              + " attribute has one. The index is faster here.");
    } else if (!unsound.isEmpty()) {
      throw place.fault(
          "Fish and Shrink needs a metric, and would miss cases under the measure of "
              + Spelling.list(unsound)
              + ". Metrics are {edit-distance: N}, jaccard, euclidean, those of graphs and images,"
              + " and linear, exponential or constant on a place.");
    }
  }

  private static Sampling sampling(Yaml sample, Vocabulary vocabulary) {
    sample.allow("spacing", "steps", "byWeight", "least", "most");
    Sampling.Spacing spacing =
        sample
            .find("spacing")
            .map(
                word ->
                    Sampling.Spacing.valueOf(
                        word.word("linear", "logarithmic", "border", "random")
                            .toUpperCase(Locale.ROOT)))
            .orElse(Sampling.Spacing.LINEAR);
    Optional<Yaml> steps = sample.find("steps");
    Optional<Yaml> byWeight = sample.find("byWeight");
    Optional<Yaml> between = sample.find("least").or(() -> sample.find("most"));
    if (Stream.of(steps, byWeight, between).filter(Optional::isPresent).count() != 1) {
      throw sample.fault("sample needs one of steps, byWeight, or least with most.");
    } else if (steps.isPresent()) {
      return new Sampling(spacing, steps(steps.get(), vocabulary));
    } else if (byWeight.isPresent()) {
      return new Sampling(spacing, new Sampling.ByWeight(byWeight.get().whole(1, Sampling.MOST)));
    }
    int least = sample.require("least").whole(1, Sampling.MOST);
    return new Sampling(
        spacing, new Sampling.Between(least, sample.require("most").whole(least, Sampling.MOST)));
  }

  private static Sampling.Steps steps(Yaml given, Vocabulary vocabulary) {
    if (!given.isMapping()) {
      return new Sampling.Steps(given.whole(1, Sampling.MOST), Map.of());
    }
    Map<String, Integer> own = new HashMap<>();
    given
        .entries()
        .forEach(
            (name, count) ->
                own.put(
                    count.at("", () -> vocabulary.require(name)).name(),
                    count.whole(1, Sampling.MOST)));
    return new Sampling.Steps(STEPS, Map.copyOf(own));
  }
}
