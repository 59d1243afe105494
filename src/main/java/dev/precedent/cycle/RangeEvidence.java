package dev.precedent.cycle;

import dev.precedent.model.Interval;
import java.util.List;
import java.util.Map;

/**
 * What the other points of a problem's ranges and choices showed. An answer is no surer than that.
 *
 * @param doubts why a person should look
 * @param confidence the most that the answer's confidence may be
 * @param support the same for its share of the vote
 * @param calibrated whether the confidence was calibrated everywhere
 * @param intervals by number, one that holds those of all points
 */
public record RangeEvidence(
    List<String> doubts,
    double confidence,
    double support,
    boolean calibrated,
    Map<String, Interval> intervals) {
  /** For a problem that is one point. */
  static final RangeEvidence NOWHERE = new RangeEvidence(List.of(), 1, 1, true, Map.of());
}
