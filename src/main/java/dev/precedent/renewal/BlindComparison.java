package dev.precedent.renewal;

import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;

/**
 * A blinded comparison of two versions' precedents, and what the reviewers have preferred so far.
 * Each problem counts once, for the version that most of its reviewers chose.
 *
 * @param number its name
 * @param first a version, as it was named
 * @param second the other
 * @param open whether reviewers can still choose
 * @param problems how many there are to judge
 * @param alike how many more were left out, since both versions cite the same cases
 * @param judged how many have a choice
 * @param forFirst how many went to the first version
 * @param pValue that of the exact two-sided sign test, in which ties have no part
 */
public record BlindComparison(
    long number,
    String first,
    String second,
    String created,
    String by,
    boolean open,
    int problems,
    int alike,
    int judged,
    int reviewers,
    int forFirst,
    int forSecond,
    int ties,
    double pValue) {
  private static final double CLEAR = 0.05;

  /** What it shows, in a sentence. */
  public String described() {
    return judged == 0
        ? "Nobody has chosen yet."
        : "The reviewers preferred %s on %s, %s on %d, and neither on %d. %s (exact sign test, p = %s)."
            .formatted(
                first,
                Spelling.count(forFirst, "problem"),
                second,
                forSecond,
                ties,
                pValue > CLEAR
                    ? "Chance can explain that"
                    : "That favours " + (forFirst > forSecond ? first : second),
                Numbers.exact(Numbers.significant(pValue, 2)));
  }
}
