package dev.precedent.knowledge;

import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.TextMeasure;
import java.util.function.Predicate;

/** Lowers the least similarity by how much of a problem is free text. */
public final class TextAllowance {
  private TextAllowance() {}

  /**
   * The default thresholds for a domain's similarity: texts that say one thing share few terms, and
   * may score half as much.
   */
  public static Thresholds usual(Similarity similarity) {

    return new Thresholds(
        Thresholds.DEFAULT.minSupport(),
        Thresholds.DEFAULT.minAgreement(),
        Thresholds.DEFAULT.minCoverage(),
        Numbers.significant(
            Thresholds.DEFAULT.minSimilarity() * reach(similarity, name -> true), 2),
        0,
        false);
  }

  /**
   * Some thresholds for one problem, whose answer needs some confidence. The more of it is text,
   * the less its nearest case need score.
   */
  public static Thresholds forProblem(
      Thresholds set, Values problem, Similarity similarity, double confidence) {
    double scale =
        similarity.readsTexts()
            ? reach(similarity, name -> problem.get(name).isKnown())
                / reach(similarity, name -> true)
            : 1;
    return new Thresholds(
        set.minSupport(),
        set.minAgreement(),
        set.minCoverage(),
        set.minSimilarity() * Math.min(1, scale),
        confidence,
        set.reviewUncalibrated());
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
