package dev.precedent.knowledge;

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
}
