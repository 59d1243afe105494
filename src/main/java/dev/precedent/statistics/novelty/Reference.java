package dev.precedent.statistics.novelty;

import dev.precedent.model.Numbers;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How held-out cases scored, which turns a score into the part of them that scored less.
 *
 * @param scores in order; with many cases, evenly spaced ones
 */
record Reference(List<Double> scores) {
  private static final int KEPT = 1_000;

  static Reference of(double[] all) {
    double[] sorted = DoubleStream.of(all).sorted().toArray();
    int kept = Math.min(KEPT, sorted.length);
    return new Reference(
        IntStream.rangeClosed(1, kept)
            .mapToObj(
                i -> Numbers.significant(sorted[(int) ((long) i * sorted.length / kept) - 1], 6))
            .toList());
  }

  /**
   * 0 at the median, and 1 at the 90th percentile; or at the greatest, if most scores are equal.
   */
  double standardise(double score) {
    double spread = at(0.9) > at(0.5) ? at(0.9) - at(0.5) : at(1) - at(0.5);
    return (score - at(0.5)) / (spread > 0 ? spread : 1);
  }

  /**
   * One minus a conformal p-value. Beyond the greatest score, what is left falls as the excesses of
   * the top tenth did, so that a farther problem is still more novel.
   */
  double novelty(double score) {
    long below =
        scores.stream().filter(each -> each < score - 1e-5 * Math.abs(each) - 1e-9).count();
    double excess =
        scores.stream()
            .mapToDouble(each -> each - at(0.9))
            .filter(each -> each > 0)
            .average()
            .orElse(1);
    double beyond = Math.max(0, score - at(1)) / excess;
    return 1
        - (scores.size() + 1.0 - below) / (scores.size() + 1) / (1 + beyond + beyond * beyond / 2);
  }

  double at(double fraction) {
    return scores.get((int) Math.round(fraction * (scores.size() - 1)));
  }
}
