package dev.precedent.learning;

import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the findings that an answer cannot do without: those whose absence makes most cases of some
 * other class get that answer. A rare class can so vanish while the confidence stays high.
 */
final class DecisiveFindings {
  /** The part of a class that must be lost to the answer. */
  private static final double LOST = 0.5;

  /** In standard errors, since many attributes and classes are tried. */
  private static final double CONVINCING = 3.5;

  /** Trials count if, but for the attribute, they give this part of what bears on an answer. */
  private static final double REST = 0.7;

  private static final double LEAST_BEARING = 0.02;

  private DecisiveFindings() {}

  /** By answer, the attributes that it needs. Each trial has its signs. */
  static Map<Values, List<String>> find(
      List<Trial> trials, Vocabulary vocabulary, AttributeInfluence bearing) {
    Map<Values, List<ConfidenceSignals>> byTruth =
        trials.stream()
            .collect(
                Collectors.groupingBy(
                    each -> vocabulary.classOf(each.truth()),
                    Collectors.mapping(each -> each.signs().orElseThrow(), Collectors.toList())));
    Map<Values, List<String>> needs = new HashMap<>();
    bearing.shares().entrySet().stream()
        .filter(each -> each.getValue() >= LEAST_BEARING)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(
            attribute ->
                byTruth.entrySet().stream()
                    .flatMap(
                        each ->
                            mistakenFor(
                                each.getKey(),
                                each.getValue(),
                                attribute.getKey(),
                                attribute.getValue()))
                    .distinct()
                    .forEach(
                        answer ->
                            needs
                                .computeIfAbsent(answer, key -> new ArrayList<>())
                                .add(attribute.getKey())));
    return needs;
  }

  private static Stream<Values> mistakenFor(
      Values truth, List<ConfidenceSignals> trials, String attribute, double share) {
    List<Values> with = new ArrayList<>();
    List<Values> without = new ArrayList<>();
    for (ConfidenceSignals each : trials) {
      boolean lacks = each.unknown().contains(attribute);
      if (each.known() - (lacks ? 0 : share) >= REST * (1 - share)) {
        (lacks ? without : with).add(each.answer());
      }
    }
    return without.stream()
        .distinct()
        .filter(answer -> !answer.equals(truth) && isLostTo(answer, with, without));
  }

  private static boolean isLostTo(Values answer, List<Values> with, List<Values> without) {
    double before = Collections.frequency(with, answer);
    double after = Collections.frequency(without, answer);
    double gap = after / without.size() - before / with.size();
    double both = (before + after + 1) / (with.size() + without.size() + 2);
    return without.size() >= 5
        && gap >= LOST
        && gap
            >= CONVINCING
                * Math.sqrt(both * (1 - both) * (1.0 / with.size() + 1.0 / without.size()));
  }
}
