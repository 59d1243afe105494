package dev.precedent.evaluation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How well held-out cases were answered. Figures are fractions over all cases, whatever their
 * status; those that do not apply to the domain's solution are null.
 *
 * @param method how the cases were held out
 * @param cases how many were answered
 * @param accuracy the part whose categories were all right
 * @param balancedAccuracy the mean of the classes' recall
 * @param rocArea the mean over the classes, each against the rest, by its support
 * @param calibrationError the mean gap between confidence and accuracy, in ten equal bins
 * @param meanAbsoluteError that of the solution's first number
 * @param baseline the same for always giving the other folds' commonest class, or their mean
 * @param classes the results for each class
 * @param confusion for each true class, how often each answer was given
 * @param numbers the results for each number of the solution
 * @param parts the results for each set, list and text of the solution
 * @param statuses how many decisions had each status
 * @param unreviewed the answers that needed no review; null if there were none
 * @param byConfidence the answers from each of some confidences up, the surest first
 * @param calibration those of the ten bins that hold an answer
 * @param roc the curve of each class against the rest
 * @param partial how safe the answers are with all findings, and with fewer
 * @param notes what a reader of the figures must know
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Evaluation(
    String method,
    int cases,
    @Nullable Double accuracy,
    @Nullable Double balancedAccuracy,
    @Nullable Double rocArea,
    @Nullable Double calibrationError,
    @Nullable Double meanAbsoluteError,
    Baseline baseline,
    List<ClassResult> classes,
    Map<String, Map<String, Integer>> confusion,
    List<NumberResult> numbers,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<PartResult> parts,
    Map<String, Integer> statuses,
    @Nullable Answered unreviewed,
    List<Answered> byConfidence,
    List<Bin> calibration,
    List<Roc> roc,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Partial> partial,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> notes) {

  /** A class with fewer cases has too few neighbours for its recall to mean anything. */
  public static final int MEASURABLE = 3;

  /**
   * The answers to held-out cases of which findings were hidden at random.
   *
   * @param findings the part of each case's findings that it kept
   * @param cases how many were answered
   * @param unreviewed the part of them that needed no review
   * @param error the part of those that was wrong, or for numbers alone beyond the tolerance; null
   *     if there were none
   * @param accuracy the part of all that was right
   * @param calibrationError as for all findings
   * @param withinInterval the part of the intervals of the first number that held the true one
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Partial(
      double findings,
      int cases,
      double unreviewed,
      @Nullable Double error,
      double accuracy,
      double calibrationError,
      @Nullable Double withinInterval) {}

  /** The classes of three cases or more that were found less than half the time. */
  public List<String> mostlyMissed() {
    return classes.stream()
        .filter(each -> each.cases() >= MEASURABLE && each.recall() < 0.5)
        .map(ClassResult::name)
        .toList();
  }

  public Figures figures() {
    Map<String, Double> errors = new LinkedHashMap<>();
    numbers.forEach(each -> errors.put(each.attribute(), each.meanAbsoluteError()));
    Map<String, Double> f1 = new LinkedHashMap<>();
    parts.forEach(each -> f1.put(each.attribute(), each.f1()));
    return new Figures(accuracy, balancedAccuracy, errors, f1);
  }

  /**
   * Some of the answers.
   *
   * @param share their part of all
   * @param accuracy the part of them that was right
   * @param confidence the least among them
   */
  public record Answered(double share, double accuracy, double confidence) {}

  /** Some answers of like confidence: its mean, and the part of them that was right. */
  public record Bin(double confidence, double accuracy, int cases) {}

  /** One class's ROC curve, with the area under it. Points that lie close together are left out. */
  public record Roc(String name, double area, List<Rates> points) {}

  /** The parts of the other cases, and of the members, that have some support or more. */
  public record Rates(double falsePositive, double truePositive) {}

  /** What an answer that ignores the problem achieves. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Baseline(
      @Nullable Double accuracy,
      @Nullable Double balancedAccuracy,
      @Nullable Double meanAbsoluteError) {}

  /**
   * The results for one combination of the solution's categories.
   *
   * @param name its values
   * @param cases how many cases have it
   * @param recall the part of those that got it
   * @param precision the part of the answers with it that were right; null if it was never given
   */
  public record ClassResult(String name, int cases, double recall, @Nullable Double precision) {}

  /**
   * The results for one number of the solution.
   *
   * @param attribute its name
   * @param cases how many cases state it
   * @param meanAbsoluteError the mean error; a case that got no number counts with the baseline's
   * @param baseline the mean error of answering the other folds' mean
   * @param withinInterval the part of the intervals that held the true number; null without any
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record NumberResult(
      String attribute,
      int cases,
      double meanAbsoluteError,
      double baseline,
      @Nullable Double withinInterval) {}

  /**
   * The results for one set, list or text, each a mean over the cases. A set counts by its items as
   * they are spelt, a list by the longest subsequence that it shares with the true one, and a text
   * by its words.
   *
   * @param attribute its name
   * @param cases how many cases state it
   * @param exact the part of them that was answered without a fault
   * @param nearest the F1 of answering with the nearest precedent's own
   * @param baseline that of always answering with the commonest
   */
  public record PartResult(
      String attribute,
      int cases,
      double f1,
      double precision,
      double recall,
      double exact,
      double nearest,
      double baseline) {}
}
