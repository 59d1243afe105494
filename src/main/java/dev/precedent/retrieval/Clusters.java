package dev.precedent.retrieval;

import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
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

  /** The mean of fewer rows would tell too much of one case. */
  private static final int MEMBERS = 3;

  private final int[] slots;
  private final double[] scales;
  private final List<double[]> centres = new ArrayList<>();

  /** Distance is the sum of each slot's scale times its difference. */
  private Clusters(int[] slots, double[] scales) {
    this.slots = slots;
    this.scales = scales;
  }

  /** Takes the row farthest from all seeds as the next (Gonzalez 1985), until none is far. */
  static Optional<Clusters> find(Block sample, int[] slots, double[] scales, int most) {
    Clusters found = new Clusters(slots, scales);
    double[] distances = new double[sample.size()];
    int[] homes = new int[sample.size()];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    double radius = 0;
    int farthest = 0;
    for (int seeds = 0; slots.length >= DIMENSIONS && seeds < most; seeds++) {
      int seed = farthest;
      double[] centre =
          IntStream.of(slots).mapToDouble(slot -> sample.number(seed, slot)).toArray();
      for (int row = 0; row < distances.length; row++) {
        double distance = found.distance(sample, row, centre);
        homes[row] = distance < distances[row] ? seeds : homes[row];
        distances[row] = Math.min(distances[row], distance);
      }
      for (int row = 0; row < distances.length; row++) {
        farthest = distances[row] > distances[farthest] ? row : farthest;
      }
      radius = radius > 0 ? radius : TIGHT * DoubleStream.of(distances).average().orElseThrow();
      if (distances[farthest] <= radius) {
        IntStream.rangeClosed(0, seeds).forEach(home -> found.addMean(sample, homes, home));
        return found.centres.isEmpty() ? Optional.empty() : Optional.of(found);
      }
    }
    return Optional.empty();
  }

  static Clusters read(BytesIn in) {
    Clusters read = new Clusters(in.ints(), in.doubles());
    for (int rest = in.count(); rest > 0; rest--) {
      read.centres.add(in.doubles());
    }
    return read;
  }

  void write(BytesOut out) {
    out.array(IntBuffer.wrap(slots)).array(DoubleBuffer.wrap(scales)).number(centres.size());
    centres.forEach(centre -> out.array(DoubleBuffer.wrap(centre)));
  }

  private void addMean(Block sample, int[] homes, int home) {
    int[] members = IntStream.range(0, homes.length).filter(row -> homes[row] == home).toArray();
    if (members.length >= MEMBERS) {
      centres.add(
          IntStream.of(slots)
              .mapToDouble(
                  slot ->
                      IntStream.of(members)
                          .mapToDouble(row -> sample.number(row, slot))
                          .filter(Double::isFinite)
                          .average()
                          .orElse(Double.NaN))
              .toArray());
    }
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
