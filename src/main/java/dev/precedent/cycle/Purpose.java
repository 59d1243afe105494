package dev.precedent.cycle;

/** Why a problem is answered. */
public enum Purpose {
  /** To store the decision, so that a review can resume it. */
  DECISION,
  /** To show a decision that is not stored. */
  DRY_RUN,
  /** To measure the answer, which needs no questions. */
  TRIAL
}
