package dev.precedent.model.vocabulary;

import dev.precedent.model.Values;

/** How a solution is voted on, judged right and calibrated. */
public enum SolutionKind {
  /** It has a category. Precedents vote for classes, and any number is the mean of the winner's. */
  CLASSES {
    @Override
    public double confidence(double support, double agreement) {
      return support;
    }

    @Override
    public Values judgedPart(Vocabulary vocabulary, Values solution) {
      return vocabulary.classOf(solution);
    }

    @Override
    public boolean hasUsualErrorLimit() {
      return true;
    }
  },

  /** It has a set, a list or a text, which is composed from the precedents of the winning class. */
  PARTS {
    @Override
    public double confidence(double support, double agreement) {
      return support * agreement;
    }

    @Override
    public Values judgedPart(Vocabulary vocabulary, Values solution) {
      return vocabulary.withoutNumbers(solution);
    }

    @Override
    public boolean hasUsualErrorLimit() {
      return true;
    }
  },

  /** It has only numbers, which are the means of all precedents'. */
  NUMBERS {
    @Override
    public double confidence(double support, double agreement) {
      return agreement;
    }

    @Override
    public Values judgedPart(Vocabulary vocabulary, Values solution) {
      return solution.only(vocabulary.solution());
    }

    @Override
    public boolean hasUsualErrorLimit() {
      return false;
    }
  };

  /**
   * That of a vote before calibration, from the winner's share and how well its precedents agree.
   */
  public abstract double confidence(double support, double agreement);

  /**
   * The part of a solution that decides whether it is right, and so what a calibration vouches for.
   */
  public abstract Values judgedPart(Vocabulary vocabulary, Values solution);

  /** Whether unreviewed answers are held to an error limit that the author has not stated. */
  public abstract boolean hasUsualErrorLimit();
}
