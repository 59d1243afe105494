package dev.precedent.knowledge;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Interval;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What held-out answers showed about confidence.
 *
 * @param slope with the offset, turns the log-odds of a raw confidence into those of being right
 * @param offset see the slope
 * @param coverage the least coverage at which that was measured
 * @param threshold the confidence below which an answer is reviewed
 * @param budget what the threshold was set for
 * @param margins by a number of the solution, how far off it may be
 */
public record Calibration(
    double slope,
    double offset,
    double coverage,
    double threshold,
    ErrorBudget budget,
    Map<String, Margin> margins) {
  /** The part of the true numbers that lie within their intervals. */
  public static final double LEVEL = 0.9;

  /** A unanimous vote is no proof, and its log-odds must be finite. */
  private static final double DOUBT = 0.002;

  public Calibration {
    requireNonNull(budget);
    margins = Collections.unmodifiableMap(new TreeMap<>(margins));
  }

  /**
   * A number's interval reaches factor (deviation + floor) to each side, where the deviation is
   * that of the precedents from the answer.
   *
   * @param tolerance the error within which an answer counted as right
   */
  public record Margin(double factor, double floor, double tolerance) {
    public Interval around(double answer, double deviation) {
      double reach = factor * (deviation + floor);
      return new Interval(answer - reach, answer + reach, LEVEL);
    }
  }

  public static double logOdds(double raw) {
    return StrictMath.log((raw + DOUBT) / (1 - raw + DOUBT));
  }

  /** The chance of being right, to four decimals, and never certain. */
  public double confidence(double raw) {
    double chance = 1 / (1 + StrictMath.exp(-slope * logOdds(raw) - offset));
    return Math.min(0.9999, Math.rint(chance * 1e4) / 1e4);
  }
}
