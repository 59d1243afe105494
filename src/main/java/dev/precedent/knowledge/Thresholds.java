package dev.precedent.knowledge;

import dev.precedent.model.Numbers;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.TextMeasure;

/**
 * The {@code revise} settings of {@code domain.yaml}, which rules read.
 *
 * @param minSupport the winning share of the vote below which an answer is reviewed
 * @param minAgreement for a solution of numbers alone, the confidence below which it is reviewed
 * @param minCoverage the coverage below which more is asked
 * @param minSimilarity the best similarity below which the system abstains
 * @param minConfidence the calibrated confidence below which an answer is reviewed; learn sets it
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
    double texts =
        similarity.criteria().stream()
            .filter(each -> each.measure() instanceof TextMeasure)
            .mapToDouble(each -> similarity.importance(each.name()))
            .sum();
    return new Thresholds(
        DEFAULT.minSupport,
        DEFAULT.minAgreement,
        DEFAULT.minCoverage,
        Numbers.significant(DEFAULT.minSimilarity * (1 - texts / 2), 2),
        0,
        false);
  }

  Thresholds withMinConfidence(double least) {
    return new Thresholds(
        minSupport, minAgreement, minCoverage, minSimilarity, least, reviewUncalibrated);
  }
}
