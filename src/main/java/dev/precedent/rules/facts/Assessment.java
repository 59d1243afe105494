package dev.precedent.rules.facts;

import java.util.List;

/**
 * How good the answer is, for the {@code revise} rules. Java measures; the rules decide.
 *
 * @param confidence the decision's confidence
 * @param calibrated whether that is a measured probability
 * @param support the winning share of the vote
 * @param margin how far it leads the runner-up; 0 is a tie
 * @param coverage the part of the total weight that the problem supplied
 * @param similarity that of the nearest case, as the author defined it; 0 without a precedent
 * @param cases how many cases could be cited
 * @param source where the solution came from: {@code cases}, {@code rule} or {@code none}
 * @param unstated what the answer lacks, other than numbers, though some precedent has them
 * @param doubtful the items of its sets and lists that were close calls, and a text with little
 *     support
 * @param missing the most telling unknown attributes that would bring coverage to its threshold
 * @param novelty the decision's novelty
 * @param unusual if the problem is novel, its most unusual attributes; else empty
 * @param required the required attributes that lack a single value
 * @param telling if the confidence is too low, the unknown attributes that could well change the
 *     answer
 * @param needs the unknown attributes without which most held-out cases of some other class got
 *     this answer
 * @param whyUncalibrated in a few words; empty if the confidence is calibrated
 */
public record Assessment(
    double confidence,
    boolean calibrated,
    double support,
    double margin,
    double coverage,
    double similarity,
    int cases,
    String source,
    List<String> unstated,
    List<String> doubtful,
    List<String> missing,
    double novelty,
    List<String> unusual,
    List<String> required,
    List<String> telling,
    List<String> needs,
    String whyUncalibrated) {

  // The generated facts are beans, so a consequence can read these the same way.

  public double getConfidence() {
    return confidence;
  }

  public double getSupport() {
    return support;
  }

  public double getMargin() {
    return margin;
  }

  public double getCoverage() {
    return coverage;
  }

  public double getSimilarity() {
    return similarity;
  }

  public double getNovelty() {
    return novelty;
  }
}
