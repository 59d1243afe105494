package dev.precedent;

import dev.precedent.model.InputException;

/**
 * What an impact is measured against, and on how much.
 *
 * @param against a number or a version from the history, or another folder's path; empty for the
 *     latest stored version
 * @param decisions how many of the latest decisions are answered again
 * @param cases how many cases are left out in turn, drawn at random if there are more
 */
public record ImpactOptions(String against, int decisions, int cases) {
  /** The latest stored version, 10,000 decisions, and every case. */
  public static final ImpactOptions DEFAULT = new ImpactOptions("", 10_000, Integer.MAX_VALUE);

  public ImpactOptions {
    if (decisions < 0 || cases < 0) {
      throw new InputException("a number of decisions or cases cannot be negative.");
    }
  }

  /** These options, against another version. */
  public ImpactOptions against(String other) {
    return new ImpactOptions(other, decisions, cases);
  }
}
