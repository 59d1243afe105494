package dev.precedent.statistics;

/**
 * A held-out case and one of its precedents: how their numbers differ, and how their solutions do.
 */
public final class CasePair {
  /** The held-out case's family. */
  final int family;

  /** The precedent's share of the vote. */
  final double share;

  /** The held-out case's numbers, and the precedent's. */
  public final double[] own;

  public final double[] past;

  /** What the precedent's solution lacks to be right. */
  public final double gap;

  public CasePair(int family, double share, double[] own, double[] past, double gap) {
    this.family = family;

    this.share = share;
    this.own = own;
    this.past = past;
    this.gap = gap;
  }
}
