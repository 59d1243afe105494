package dev.precedent.learning;

import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.model.Numbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.BetaDistribution;

/** Finds the lowest confidence from which answers may go unreviewed. */
final class ReviewThreshold {
  /**
   * The parts of the answers that might go unreviewed. The risk is split among them (Bonferroni).
   */
  private static final List<Double> SHARES =
      List.of(1.0, 0.98, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2);

  /**
   * Where the author stated no error, a threshold needs no proof if the confidences promise this
   * part of the limit, and so many answers or more keep that promise.
   */
  private static final double MARGIN = 0.8;

  private static final int BEARING_OUT = 20;

  /** But a proven one is taken, if it lets this part of those answers through. */
  private static final double PROOF_KEEPS = 0.9;

  /**
   * Without a stated error, so many times the limit of a class may be missed, or two of its cases.
   */
  private static final double STUBBORN = 2;

  /** Below this part of what bears on an answer, little is known. */
  private static final double LITTLE = 0.6;

  /** A number is reviewed at least when it is more likely beyond its tolerance than within. */
  private static final double EVEN = 0.5;

  /**
   * A held-out answer.
   *
   * @param confidence its calibrated confidence
   * @param label its true class
   * @param family that of its case
   */
  record Mark(double confidence, boolean right, String label, int family) {}

  private ReviewThreshold() {}

  /**
   * A good average must not carry a poor answer. Findings may be missing in one way for every
   * problem, which no average was taken over, so there each answer must keep the limit by itself,
   * the more so the less is known.
   */
  static double floor(ErrorBudget budget, double known) {
    double times = known >= Calibration.COMPLETE ? 4 : known >= LITTLE ? 2 : 0.6;
    return Math.max(0, Numbers.significant(1 - times * budget.maxError(), 6));
  }

  /** The lowest, from some floor up, that keeps a budget. */
  static LearnReport.Review choose(List<Mark> marks, ErrorBudget budget, double floor) {
    Map<String, Long> sizes =
        marks.stream().collect(Collectors.groupingBy(Mark::label, Collectors.counting()));
    List<LearnReport.Review> options =
        options(marks, budget, floor, LearnReport.Proof.PROVEN).stream()
            .filter(option -> sparesEachClass(option, sizes))
            .toList();
    LearnReport.Proof failure =
        families(marks).size() < needed(budget)
            ? LearnReport.Proof.TOO_FEW_CASES
            : LearnReport.Proof.NOT_PROVEN;
    Optional<LearnReport.Review> likely =
        options.stream().filter(option -> !budget.stated() && isLikely(option, marks)).findFirst();
    double worthwhile = PROOF_KEEPS * likely.map(LearnReport.Review::unreviewed).orElse(0.0);
    return options.stream()
        .filter(option -> option.bound() <= budget.maxError() && option.unreviewed() >= worthwhile)
        .findFirst()
        .orElseGet(
            () ->
                at(likely.map(LearnReport.Review::threshold).orElse(1.0), marks, budget, failure));
  }

  /**
   * For numbers alone and no stated error: the lowest, from some floor up, with no more than some
   * error.
   */
  static LearnReport.Review forNumbers(
      List<Mark> marks, ErrorBudget budget, double floor, double error) {
    return options(marks, budget, Math.max(floor, EVEN), LearnReport.Proof.NOT_ASKED).stream()
        .filter(
            option ->
                evidence(passed(marks, option.threshold())) >= BEARING_OUT
                    && option.error() <= Math.min(EVEN, Math.max(error, budget.maxError())))
        .findFirst()
        .orElseGet(() -> at(1, marks, budget, LearnReport.Proof.NOT_ASKED));
  }

  private static List<LearnReport.Review> options(
      List<Mark> marks, ErrorBudget budget, double floor, LearnReport.Proof proof) {
    double[] sorted =
        marks.stream()
            .mapToDouble(Mark::confidence)
            .filter(each -> each >= floor)
            .sorted()
            .toArray();
    return SHARES.stream()
        .map(
            share ->
                share == 1 || sorted.length == 0
                    ? floor
                    : sorted[(int) Math.round((1 - share) * (sorted.length - 1))])
        .distinct()
        .map(threshold -> at(threshold, marks, budget, proof))
        .toList();
  }

  /**
   * A rare class is too small for a bound, so its misses are counted, and the limit is rounded up.
   */
  private static boolean sparesEachClass(LearnReport.Review option, Map<String, Long> sizes) {
    ErrorBudget budget = option.budget();
    double error = budget.maxError() * (budget.stated() ? 1 : STUBBORN);
    int always = budget.stated() ? 0 : 2;
    return !budget.perClass()
        || option.missed().entrySet().stream()
            .allMatch(
                each ->
                    each.getValue()
                        <= Math.max(
                            always, Math.ceil(error * sizes.getOrDefault(each.getKey(), 0L))));
  }

  /** Here n answers of one family count as the root of n, where a proof counts them as one. */
  private static double evidence(List<Mark> marks) {
    return families(marks).values().stream().mapToDouble(Math::sqrt).sum();
  }

  private static boolean isLikely(LearnReport.Review option, List<Mark> marks) {
    double limit = option.budget().maxError();
    List<Mark> passed = passed(marks, option.threshold());
    return evidence(passed) >= BEARING_OUT
        && option.error() <= MARGIN * limit
        && passed.stream().mapToDouble(mark -> 1 - mark.confidence).average().orElse(1)
            <= MARGIN * limit;
  }

  /** The upper end of Clopper and Pearson's one-sided interval. */
  static double bound(double errors, double answers, double risk) {
    return errors >= answers
        ? 1
        : new BetaDistribution(errors + 1, answers - errors).inverseCumulativeProbability(1 - risk);
  }

  /** How many answers it takes, if none is wrong. */
  private static int needed(ErrorBudget budget) {
    return (int)
        Math.ceil(Math.log(budget.risk() / SHARES.size()) / Math.log1p(-budget.maxError()));
  }

  private static Map<Integer, Long> families(List<Mark> marks) {
    return marks.stream()
        .collect(Collectors.groupingBy(Mark::family, TreeMap::new, Collectors.counting()));
  }

  private static List<Mark> passed(List<Mark> marks, double threshold) {
    return marks.stream().filter(mark -> mark.confidence >= threshold).toList();
  }

  private static LearnReport.Review at(
      double threshold, List<Mark> marks, ErrorBudget budget, LearnReport.Proof proof) {
    List<Mark> passed = passed(marks, threshold);
    Map<String, Integer> missed = new TreeMap<>();
    passed.stream()
        .filter(mark -> !mark.right)
        .forEach(mark -> missed.merge(mark.label, 1, Integer::sum));
    double error =
        missed.values().stream().mapToDouble(Integer::intValue).sum() / Math.max(1, passed.size());
    missed.remove("");
    int families = families(passed).size();
    return new LearnReport.Review(
        proof,
        budget,
        passed.isEmpty() ? 1 : threshold,
        (double) passed.size() / marks.size(),
        error,
        bound(error * families, families, budget.risk() / SHARES.size()),
        needed(budget),
        missed);
  }
}
