package dev.precedent.store;

/**
 * What the store knows of a current case, beside its values.
 *
 * @param days since it was first stored
 * @param newer how many current cases were first stored after it
 * @param confirmed whether a person confirmed or edited it, rather than importing it
 * @param uses how many decisions cited it
 * @param judged on how many problems it was tried whose outcome is known
 * @param hits on how many of those it was right
 */
public record CaseRecord(
    double days, long newer, boolean confirmed, int uses, int judged, int hits) {
  /** That of a case that was just imported. */
  public static final CaseRecord NEW = new CaseRecord(0, 0, false, 0, 0, 0);
}
