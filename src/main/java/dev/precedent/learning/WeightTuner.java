package dev.precedent.learning;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Moves weights so that the right cases win their contests. It steps over random batches, since
 * single contests make the weights swing, and a prior pulls each weight back to where it began.
 */
final class WeightTuner {
  private static final int BATCH = 24;
  private static final int STEPS = 160;
  private static final double RATE = 0.12;

  final double[] weights;
  final double loss;

  /** The weights times the sharpness under which the loss is least. */
  final double[] scaled;

  /**
   * Tunes the weights that are free, by Adam on their logarithms.
   *
   * @param prior how many contests it takes to move a weight far
   */
  WeightTuner(
      List<RankingExample> contests, double[] start, boolean[] free, double prior, long seed) {
    int count = start.length;
    // The last parameter scales all weights, and so says how sharply the nearest case wins.
    double[] logs = new double[count + 1];
    double spread =
        contests.stream()
            .mapToDouble(each -> Math.sqrt(StatUtils.populationVariance(each.totals(start))))
            .average()
            .orElse(0);
    logs[count] = StrictMath.log(1.5 / Math.max(spread, 1e-9));
    double[] momentum = new double[logs.length];
    double[] power = new double[logs.length];
    SplittableRandom random = new SplittableRandom(seed);
    for (int step = 1; step <= STEPS; step++) {
      double[] current = scaled(start, logs, logs[count]);
      double[] gradient = new double[logs.length];
      for (int i = 0; i < BATCH; i++) {
        contests.get(random.nextInt(contests.size())).loss(current, gradient);
      }
      for (int term = 0; term < count; term++) {
        gradient[term] *= current[term] / BATCH;
        gradient[count] += gradient[term];
        gradient[term] = free[term] ? gradient[term] + prior / contests.size() * logs[term] : 0;
      }
      for (int term = 0; term < logs.length; term++) {
        momentum[term] = 0.9 * momentum[term] + 0.1 * gradient[term];
        power[term] += (gradient[term] * gradient[term] - power[term]) / Math.min(step, 50);
        logs[term] -=
            RATE * (1 - (double) step / STEPS) * momentum[term] / (Math.sqrt(power[term]) + 1e-9);
      }
    }
    weights = scaled(start, logs, 0);
    scaled = scaled(start, logs, logs[count]);
    loss =
        contests.stream()
            .mapToDouble(each -> each.loss(scaled, new double[count]))
            .average()
            .orElseThrow();
  }

  private static double[] scaled(double[] start, double[] logs, double scale) {
    double[] scaled = new double[start.length];
    Arrays.setAll(scaled, term -> start[term] * StrictMath.exp(logs[term] + scale));
    return scaled;
  }
}
