package dev.precedent.monitoring;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Weighs each outcome by the inverse of the chance that an answer of its kind gets one. */
final class OutcomeWeights {
  /** With so many spot checks judged, they alone speak for the answers that skip review. */
  private static final int SPOT_CHECKS = 30;

  /** Unless this part of those answers has an outcome, which leaves little room for a bias. */
  private static final double MOST = 0.8;

  private OutcomeWeights() {}

  /** The decisions that have an outcome, each standing for those of its kind that have none. */
  static List<Sampled> of(List<Sampled> decisions) {
    List<Sampled> unreviewed =
        Sampled.where(decisions, seen -> seen.course() == Observation.Course.UNREVIEWED);
    boolean checked =
        judged(Sampled.where(decisions, seen -> seen.course() == Observation.Course.SPOT_CHECKED))
                    .size()
                >= SPOT_CHECKS
            && Sampled.sum(judged(unreviewed)) < MOST * Sampled.sum(unreviewed);
    Map<Observation.Course, List<Sampled>> kinds = new EnumMap<>(Observation.Course.class);
    for (Sampled each : decisions) {
      Observation.Course course = each.seen().course();
      kinds
          .computeIfAbsent(
              course == Observation.Course.SPOT_CHECKED ? Observation.Course.UNREVIEWED : course,
              any -> new ArrayList<>())
          .add(each);
    }
    List<Sampled> weighed = new ArrayList<>();
    for (List<Sampled> kind : kinds.values()) {
      // People report a mistake more readily than a success, and a random draw has no such bias.
      List<Sampled> speaking =
          Sampled.where(
              judged(kind), seen -> !checked || seen.course() != Observation.Course.UNREVIEWED);
      double times = Sampled.sum(kind) / Sampled.sum(speaking);
      speaking.forEach(each -> weighed.add(new Sampled(each.seen(), each.weight() * times)));
    }
    return weighed;
  }

  static List<Sampled> judged(List<Sampled> decisions) {
    return Sampled.where(decisions, seen -> seen.result() != null);
  }
}
