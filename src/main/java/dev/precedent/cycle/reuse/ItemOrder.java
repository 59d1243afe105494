package dev.precedent.cycle.reuse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Puts the items of a plan in order. An order on which the precedents agree is kept, and where they
 * differ, the greater part of the vote decides. Where nothing does, a step follows the one that it
 * follows in a precedent.
 */
final class ItemOrder {
  /** Weights are whole numbers, so that taking one away again leaves exactly nothing. */
  private static final double UNIT = 1 << 24;

  private final List<ItemTally.Entry> entries;
  private final int size;

  /** By two items, the weight of the precedents that have the first before the second. */
  private final long[][] before;

  /** The same, where it comes just before. */
  private final long[][] next;

  private final long whole;

  private ItemOrder(ItemTally tally, List<ItemTally.Entry> entries) {
    this.entries = entries;
    size = entries.size();
    before = new long[size][size];
    next = new long[size][size];
    int[] places = new int[tally.entries.size()];
    IntStream.range(0, size).forEach(i -> places[entries.get(i).index] = i + 1);
    long total = 0;
    int[] own = new int[size];
    for (int voter = 0; voter < tally.plans.length; voter++) {
      long weight = 1 + (long) (UNIT * tally.shares[voter]);
      total += weight;
      int count = 0;
      for (ItemTally.Entry entry : tally.plans[voter]) {
        if (places[entry.index] > 0) {
          own[count++] = places[entry.index] - 1;
        }
      }
      for (int a = 0; a + 1 < count; a++) {
        next[own[a]][own[a + 1]] += weight;
        long[] row = before[own[a]];
        for (int b = a + 1; b < count; b++) {
          row[own[b]] += weight;
        }
      }
    }
    whole = total;
  }

  /**
   * Tells of each item that some precedents have before the one that it follows, and which part of
   * them does not.
   */
  static List<ItemTally.Entry> of(
      ItemTally tally, List<ItemTally.Entry> taken, BiConsumer<ItemTally.Entry, Double> contested) {
    return new ItemOrder(tally, taken).sorted(contested);
  }

  private List<ItemTally.Entry> sorted(BiConsumer<ItemTally.Entry, Double> contested) {
    // What speaks against placing an item next: all precedents, all that have both items, and most.
    long[][] against = new long[size][3];
    IntStream.range(0, size).forEach(item -> weigh(item, against, 1));
    List<ItemTally.Entry> order = new ArrayList<>();
    boolean[] placed = new boolean[size];
    long[] following = new long[size];
    int last = -1;
    while (order.size() < size) {
      int best = -1;
      for (int item = 0; item < size; item++) {
        if (!placed[item] && (best < 0 || compare(item, best, against, following) < 0)) {
          best = item;
        }
      }
      if (last >= 0 && before[best][last] > 0) {
        contested.accept(
            entries.get(best),
            (double) before[last][best] / (before[last][best] + before[best][last]));
      }
      last = best;
      placed[best] = true;
      order.add(entries.get(best));
      weigh(best, against, -1);
      following = next[best];
    }
    return order;
  }

  private int compare(int one, int other, long[][] against, long[] following) {
    int order = Arrays.compare(against[one], against[other]);
    order = order != 0 ? order : Long.compare(following[other], following[one]);
    return order != 0
        ? order
        : Double.compare(entries.get(one).place(), entries.get(other).place());
  }

  private void weigh(int first, long[][] against, int sign) {
    for (int second = 0; second < size; second++) {
      long lead = before[first][second] - before[second][first];
      if (lead > 0) {
        against[second][lead == whole ? 0 : before[second][first] == 0 ? 1 : 2] += sign * lead;
      }
    }
  }
}
