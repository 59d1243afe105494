package dev.precedent.cycle;

import dev.precedent.cycle.engine.ProcessRun;

/** Why a problem is answered. */
public enum Purpose {
  /** To store the decision, so that a review can resume it. */
  DECISION,
  /** The same for a scenario, which calls nobody. */
  REHEARSAL,
  /** To show a decision that is not stored. */
  DRY_RUN,
  /** To make a stored one again. Unlike a dry run, it stops at a call that has no result. */
  REPLAY,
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
    return mode() != ProcessRun.Mode.TRIAL;
  }

  ProcessRun.Mode mode() {
    return switch (this) {
      case DECISION -> ProcessRun.Mode.LIVE;
      case REHEARSAL -> ProcessRun.Mode.REHEARSAL;
      case DRY_RUN, REPLAY -> ProcessRun.Mode.DRY;
      case TRIAL, SCREENING, CALIBRATION -> ProcessRun.Mode.TRIAL;
    };
  }

  public boolean asks() {
    return isShown() || this == TRIAL;
  }
}
