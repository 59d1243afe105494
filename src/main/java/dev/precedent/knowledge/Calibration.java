package dev.precedent.knowledge;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Attribute;
import dev.precedent.model.Interval;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What held-out answers showed about confidence.
 *
 * @param slope with the offset, turns the log-odds of a raw confidence into those of being right
 * @param offset see the slope
 * @param coverage the least coverage at which that was measured
 * @param needs the attributes that bear on an answer, and of which every case had a single value
 * @param cases from how many cases the answers came
 * @param threshold the confidence below which an answer is reviewed
 * @param budget what the threshold was set for
 * @param margins by a number of the solution, how far off it may be
 */
public record Calibration(
    double slope,
    double offset,
    double coverage,
    List<String> needs,
    int cases,
    double threshold,
    ErrorBudget budget,
    Map<String, Margin> margins) {
  /** The part of the true numbers that lie within their intervals. */
  public static final double LEVEL = 0.9;

  /** A unanimous vote is no proof, and its log-odds must be finite. */
  private static final double DOUBT = 0.002;

  public Calibration {
    requireNonNull(budget);
    needs = List.copyOf(needs);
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

  /** Whether a problem, with its virtual values, is like those that this was measured on. */
  public boolean holdsFor(Values problem, Similarity given, int current) {
    return 2L * current >= cases
        && given.coverage(problem) >= coverage
        && needs.stream().allMatch(name -> problem.get(name) instanceof Value.Point)
        && farOutside(problem, given).isEmpty();
  }

  /** The compared attributes whose values lie more than a quarter of their range outside it. */
  public static List<String> farOutside(Values problem, Similarity given) {
    return given.criteria().stream()
        .filter(each -> isFarOutside(each.attribute(), problem.get(each.name())))
        .map(Criterion::name)
        .toList();
  }

  private static boolean isFarOutside(Attribute attribute, Value value) {
    if (attribute.isOutOfRange(value) && attribute.type() instanceof Type.Ordered line) {
      Type.Range range = requireNonNull(line.range());
      return Math.abs(line.position(value) - range.clamp(line.position(value))) > range.width() / 4;
    }
    return false;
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
