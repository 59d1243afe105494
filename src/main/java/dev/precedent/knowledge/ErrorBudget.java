package dev.precedent.knowledge;

/**
 * How many wrong answers may go unreviewed.
 *
 * @param maxError the part of the unreviewed answers that may be wrong
 * @param risk the chance that the true part is greater, though the held-out answers said not
 * @param perClass whether no more than that part of any one class may be missed unreviewed
 * @param stated whether the author set the error, so that review is due wherever it is not proven
 */
public record ErrorBudget(double maxError, double risk, boolean perClass, boolean stated) {
  /** What holds where {@code domain.yaml} is silent. */
  public static final ErrorBudget DEFAULT = new ErrorBudget(0.05, 0.05, true, false);
}
