package dev.precedent.knowledge;

import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.TextMeasure;
import java.util.function.Predicate;

/**
 * The {@code revise} settings of {@code domain.yaml}, which rules read.
 *
 * @param minSupport the winning share of the vote below which an answer is reviewed
 * @param minAgreement for a solution of numbers alone, the confidence below which it is reviewed
 * @param minCoverage the coverage below which more is asked
 * @param minSimilarity the best similarity below which the system abstains
 * @param minConfidence the calibrated confidence below which an answer is reviewed; it rises as
 *     findings are missing
 * @param reviewUncalibrated whether every answer without a calibrated confidence is reviewed
 */
public record Thresholds(
    double minSupport,
    double minAgreement,
    double minCoverage,
    double minSimilarity,
    double minConfidence,
    boolean reviewUncalibrated) {
  /** What holds where {@code domain.yaml} is silent, and has no text. */
  public static final Thresholds DEFAULT = new Thresholds(0.6, 0.25, 0.25, 0.5, 0, false);

  /**
   * The same for a domain's similarity: texts that say one thing share few terms, and may score
   * half as much.
   */
  public static Thresholds usual(Similarity similarity) {

    return new Thresholds(
        DEFAULT.minSupport,
        DEFAULT.minAgreement,
        DEFAULT.minCoverage,
        Numbers.significant(DEFAULT.minSimilarity * reach(similarity, name -> true), 2),
        0,
        false);
  }

  /**
   * These for one problem, whose answer needs some confidence. The more of it is text, the less its
   * nearest case need score.
   */
  public Thresholds forProblem(Values problem, Similarity similarity, double confidence) {
    double scale =
        similarity.readsTexts()
            ? reach(similarity, name -> problem.get(name).isKnown())
                / reach(similarity, name -> true)
            : 1;
    return new Thresholds(
        minSupport,
        minAgreement,
        minCoverage,
        minSimilarity * Math.min(1, scale),
        confidence,
        reviewUncalibrated);
  }

  /** What a like case scores on some attributes, against one without any text. */
  private static double reach(Similarity similarity, Predicate<String> given) {
    double all = 0;
    double texts = 0;
    for (Criterion each : similarity.criteria()) {
      double weight = given.test(each.name()) ? similarity.importance(each.name()) : 0;
      all += weight;
      texts += each.measure() instanceof TextMeasure ? weight : 0;
    }
    return all > 0 ? 1 - texts / all / 2 : 1;
  }
}
