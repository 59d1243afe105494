package dev.precedent.knowledge;

import dev.precedent.model.Attribute;
import dev.precedent.model.Limits;
import dev.precedent.model.Type;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the top level and the settings of {@code domain.yaml}. */
final class DomainParser {
  private static final double MAX_WEIGHT = 1e9;

  private DomainParser() {}

  static Domain parse(Yaml root, String defaultName) {
    Optional<Yaml> format = root.find("format");
    if (format.isPresent() && format.get().number() != Domain.FORMAT) {
      throw format
          .get()
          .fault(
              "this release reads format " + Domain.FORMAT + ", not " + format.get().text() + ".");
    }
    root.allow("format", "name", "problem", "solution", "retrieval", "revise", "files");
    root.require("format");
    Yaml problem = root.require("problem");
    Vocabulary vocabulary = VocabularyParser.parse(problem, root.require("solution"));
    Yaml retrieval = root.section("retrieval", "k", "aggregate", "vote");
    Aggregation aggregation =
        retrieval
            .find("aggregate")
            .map(MeasureParser::aggregation)
            .orElseGet(Aggregation.Mean::new);
    return new Domain(
        root.find("name").map(Yaml::text).orElse(defaultName),
        vocabulary,
        new Similarity(criteria(problem, vocabulary), aggregation),
        retrieval.find("k").map(k -> k.whole(1, Limits.PRECEDENTS)).orElse(Domain.DEFAULT_K),
        retrieval.find("vote").map(DomainParser::weighting).orElse(Weighting.ODDS),
        thresholds(root),
        files(root));
  }

  private static List<Criterion> criteria(Yaml problem, Vocabulary vocabulary) {
    List<Criterion> criteria = new ArrayList<>();
    problem
        .entries()
        .forEach(
            (name, entry) -> {
              Attribute attribute = vocabulary.require(name);
              Type type = attribute.type();
              double weight = entry.find("weight").map(w -> w.number(0, MAX_WEIGHT)).orElse(1.0);
              double unknown = entry.find("unknown").map(Yaml::fraction).orElse(Criterion.UNKNOWN);
              Measure measure =
                  entry
                      .find("measure")
                      .map(m -> MeasureParser.measure(m, type))
                      .orElseGet(() -> Measure.of(type));
              if (weight > 0) {
                if (attribute.isNumber()) {
                  entry.require("range");
                }
                criteria.add(new Criterion(attribute, weight, unknown, measure));
              }
            });
    if (criteria.isEmpty()) {
      throw problem.fault("every weight is 0, so retrieval has nothing to compare.");
    }
    return List.copyOf(criteria);
  }

  private static Weighting weighting(Yaml vote) {
    return Weighting.valueOf(vote.word("odds", "proportional", "equal").toUpperCase(Locale.ROOT));
  }

  private static Thresholds thresholds(Yaml root) {
    Yaml revise =
        root.section("revise", "minSupport", "minCoverage", "minSimilarity", "reviewUncalibrated");
    Thresholds usual = Thresholds.DEFAULT;
    return new Thresholds(
        revise.find("minSupport").map(Yaml::fraction).orElse(usual.minSupport()),
        revise.find("minCoverage").map(Yaml::fraction).orElse(usual.minCoverage()),
        revise.find("minSimilarity").map(Yaml::fraction).orElse(usual.minSimilarity()),
        revise.find("reviewUncalibrated").map(Yaml::truth).orElse(usual.reviewUncalibrated()));
  }

  private static FileSettings files(Yaml root) {
    Yaml files = root.section("files", "id", "unknown");
    return new FileSettings(
        files.find("id").map(Yaml::text).orElse(FileSettings.DEFAULT.id()),
        files
            .find("unknown")
            .map(list -> list.items().stream().map(Yaml::text).toList())
            .orElse(FileSettings.DEFAULT.unknown()));
  }
}
