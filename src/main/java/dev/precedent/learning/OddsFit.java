package dev.precedent.learning;

import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.ConfidenceModel;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.statistics.LogisticStep;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Fits the odds of being right by logistic regression, with priors that keep few trials from
 * misleading it.
 */
final class OddsFit {
  /** Only so many attributes, those that bear most, get a term of their own. */
  private static final int LACKING = 40;

  /**
   * The precisions of the priors: on a slope, on how its two ends differ, and on an attribute's
   * term.
   */
  private static final double SLOPE = 2;

  private static final double TILT = 4;
  private static final double TERM = 10;

  /** Where the slope of the vote is expected. */
  private static final double VOTE = 0.3;

  private static final int STEPS = 30;

  /** Each has two weights, in this order; the attributes' terms follow. */
  private static final List<ConfidenceModel.Sign> ORDER = List.of(ConfidenceModel.Sign.values());

  private static final int SIGNS = ORDER.size();

  private final double[][] rows;
  private final boolean[] right;
  private final double[] counts;
  private final double[] weights;

  /** The slopes that came out negative, and are held at 0. */
  private final BitSet held = new BitSet();

  /**
   * One trial.
   *
   * @param measured its signs, as the calibration measures them
   * @param weight how much it counts, since some trials repeat a case
   */
  record Sample(
      ConfidenceSignals signs,
      Map<ConfidenceModel.Sign, Double> measured,
      boolean right,
      double weight) {}

  private OddsFit(List<Sample> samples, List<String> attributes) {
    weights = new double[2 * SIGNS + attributes.size()];
    rows = new double[samples.size()][weights.length];
    right = new boolean[rows.length];
    counts = samples.stream().mapToDouble(Sample::weight).toArray();
    for (int i = 0; i < rows.length; i++) {
      Sample sample = samples.get(i);
      right[i] = sample.right;
      for (int sign = 0; sign < SIGNS; sign++) {
        rows[i][2 * sign] =
            sample.measured.getOrDefault(ORDER.get(sign), 0.0) * sample.signs.known();
        rows[i][2 * sign + 1] =
            sample.measured.getOrDefault(ORDER.get(sign), 0.0) * (1 - sample.signs.known());
      }
      for (int a = 0; a < attributes.size(); a++) {
        rows[i][2 * SIGNS + a] = sample.signs.unknown().contains(attributes.get(a)) ? -1 : 0;
      }
    }
  }

  static ConfidenceModel fit(List<Sample> samples, AttributeInfluence bearing) {
    List<String> attributes =
        bearing.shares().entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(LACKING)
            .map(Map.Entry::getKey)
            .toList();
    OddsFit fit = new OddsFit(samples, attributes);
    do {
      fit.descend();
    } while (fit.holdNegative());
    Map<ConfidenceModel.Sign, List<Double>> slopes = new EnumMap<>(ConfidenceModel.Sign.class);
    for (ConfidenceModel.Sign sign : ConfidenceModel.Sign.values()) {
      slopes.put(
          sign,
          List.of(fit.weight(2 * ORDER.indexOf(sign)), fit.weight(2 * ORDER.indexOf(sign) + 1)));
    }
    Map<String, Double> lacking = new TreeMap<>();
    IntStream.range(0, attributes.size())
        .forEach(a -> lacking.put(attributes.get(a), 0 - fit.weight(2 * SIGNS + a)));
    lacking.values().removeIf(term -> term == 0);
    return new ConfidenceModel(slopes, lacking);
  }

  private double weight(int place) {
    return Math.rint(weights[place] * 1e3) / 1e3 + 0.0;
  }

  /**
   * A better sign must not lower the odds, and a missing finding must not raise them: outside the
   * trials, as for an exact twin or a correction, such a slope would mislead.
   */
  private boolean holdNegative() {
    int before = held.cardinality();
    for (int place = 2; place < weights.length; place++) {
      if (weights[place] < 0 && place / 2 != ORDER.indexOf(ConfidenceModel.Sign.COMMONNESS)) {
        held.set(place);
        weights[place] = 0;
      }
    }
    return held.cardinality() > before;
  }

  /** Newton's method, in steps that are cut short while they are long. */
  private void descend() {
    for (int step = 0; step < STEPS; step++) {
      LogisticStep newton = new LogisticStep(weights);
      addPriors(newton.gradient, newton.curvature);
      for (int i = 0; i < rows.length; i++) {
        newton.add(rows[i], right[i], counts[i]);
      }
      if (newton.take(held, 1) < 1e-4) {
        return;
      }
    }
  }

  private void addPriors(double[] gradient, double[][] curvature) {
    for (int place = 0; place < weights.length; place++) {
      boolean slope = place < 2 * SIGNS;
      double precision = !slope ? TERM : place < 2 ? 0.05 : SLOPE;
      gradient[place] =
          precision
              * (weights[place]
                  - (place / 2 == ORDER.indexOf(ConfidenceModel.Sign.VOTE) ? VOTE : 0));
      curvature[place][place] = precision;
      if (slope && place >= 2) {
        gradient[place] += TILT * (weights[place] - weights[place ^ 1]);
        curvature[place][place] += TILT;
        curvature[place][place ^ 1] = -TILT;
      }
    }
  }
}
