package dev.precedent.monitoring;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How some stored decisions did. Reviewed answers get outcomes more often than others, so each
 * outcome is weighed by how many answers it stands for. A figure is null where nothing bears on it.
 *
 * @param label the period or the group, or {@code all}
 * @param decisions how many there are
 * @param outcomes how many of them have one
 * @param accuracy the part of the answers that is right; for numbers, within the tolerance
 * @param margin how far that may be off by chance, at 95%
 * @param observedAccuracy the part that is right of just those with an outcome
 * @param promised the mean confidence of those that were calibrated
 * @param calibrationError the mean gap between confidence and accuracy
 * @param calibration that gap by confidence
 * @param unreviewedOutcomes how many outcomes are of answers that were sure enough to skip review
 * @param unreviewedError the part of such answers that is wrong
 * @param reviewLoad the part of the decisions that went to review
 * @param withheld the part that asked for more or abstained
 * @param secondsToVerdict the median time until a review's first verdict
 * @param meanAbsoluteErrors by a number of the solution
 * @param classes by what held, the most often missed first
 * @param rules by a rule that fired, the most often overridden first
 * @param missing the part of the findings that the problems lacked
 * @param novel the part of the problems that was novel
 * @param shifted the attributes whose values or gaps are unlike those of the cases
 */
public record LiveFigures(
    String label,
    long decisions,
    long outcomes,
    @Nullable Double accuracy,
    @Nullable Double margin,
    @Nullable Double observedAccuracy,
    @Nullable Double promised,
    @Nullable Double calibrationError,
    List<Band> calibration,
    long unreviewedOutcomes,
    @Nullable Double unreviewedError,
    @Nullable Double reviewLoad,
    @Nullable Double withheld,
    @Nullable Double secondsToVerdict,
    Map<String, Double> meanAbsoluteErrors,
    List<Misses> classes,
    List<Overrides> rules,
    @Nullable Double missing,
    @Nullable Double novel,
    List<String> shifted) {
  /** The outcomes of answers with about one confidence. */
  public record Band(double confidence, double accuracy, long outcomes) {}

  /**
   * The outcomes of one true class.
   *
   * @param missed how many got another answer
   * @param unreviewed how many of those were sure enough to skip review
   * @param recall the part of the class that gets the right answer
   * @param takenFor the commonest wrong answer, or empty
   */
  public record Misses(
      String name, long outcomes, long missed, long unreviewed, double recall, String takenFor) {}

  /**
   * The decisions in which one rule fired.
   *
   * @param overridden how many of their outcomes rejected the answer, changed a value that the rule
   *     had set, or else showed it wrong
   */
  public record Overrides(String rule, long decisions, long outcomes, long overridden) {}
}
