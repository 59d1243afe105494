package dev.precedent.cycle;

/** Why a problem is answered. */
public enum Purpose {
  /** To store the decision, so that a review can resume it. */
  DECISION,
  /** To show a decision that is not stored. */
  DRY_RUN,
  /** To count the answer and its status, which needs no list of questions. */
  TRIAL,
  /**
   * To count the answer and whether it skips review. Doubt then leads to review, since it takes
   * long to find the question that would lift it.
   */
  SCREENING,
  /** The same, and to read its signs for a calibration. A range stands for its middle. */
  CALIBRATION;

  /** Whether a person will read the decision. */
  boolean isShown() {
    return this == DECISION || this == DRY_RUN;
  }

  public boolean asks() {
    return isShown() || this == TRIAL;
  }
}
