package dev.precedent.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.model.Firing;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Verdict;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Works out the figures of some decisions. */
final class FigureCounter {
  private static final int BANDS = 10;
  private static final int MOST_ROWS = 100;

  private final Vocabulary vocabulary;
  private final Tolerances tolerances;
  private final List<Sampled> all;

  /** Without those that a later one has replaced. */
  private final List<Sampled> standing;

  private final List<Sampled> judged;
  private final List<Sampled> weighed;

  FigureCounter(Vocabulary vocabulary, Tolerances tolerances, List<Sampled> all) {
    this.tolerances = tolerances;
    this.vocabulary = vocabulary;
    this.all = all;
    standing = Sampled.where(all, seen -> seen.course() != Observation.Course.SUPERSEDED);
    judged = OutcomeWeights.judged(standing);
    weighed = OutcomeWeights.of(standing);
  }

  LiveFigures figures(String label, ShiftFinder shifts) {
    Double accuracy = accuracy(weighed);
    List<Sampled> calibrated =
        Sampled.where(weighed.isEmpty() ? standing : weighed, seen -> seen.decision().calibrated());
    Collection<List<Sampled>> bands =
        grouped(
                OutcomeWeights.judged(calibrated),
                seen -> Math.min(BANDS - 1, (int) (BANDS * seen.decision().confidence())))
            .values();
    List<Attribute> findings = vocabulary.given();
    return new LiveFigures(
        label,
        Math.round(Sampled.sum(all)),
        Math.round(Sampled.sum(judged)),
        accuracy,
        accuracy == null ? null : margin(accuracy),
        accuracy(judged),
        confidence(calibrated),
        bands.isEmpty()
            ? null
            : bands.stream()
                    .mapToDouble(
                        band ->
                            Sampled.sum(band)
                                * Math.abs(band(band).accuracy() - band(band).confidence()))
                    .sum()
                / Sampled.sum(calibrated),
        bands.stream().map(FigureCounter::band).toList(),
        Sampled.count(judged, seen -> seen.course().isSure()),
        Sampled.share(Sampled.where(weighed, seen -> seen.course().isSure()), Observation::isWrong),
        Sampled.share(
            standing,
            seen ->
                seen.course() != Observation.Course.UNREVIEWED
                    && seen.course() != Observation.Course.WITHHELD),
        Sampled.share(standing, seen -> seen.course() == Observation.Course.WITHHELD),
        secondsToVerdict(),
        errors(),
        classes(),
        rules(),
        Sampled.mean(
            standing,
            seen ->
                (double)
                        findings.stream()
                            .filter(each -> !seen.problem().get(each.name()).isKnown())
                            .count()
                    / Math.max(1, findings.size())),
        Sampled.share(standing, seen -> !seen.decision().unusual().isEmpty()),
        shifts.in(standing.stream().map(each -> each.seen().problem()).toList()).stream()
            .map(Shift::attribute)
            .distinct()
            .toList());
  }

  private static @Nullable Double accuracy(List<Sampled> some) {
    return Sampled.share(some, seen -> !seen.isWrong());
  }

  private static @Nullable Double confidence(List<Sampled> some) {
    return Sampled.mean(some, seen -> seen.decision().confidence());
  }

  private static LiveFigures.Band band(List<Sampled> some) {
    return new LiveFigures.Band(
        requireNonNull(confidence(some)), requireNonNull(accuracy(some)), some.size());
  }

  /** Agresti and Coull's, for Kish's effective number of outcomes. */
  private double margin(double accuracy) {
    double size =
        Math.pow(Sampled.sum(weighed), 2)
            / weighed.stream().mapToDouble(each -> each.weight() * each.weight()).sum();
    double centre = (accuracy * size + 2) / (size + 4);
    return 1.96 * Math.sqrt(centre * (1 - centre) / (size + 4));
  }

  private @Nullable Double secondsToVerdict() {
    double[] seconds =
        standing.stream()
            .map(Sampled::seen)
            .flatMap(
                seen ->
                    seen.verdict().stream()
                        .map(
                            first ->
                                Duration.between(
                                    Instant.parse(seen.decision().created()),
                                    Instant.parse(first.at()))))
            .mapToDouble(Duration::toSeconds)
            .toArray();
    return seconds.length == 0 ? null : StatUtils.percentile(seconds, 50);
  }

  private Map<String, Double> errors() {
    Map<String, Double> errors = new LinkedHashMap<>();
    for (Attribute attribute : vocabulary.solution()) {
      String name = attribute.name();
      Double mean =
          Sampled.mean(
              Sampled.where(
                  weighed,
                  seen ->
                      seen.answer().number(name).isPresent()
                          && truth(seen).number(name).isPresent()),
              seen ->
                  Math.abs(
                      seen.answer().number(name).orElseThrow()
                          - truth(seen).number(name).orElseThrow()));
      if (mean != null) {
        errors.put(name, mean);
      }
    }
    return errors;
  }

  private List<LiveFigures.Misses> classes() {
    Map<String, List<Sampled>> corrected = grouped(weighed, seen -> classOf(truth(seen)));
    return grouped(judged, seen -> classOf(truth(seen))).entrySet().stream()
        .filter(each -> !each.getKey().isEmpty())
        .map(
            each -> {
              List<Sampled> own = each.getValue();
              return new LiveFigures.Misses(
                  each.getKey(),
                  Math.round(Sampled.sum(own)),
                  Sampled.count(own, Observation::isWrong),
                  Sampled.count(own, seen -> seen.isWrong() && seen.course().isSure()),
                  requireNonNull(accuracy(corrected.getOrDefault(each.getKey(), own))),
                  grouped(Sampled.where(own, Observation::isWrong), seen -> classOf(seen.answer()))
                      .entrySet()
                      .stream()
                      .max(Comparator.comparingDouble(other -> Sampled.sum(other.getValue())))
                      .map(Map.Entry::getKey)
                      .orElse(""));
            })
        .sorted(Comparator.comparingLong(each -> -each.missed()))
        .limit(MOST_ROWS)
        .toList();
  }

  private List<LiveFigures.Overrides> rules() {
    Map<String, List<Sampled>> byRule = new TreeMap<>();
    standing.forEach(
        each ->
            firings(each.seen())
                .map(Firing::name)
                .distinct()
                .forEach(name -> byRule.computeIfAbsent(name, any -> new ArrayList<>()).add(each)));
    return byRule.entrySet().stream()
        .map(
            each ->
                new LiveFigures.Overrides(
                    each.getKey(),
                    Math.round(Sampled.sum(each.getValue())),
                    Sampled.count(each.getValue(), seen -> seen.result() != null),
                    Sampled.count(each.getValue(), seen -> overrides(seen, each.getKey()))))
        .sorted(Comparator.comparingLong(each -> -each.overridden()))
        .limit(MOST_ROWS)
        .toList();
  }

  /** Those that had a part in the answer. */
  private static Stream<Firing> firings(Observation seen) {
    return seen.decision().rules().stream()
        .filter(
            each ->
                !each.group().equals("retain")
                    && !each.isAdjustment()
                    && !each.group().equals(Firing.SUBSTITUTION));
  }

  private boolean overrides(Observation seen, String rule) {
    if (seen.result() == null || truth(seen).isEmpty()) {
      return seen.isWrong();
    }
    List<String> set =
        firings(seen)
            .filter(each -> each.name().equals(rule))
            .flatMap(each -> each.changes().stream())
            .map(Firing.Change::attribute)
            .filter(name -> truth(seen).get(name).isKnown())
            .toList();
    return set.isEmpty() ? seen.isWrong() : set.stream().anyMatch(name -> departs(seen, name));
  }

  /** A reviewer's correction is meant, however small. A measured number never quite agrees. */
  private boolean departs(Observation seen, String name) {
    Value truth = truth(seen).get(name);
    Value answer = seen.answer().get(name);
    boolean measured =
        seen.decision()
            .standingOutcome()
            .filter(each -> each.verdict() == Verdict.CONFIRM)
            .isPresent();
    return (measured && truth instanceof Value.Real real && answer instanceof Value.Real given)
        ? Math.abs(real.value() - given.value()) > tolerances.of(name)
        : !Agreement.isSame(truth, answer);
  }

  private String classOf(Values solution) {
    return vocabulary.classOf(solution).known().values().stream()
        .map(Texts::brief)
        .collect(joining(" / "));
  }

  private static Values truth(Observation seen) {
    return requireNonNull(seen.result()).truth();
  }

  private static <K extends Comparable<K>> Map<K, List<Sampled>> grouped(
      List<Sampled> some, Function<Observation, K> key) {
    return some.stream()
        .collect(
            Collectors.groupingBy(
                each -> key.apply(each.seen()), TreeMap::new, Collectors.toList()));
  }
}
