package dev.precedent.retrieval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Finds tight clusters in a sample, so that a split can pass between them. A plain cut would shave
 * off their tails, and a few such strays widen the bounds of a whole leaf.
 */
final class Clusters {
  /** Rows this close to a centre, as a part of the usual distance, belong to it. */
  private static final double TIGHT = 0.45;

  /** With fewer numbers than this any cloud looks like clusters, and plain cuts do better. */
  private static final int DIMENSIONS = 5;

  private final int[] slots;
  private final double[] scales;
  private final List<double[]> centres = new ArrayList<>();

  /** Distance is the sum of each slot's scale times its difference. */
  private Clusters(int[] slots, double[] scales) {
    this.slots = slots;
    this.scales = scales;
  }

  /** Takes the row farthest from all centres as the next (Gonzalez 1985), until none is far. */
  static Optional<Clusters> find(
      Block block, int[] sample, int[] slots, double[] scales, int most) {
    Clusters found = new Clusters(slots, scales);
    double[] distances = new double[sample.length];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    double radius = 0;
    int farthest = 0;
    while (slots.length >= DIMENSIONS && found.centres.size() < most) {
      int row = sample[farthest];
      double[] centre = IntStream.of(slots).mapToDouble(slot -> block.number(row, slot)).toArray();
      found.centres.add(centre);
      for (int i = 0; i < sample.length; i++) {
        distances[i] = Math.min(distances[i], found.distance(block, sample[i], centre));
      }
      for (int i = 0; i < sample.length; i++) {
        farthest = distances[i] > distances[farthest] ? i : farthest;
      }
      radius = radius > 0 ? radius : TIGHT * DoubleStream.of(distances).average().orElseThrow();
      if (distances[farthest] <= radius) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  /** One number of the centre that is nearest to a row. */
  double nearest(Block block, int row, int slot) {
    double[] best = centres.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (double[] centre : centres) {
      double distance = distance(block, row, centre);
      if (distance < least) {
        least = distance;
        best = centre;
      }
    }
    int place = 0;
    while (slots[place] != slot) {
      place++;
    }
    return best[place];
  }

  private double distance(Block block, int row, double[] centre) {
    double sum = 0;
    for (int i = 0; i < slots.length; i++) {
      double difference = Math.abs(block.number(row, slots[i]) - centre[i]);
      sum += Double.isNaN(difference) ? 0 : scales[i] * difference;
    }
    return sum;
  }
}
