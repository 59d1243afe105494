package dev.precedent.retrieval;

import java.util.List;

/**
 * Bounds the loss of every row of a leaf at once. Reading the sketches is most of a search's time,
 * so it adds the most telling columns first, and stops when few enough rows are left.
 */
final class Sieve {
  /** Covers the rounding errors in the sum of a leaf's losses. */
  private static final double SLACK = 1e-8;

  /** Reading a column of this many rows costs about as much as scoring one row. */
  private static final int ROWS_PER_SCORE = 1000;

  /** The same for the ceilings of a costly term. */
  private static final int ROWS_PER_COSTLY_SCORE = 64;

  /** With fewer columns, a step is worth enough of the lanes' units. */
  private static final int COARSE_COLUMNS = 32;

  final SketchSums lanes = new SketchSums();
  private final BoundedProbe[] probes;

  /** Those that have no sketch, but a ceiling for each row. */
  private final Probe[] byRow;

  private final FilterRanges ranges;

  /**
   * Many columns are added in batches whose units are finer by so many bits, or else each step
   * would round to nothing.
   */
  private final int fine;

  private final SketchSums batch = new SketchSums();
  private double room = SketchSums.MAX;

  /** The greatest sum of a row that is not barred. */
  private int greatest;

  /** For the current leaf: the loss that all rows have, and the lanes' units in a loss of 1. */
  private double baseLoss;

  private double scale;

  /** How far the typical loss had to pass the allowed one, lately, for few rows to be left. */
  private double margin = 1.5;

  Sieve(BoundedProbe[] probes, List<Probe> others, FilterRanges ranges) {
    this.ranges = ranges;
    fine = Integer.SIZE - Integer.numberOfLeadingZeros(probes.length / COARSE_COLUMNS * 3);

    this.probes = probes.clone();
    byRow = others.stream().filter(each -> each.sieves() && each.factor > 0).toArray(Probe[]::new);
  }

  /** Fills the lanes, given each term's best score in the leaf and the similarity to reach. */
  void fill(Leaf leaf, double[] bounds, double least) {
    double most = 0;
    baseLoss = 0;
    for (int i = 0; i < probes.length; i++) {
      BoundedProbe probe = probes[i];
      probe.prepare(leaf.bounds());
      most += probe.most;
      baseLoss += probe.factor * (1 - bounds[probe.term]);
      int place = i; // an insertion sort, since the order changes little from leaf to leaf
      for (; place > 0 && probes[place - 1].typical < probe.typical; place--) {
        probes[place] = probes[place - 1];
      }
      probes[place] = probe;
    }
    for (Probe probe : byRow) {
      most += probe.factor;
    }
    greatest = (ranges.isEmpty() ? SketchSums.MAX : SketchSums.BARRED) - 1;
    scale = greatest / Math.max(most, SLACK);
    lanes.clear(leaf.size());
    ranges.bar(leaf, lanes);
    batch.clear(fine == 0 ? 0 : leaf.size());

    double typical = 0;
    for (int i = 0; i < probes.length && probes[i].most > 0; i++) {
      BoundedProbe probe = probes[i];
      double units = probe.most * scale * (1 << fine);
      if (fine == 0 || units > SketchSums.MAX / 2.0) {
        baseLoss -= probe.add(leaf, bounds[probe.term], scale, lanes);
      } else {
        if (units >= room) {
          takeInBatch();
        }
        room -= units;
        baseLoss -= probe.add(leaf, bounds[probe.term], scale * (1 << fine), batch);
      }
      typical += probe.typical;
      double allowed = allowed(least);
      if (typical * scale > margin * allowed && i + 1 < probes.length) {
        takeInBatch();
        if (allowed < 0 || lanes.atMost(leaf.size() / ROWS_PER_SCORE + 1, (int) allowed)) {
          margin *= 0.98;
          return;
        }
        margin *= 1.06;
      }
    }
    takeInBatch();
    for (Probe probe : byRow) {
      int allowed = (int) allowed(least);
      if (allowed < 0 || lanes.atMost(leaf.size() / ROWS_PER_COSTLY_SCORE, allowed)) {
        return;
      }
      probe.boundAll(leaf.block);
      addCeilings(probe, leaf.block, allowed);
    }
  }

  private void takeInBatch() {
    if (room < SketchSums.MAX) {
      lanes.takeIn(batch, fine);
      room = SketchSums.MAX;
    }
  }

  private void addCeilings(Probe probe, Block block, int allowed) {
    double units = probe.factor * scale;
    for (int row = 0; row < block.size(); row++) {
      if (lanes.sum(row) <= allowed) {
        lanes.add(row, (int) (units * (1 - probe.ceiling(block, row))));
      }
    }
  }

  /** The greatest sum with which a row can reach a similarity. */
  double allowed(double least) {
    return Math.min(greatest, uncapped(least));
  }

  /** The same, even if no row can have so much. */
  double uncapped(double least) {
    return (1 - least - baseLoss + SLACK) * scale;
  }

  /** A loss in the lanes' units. */
  double units(double loss) {
    return loss * scale;
  }
}
