package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Costs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.Oversight;
import dev.precedent.knowledge.PinnedSettings;
import dev.precedent.knowledge.StatisticsSettings;
import dev.precedent.knowledge.TextAllowance;
import dev.precedent.knowledge.Thresholds;
import dev.precedent.knowledge.Upkeep;
import dev.precedent.knowledge.Weighting;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Similarity;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the top level and the settings of {@code domain.yaml}. */
public final class DomainParser {

  private static final Duration DEADLINE = Duration.ofDays(1);
  private static final Duration LONGEST = Duration.ofDays(3650);

  private DomainParser() {}

  public static Domain parse(Yaml root, String defaultName) {
    Optional<Yaml> format = root.find("format");
    if (format.isPresent() && format.get().number() != Domain.FORMAT) {
      throw format
          .get()
          .fault(
              "this release reads format " + Domain.FORMAT + ", not " + format.get().text() + ".");
    }
    root.allow(
        "format",
        "name",
        "subject",
        "problem",
        "solution",
        "retrieval",
        "revise",
        "maintain",
        "bayes",
        "novelty",
        "concepts",
        "rules",
        "constants",
        "reference",
        "calls",
        "contexts",
        "files",
        "monitor",
        "followRuns",
        "purpose",
        "limits");
    root.require("format");
    Yaml problem = root.require("problem");
    Vocabulary vocabulary =
        VocabularyParser.parse(problem, root.require("solution"), root.find("subject"));
    Yaml retrieval =
        root.section("retrieval", "k", "aggregate", "vote", "groups", "regions", "fishAndShrink");
    Similarity similarity = SimilarityParser.parse(problem, retrieval, vocabulary);
    Yaml revise =
        root.section(
            "revise",
            "minSupport",
            "minAgreement",
            "minCoverage",
            "minSimilarity",
            "minConfidence",
            "reviewUncalibrated",
            "maxError",
            "risk",
            "perClass",
            "deadline");
    Upkeep upkeep = upkeep(root);
    StatisticsSettings statistics = StatisticsSettings.parse(root, vocabulary);
    return new Domain(
        root.find("name").map(Yaml::text).orElse(defaultName),
        vocabulary,
        similarity.using(TacticsParser.parse(retrieval, vocabulary, similarity, statistics)),
        retrieval
            .find("k")
            .map(k -> k.whole(1, Limits.PRECEDENTS))
            .orElse(upkeep.keepsPrototypes() ? 1 : Domain.DEFAULT_K),
        retrieval.find("vote").map(DomainParser::weighting).orElse(Weighting.ODDS),
        thresholds(revise, TextAllowance.usual(similarity)),
        budget(revise),
        Costs.parse(problem, root.require("solution"), vocabulary),
        Composite.parse(root.require("solution"), vocabulary),
        root.find("contexts")
            .map(all -> ContextParser.parse(all, vocabulary, similarity))
            .orElse(List.of()),
        upkeep,
        statistics,
        PinnedSettings.parse(root, vocabulary, similarity, upkeep),
        files(root),
        revise.find("deadline").map(DomainParser::duration).orElse(DEADLINE),
        RuleSettingsParser.parse(root, vocabulary),
        Oversight.parse(root));
  }

  /** ISO 8601, or a number with its unit. */
  private static Duration duration(Yaml given) {
    String iso =
        given
            .text()
            .toUpperCase(Locale.ROOT)
            .replaceFirst("^(\\d+) ?D(AYS?)?$", "P$1D")
            .replaceFirst("^(\\d+) ?(?=H|M|S)(.)(OURS?|IN|INUTES?|EC|ECONDS?)?$", "PT$1$2");
    try {
      Duration duration = Duration.parse(iso);
      if (duration.compareTo(Duration.ofSeconds(1)) >= 0 && duration.compareTo(LONGEST) <= 0) {
        return duration;
      }
      throw given.fault("a deadline must be from a second to ten years.");
    } catch (DateTimeParseException e) {
      throw given.fault(
          "a deadline is like 30 min, 4 h, 2 days or P1DT12H, not "
              + Spelling.quote(given.text())
              + ".");
    }
  }

  private static Weighting weighting(Yaml vote) {
    return Weighting.valueOf(vote.word("odds", "proportional", "equal").toUpperCase(Locale.ROOT));
  }

  private static ErrorBudget budget(Yaml revise) {
    ErrorBudget usual = ErrorBudget.DEFAULT;
    return new ErrorBudget(
        revise.find("maxError").map(error -> error.number(0.0001, 0.5)).orElse(usual.maxError()),
        revise.find("risk").map(risk -> risk.number(0.0001, 0.5)).orElse(usual.risk()),
        revise.find("perClass").map(Yaml::truth).orElse(usual.perClass()),
        revise.find("maxError").isPresent());
  }

  private static Thresholds thresholds(Yaml revise, Thresholds usual) {
    return new Thresholds(
        revise.find("minSupport").map(Yaml::fraction).orElse(usual.minSupport()),
        revise.find("minAgreement").map(Yaml::fraction).orElse(usual.minAgreement()),
        revise.find("minCoverage").map(Yaml::fraction).orElse(usual.minCoverage()),
        revise.find("minSimilarity").map(Yaml::fraction).orElse(usual.minSimilarity()),
        revise.find("minConfidence").map(Yaml::fraction).orElse(usual.minConfidence()),
        // A stated error is a promise, which only a calibrated answer can keep.
        revise.find("maxError").isPresent()
            || revise
                .find("reviewUncalibrated")
                .map(Yaml::truth)
                .orElse(usual.reviewUncalibrated()));
  }

  private static FileSettings files(Yaml root) {
    Yaml files = root.section("files", "id", "unknown", "skip", "decimal", "dates", "separator");
    return new FileSettings(
        files.find("id").map(Yaml::text).orElse(FileSettings.DEFAULT.id()),
        files
            .find("unknown")
            .map(list -> list.items().stream().map(Yaml::text).toList())
            .orElse(FileSettings.DEFAULT.unknown()),
        files
            .find("skip")
            .map(list -> list.items().stream().map(Yaml::text).toList())
            .orElse(List.of()),
        files
            .find("decimal")
            .map(word -> Numbers.Mark.valueOf(word.word("point", "comma").toUpperCase(Locale.ROOT)))
            .orElse(null),
        files
            .find("dates")
            .map(
                word ->
                    Moments.Order.valueOf(word.word("dmy", "mdy", "ymd").toUpperCase(Locale.ROOT)))
            .orElse(null),
        files.find("separator").map(DomainParser::separator).orElse(null));
  }

  private static char separator(Yaml given) {
    String text =
        given.text().equals("tab") ? "\t" : given.text().equals("space") ? " " : given.text();
    if (!text.matches("[^\"\\r\\n]")) {
      throw given.fault("give one character, tab or space.");
    }
    return text.charAt(0);
  }

  private static Upkeep upkeep(Yaml root) {
    Yaml section = root.section("maintain", "policy", "maxCases", "maxAge", "apply");
    Upkeep chosen =
        new Upkeep(
            section
                .find("policy")
                .map(policy -> policy.word("ib1", "ib2", "ib3", "prototypes"))
                .orElse(Upkeep.DEFAULT.policy()),
            section.find("maxCases").map(most -> most.whole(1, Integer.MAX_VALUE)).orElse(0),
            section.find("maxAge").map(Yaml::positive).orElse(0.0),
            false);
    // A policy that retires cases would do nothing if it could only propose.
    return new Upkeep(
        chosen.policy(),
        chosen.maxCases(),
        chosen.maxAge(),
        section.find("apply").map(Yaml::truth).orElse(chosen.retires()));
  }
}
