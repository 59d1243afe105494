package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Searches a block with few comparisons under costly metrics (after Schaaf 1996). Some rows are
 * buoys, whose distances to all others are kept. Once the query's distance D to a buoy is known, a
 * row at distance d from that buoy is at least |D - d| from the query. That holds for each
 * attribute by itself, so a query may leave some out, or bring its own weights.
 */
final class FishAndShrink {
  /** Covers the digits that a float drops. */
  private static final double NOISE = 1e-6;

  private final Comparison comparison;
  private final Filter filter;
  private final Ranking ranking;
  private final Block block;
  private final Probe[] probes;

  /** For each row and term, its score or a bound on it. */
  private final double[][] scores;

  private FishAndShrink(
      Comparison comparison, Filter filter, Ranking ranking, Block block, Probe[] probes) {
    this.comparison = comparison;
    this.filter = filter;
    this.ranking = ranking;
    this.block = block;
    this.probes = probes;
    scores = new double[block.size()][probes.length];
    for (int row = 0; row < block.size(); row++) {
      for (Probe probe : probes) {
        scores[row][probe.term] = isPutOff(probe, row) ? 1 : probe.reference(block, row);
      }
    }
  }

  static void search(
      Comparison comparison, Filter filter, Ranking ranking, Block block, Probe[] probes) {
    new FishAndShrink(comparison, filter, ranking, block, probes).run();
  }

  private void run() {
    int stride = (int) Math.ceil(Math.sqrt(block.size()));
    List<Integer> buoys =
        new ArrayList<>(
            IntStream.iterate(0, row -> row < block.size(), row -> row + stride).boxed().toList());
    BitSet done = new BitSet();
    while (!buoys.isEmpty()) {
      Integer buoy = Collections.max(buoys, Comparator.comparingDouble(this::bound));
      if (!ranking.takes(bound(buoy), block, buoy)) {
        break;
      }
      buoys.remove(buoy);
      done.set(buoy);
      fish(buoy);
      shrink(buoy, done);
    }
    double[] bounds = IntStream.range(0, block.size()).mapToDouble(this::bound).toArray();
    IntStream.range(0, block.size())
        .filter(row -> !done.get(row) && bounds[row] >= ranking.least())
        .boxed()
        .sorted(Comparator.comparingDouble(row -> -bounds[row]))
        .forEachOrdered(
            row -> {
              if (ranking.takes(bounds[row], block, row)) {
                fish(row);
              }
            });
  }

  private void fish(int row) {
    for (Probe probe : probes) {
      if (isPutOff(probe, row)) {
        scores[row][probe.term] = probe.reference(block, row);
      }
    }
    double similarity = Comparison.round(comparison.combine(scores[row]));
    if (ranking.takes(similarity, block, row) && filter.admits(block, row)) {
      ranking.add(similarity, block, row);
    }
  }

  private void shrink(int buoy, BitSet done) {
    for (Probe probe : probes) {
      if (isPutOff(probe, buoy)
          && probe.criterion.measure().isMetric()
          && probe.asked instanceof Value.Point) {
        float[] fromBuoy = block.scoresFrom(buoy, probe.column, probe.criterion.measure());
        for (int row = done.nextClearBit(0); row < block.size(); row = done.nextClearBit(row + 1)) {
          if (!Float.isNaN(fromBuoy[row])) {
            scores[row][probe.term] =
                Math.min(
                    scores[row][probe.term],
                    1 - Math.abs(scores[buoy][probe.term] - fromBuoy[row]) + NOISE);
          }
        }
      }
    }
  }

  private double bound(int row) {
    return Comparison.round(comparison.combine(scores[row]) + 1e-14);
  }

  /** A value that is unknown or a region lies at no distance, and is scored at once. */
  private boolean isPutOff(Probe probe, int row) {
    return probe.criterion.measure().isCostly()
        && block.value(row, probe.column) instanceof Value.Point;
  }
}
