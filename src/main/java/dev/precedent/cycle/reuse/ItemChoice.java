package dev.precedent.cycle.reuse;

import static java.util.Objects.requireNonNull;

import dev.precedent.similarity.Comparison;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Says which entries of a tally are taken. */
public final class ItemChoice {
  /** Items that are in the same precedents, and in so many, are taken together or not at all. */
  private static final int TOGETHER = 3;

  private static final double ROUNDING = 1e-9;

  private ItemChoice() {}

  /**
   * Those with some support. If that leaves less than half of a usual solution, the precedents have
   * little in common, and the most representative one fills it up.
   */
  static boolean[] bySupport(ItemTally tally, double[] supports, double threshold, boolean fills) {
    boolean[] taken = new boolean[supports.length];
    int count = 0;
    for (int i = 0; i < taken.length; i++) {
      taken[i] = supports[i] >= threshold - ROUNDING;
      count += taken[i] ? 1 : 0;
    }
    double usual = tally.entries.stream().mapToDouble(entry -> entry.support).sum();
    if (fills && usual > 0.5 && count < usual / 2 - ROUNDING) {
      ItemTally.Entry[] best =
          Stream.of(tally.plans)
              .max(
                  Comparator.comparingDouble(
                      plan ->
                          Comparison.round(
                              Stream.of(plan).mapToDouble(entry -> supports[entry.index]).sum()
                                  / (plan.length + usual))))
              .orElseThrow();
      Stream.of(best).forEach(entry -> taken[entry.index] = true);
    }
    return taken;
  }

  /**
   * Those that raise the F1 to be expected, which are those above half of it (Lipton, Elkan and
   * Naryanaswamy 2014), and that reach a threshold. The likeliest need not reach it, unless no item
   * at all is likely.
   */
  public static boolean[] byChance(double[] chances, double threshold) {
    double expected = StatUtils.sum(chances);
    double most = chances.length == 0 ? 1 : StatUtils.max(chances);
    double cut = 0;
    for (double last = -1; cut > last; ) {
      last = cut;
      double sum = 0;
      int count = 0;
      for (double chance : chances) {
        sum += chance >= cut ? chance : 0;
        count += chance >= cut ? 1 : 0;
      }
      cut = sum / Math.max(ROUNDING, count + expected);
    }
    double least = expected < 0.5 ? 0.5 : Math.min(most, Math.max(cut, threshold));
    boolean[] taken = new boolean[chances.length];
    IntStream.range(0, taken.length).forEach(i -> taken[i] = chances[i] >= least);
    return taken;
  }

  /**
   * Gives the items that belong together their mean chance. What every precedent has is at least
   * likely.
   */
  public static double[] binding(ItemTally tally, double[] chances) {
    long[] holders = new long[chances.length];
    SplittableRandom marks = new SplittableRandom(1);
    for (ItemTally.Entry[] plan : tally.plans) {
      long mark = marks.nextLong();
      for (ItemTally.Entry entry : plan) {
        holders[entry.index] ^= mark;
      }
    }
    Map<Long, DoubleSummaryStatistics> groups = new HashMap<>();
    List<ItemTally.Entry> common =
        tally.entries.stream().filter(entry -> entry.backers >= TOGETHER).toList();
    common.forEach(
        entry ->
            groups
                .computeIfAbsent(holders[entry.index], any -> new DoubleSummaryStatistics())
                .accept(chances[entry.index]));
    double[] bound = chances.clone();
    for (ItemTally.Entry entry : common) {
      double mean =
          Math.rint(1e4 * requireNonNull(groups.get(holders[entry.index])).getAverage()) / 1e4;
      bound[entry.index] = entry.backers == tally.plans.length ? Math.max(0.5, mean) : mean;
    }
    return bound;
  }
}
