package dev.precedent.learning;

import dev.precedent.knowledge.ErrorBudget;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BetaDistribution;

/** Finds the lowest confidence from which answers may go unreviewed. */
final class ReviewThreshold {
  /**
   * The parts of the answers that might go unreviewed. The risk is split among them (Bonferroni).
   */
  private static final List<Double> SHARES =
      List.of(1.0, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2);

  /** The most of a class that may be missed unreviewed, where the author stated no error. */
  private static final double STUBBORN = 0.2;

  /** A held-out answer: its calibrated confidence, whether it was right, and its true class. */
  record Mark(double confidence, boolean right, String label) {}

  private ReviewThreshold() {}

  /** Without {@code wanted}, no threshold is set. */
  static LearnReport.Review choose(List<Mark> marks, ErrorBudget budget, boolean wanted) {

    if (!wanted) {
      return at(0, marks, budget, LearnReport.Proof.NOT_ASKED);
    }
    double[] sorted = marks.stream().mapToDouble(Mark::confidence).sorted().toArray();
    List<LearnReport.Review> options =
        SHARES.stream()
            .map(
                share ->
                    share == 1 ? 0 : sorted[(int) Math.round((1 - share) * (sorted.length - 1))])
            .map(threshold -> at(threshold, marks, budget, LearnReport.Proof.PROVEN))
            .toList();
    Map<String, Long> sizes =
        marks.stream().collect(Collectors.groupingBy(Mark::label, Collectors.counting()));
    double fallback = budget.stated() ? 1 : modest(options, sizes, budget).orElse(1);
    LearnReport.Proof failure =
        marks.size() < needed(budget)
            ? LearnReport.Proof.TOO_FEW_CASES
            : LearnReport.Proof.NOT_PROVEN;
    return options.stream()
        .filter(
            option ->
                option.bound() <= budget.maxError()
                    && sparesEachClass(option, sizes, budget.maxError()))
        .findFirst()
        .orElseGet(() -> at(fallback, marks, budget, failure));
  }

  /**
   * A rare class is too small for a bound, so its misses are counted, and the limit is rounded up.
   */
  private static boolean sparesEachClass(
      LearnReport.Review option, Map<String, Long> sizes, double error) {
    return !option.budget().perClass()
        || option.missed().entrySet().stream()
            .allMatch(
                each ->
                    each.getValue() <= Math.ceil(error * sizes.getOrDefault(each.getKey(), 0L)));
  }

  /**
   * Where the author stated no error and the usual one cannot be proven: a threshold that halves
   * the errors seen. If some class has misses that no confidence betrays, one that catches all the
   * rest.
   */
  private static OptionalDouble modest(
      List<LearnReport.Review> options, Map<String, Long> sizes, ErrorBudget budget) {
    double error = Math.max(budget.maxError(), options.get(0).error() / 2);
    Map<String, Integer> fewest = options.get(options.size() - 1).missed();
    return Stream.concat(
            options.stream().filter(option -> sparesEachClass(option, sizes, error)),
            options.stream()
                .filter(
                    option ->
                        option.missed().equals(fewest) && sparesEachClass(option, sizes, STUBBORN)))
        .filter(option -> option.error() <= error)
        .mapToDouble(LearnReport.Review::threshold)
        .findFirst();
  }

  /** The upper end of Clopper and Pearson's one-sided interval. */
  static double bound(int errors, int answers, double risk) {
    return errors == answers
        ? 1
        : new BetaDistribution(errors + 1, answers - errors).inverseCumulativeProbability(1 - risk);
  }

  /** How many answers it takes, if none is wrong. */
  private static int needed(ErrorBudget budget) {
    return (int)
        Math.ceil(Math.log(budget.risk() / SHARES.size()) / Math.log1p(-budget.maxError()));
  }

  private static LearnReport.Review at(
      double threshold, List<Mark> marks, ErrorBudget budget, LearnReport.Proof proof) {
    List<Mark> passed = marks.stream().filter(mark -> mark.confidence >= threshold).toList();
    Map<String, Integer> missed = new TreeMap<>();
    passed.stream()
        .filter(mark -> !mark.right)
        .forEach(mark -> missed.merge(mark.label, 1, Integer::sum));
    int errors = missed.values().stream().mapToInt(Integer::intValue).sum();
    missed.remove("");
    return new LearnReport.Review(
        proof,
        budget,
        threshold,
        (double) passed.size() / marks.size(),
        (double) errors / Math.max(1, passed.size()),
        bound(errors, passed.size(), budget.risk() / SHARES.size()),
        needed(budget),
        missed);
  }
}
