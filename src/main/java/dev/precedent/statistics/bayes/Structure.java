package dev.precedent.statistics.bayes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.special.Gamma;

/** Searches for the edges with the best BDeu score, by tabu search from a few disturbed starts. */
final class Structure {
  private static final int MOST_PARENTS = 4;
  private static final int MOST_ROWS = 2_000;
  private static final double PRIOR = 2;
  private static final int TABU = 30;

  /** The log of the prior odds of a likely edge. */
  private static final double FAVOUR = 3;

  private final int[][] columns;
  private final int[] sizes;
  private final BitSet[] required;
  private final BitSet[] forbidden;
  private final List<Map<BitSet, Double>> scores;
  private final SplittableRandom random;
  private BitSet[] parents;
  private BitSet[] likely = {};

  /**
   * For each child and each other variable, the gain of adding that as its parent, or of removing
   * it.
   */
  private final double[][] gains;

  /** Each column has a state in every row. The three sets are of each variable's parents. */
  Structure(
      int[][] columns,
      int[] sizes,
      BitSet[] start,
      BitSet[] required,
      BitSet[] forbidden,
      SplittableRandom random) {
    this.columns = columns;
    this.sizes = sizes;
    this.required = required;
    this.forbidden = forbidden;
    this.random = random;
    scores = Stream.<Map<BitSet, Double>>generate(HashMap::new).limit(sizes.length).toList();
    parents = copy(start);
    gains = new double[sizes.length][sizes.length];
  }

  /** This search, with some parents of each variable likelier from the start. */
  Structure favouring(BitSet[] some) {
    likely = some;
    return this;
  }

  BitSet[] search(int restarts) {
    BitSet[] best = climb();
    for (int restart = 0; restart < restarts; restart++) {
      parents = copy(best);
      disturb();
      BitSet[] found = climb();
      best = total(found) > total(best) ? found : best;
    }
    parents = best;
    return best;
  }

  /** Drops the edge that is worth least, unless all are required. */
  boolean thin() {
    IntStream.range(0, sizes.length).forEach(this::rate);
    int[] weakest = {-1, -1};
    for (int child = 0; child < sizes.length; child++) {
      for (int parent : parents[child].stream().toArray()) {
        if (!required[child].get(parent)
            && (weakest[0] < 0 || gains[child][parent] > gains[weakest[0]][weakest[1]])) {
          weakest = new int[] {child, parent};
        }
      }
    }
    if (weakest[0] >= 0) {
      parents[weakest[0]].clear(weakest[1]);
    }
    return weakest[0] >= 0;
  }

  /** How often each state goes with each combination of some parents' states. */
  static int[] counts(int[][] columns, int[] sizes, int child, int[] parents) {
    int[] cells = new int[columns[child].length];
    int count = 1;
    for (int at : ArrayUtils.add(parents, child)) {
      int size = sizes[at];
      int[] column = columns[at];
      for (int row = 0; row < cells.length; row++) {
        cells[row] = cells[row] * size + column[row];
      }
      count *= size;
    }
    int[] counts = new int[count];
    for (int cell : cells) {
      counts[cell]++;
    }
    return counts;
  }

  private BitSet[] climb() {
    IntStream.range(0, sizes.length).forEach(this::rate);
    BitSet[] best = copy(parents);
    double lead = 0;
    int[][] barredUntil = new int[sizes.length][sizes.length];
    for (int step = 1, idle = 0; idle < TABU; step++, idle++) {
      BitSet[] above = ancestors();
      double gain = Double.NEGATIVE_INFINITY;
      int[] move = {};
      for (int child = 0; child < sizes.length; child++) {
        for (int parent = 0; parent < sizes.length; parent++) {
          boolean linked = parents[child].get(parent);
          double plain = gains[child][parent];
          if (barredUntil[child][parent] < step) {
            if (plain > gain && (linked || !above[parent].get(child))) {
              gain = plain;
              move = new int[] {child, parent, 0};
            }
            if (linked && plain + gains[parent][child] > gain && isOnlyPath(parent, child, above)) {
              gain = plain + gains[parent][child];
              move = new int[] {child, parent, 1};
            }
          }
        }
      }
      if (move.length == 0) {
        break;
      }
      barredUntil[move[0]][move[1]] = step + TABU / 3;
      barredUntil[move[1]][move[0]] = step + TABU / 3;
      for (int turn = 0; turn <= move[2]; turn++) {
        parents[move[turn]].flip(move[1 - turn]);
        rate(move[turn]);
      }
      lead += gain;
      if (lead > 1e-6) {
        best = copy(parents);
        lead = 0;
        idle = -1;
      }
    }
    return best;
  }

  /** Frees a few variables of their edges, and turns a few others round. */
  private void disturb() {
    for (int turn = 0; turn < 3 + sizes.length / 4; turn++) {
      int child = random.nextInt(sizes.length);
      for (int parent : parents[child].stream().toArray()) {
        if (!required[child].get(parent)) {
          parents[child].clear(parent);
          rate(parent);
          parents[parent].set(
              child,
              gains[parent][child] > Double.NEGATIVE_INFINITY
                  && !ancestors()[child].get(parent)
                  && random.nextBoolean());
        }
      }
    }
  }

  private boolean isOnlyPath(int parent, int child, BitSet[] above) {
    return parents[child].stream().noneMatch(other -> above[other].get(parent));
  }

  private BitSet[] ancestors() {
    BitSet[] above = copy(parents);
    for (int through = 0; through < above.length; through++) {
      for (BitSet each : above) {
        if (each.get(through)) {
          each.or(above[through]);
        }
      }
    }
    return above;
  }

  private void rate(int child) {
    double now = score(child, parents[child]);
    for (int other = 0; other < sizes.length; other++) {
      BitSet changed = (BitSet) parents[child].clone();
      changed.flip(other);
      boolean allowed =
          changed.get(other)
              ? other != child
                  && !forbidden[child].get(other)
                  && changed.cardinality() <= MOST_PARENTS
                  && rows(changed) <= MOST_ROWS
              : !required[child].get(other);
      gains[child][other] = allowed ? score(child, changed) - now : Double.NEGATIVE_INFINITY;
    }
  }

  private double rows(BitSet family) {
    return family.stream().mapToDouble(at -> sizes[at]).reduce(1, (a, b) -> a * b);
  }

  private double total(BitSet[] all) {
    return IntStream.range(0, all.length).mapToDouble(child -> score(child, all[child])).sum();
  }

  private double score(int child, BitSet family) {
    return scores
        .get(child)
        .computeIfAbsent(
            (BitSet) family.clone(),
            any -> {
              int[] counts = counts(columns, sizes, child, family.stream().toArray());
              double cell = PRIOR / counts.length;
              double ofCell = Gamma.logGamma(cell);
              double ofRow = Gamma.logGamma(cell * sizes[child]);
              double score =
                  likely.length == 0
                      ? 0
                      : FAVOUR * family.stream().filter(likely[child]::get).count();
              for (int from = 0; from < counts.length; from += sizes[child]) {
                int seen = 0;
                for (int i = from; i < from + sizes[child]; i++) {
                  seen += counts[i];
                  score += counts[i] == 0 ? 0 : Gamma.logGamma(cell + counts[i]) - ofCell;
                }
                score += seen == 0 ? 0 : ofRow - Gamma.logGamma(cell * sizes[child] + seen);
              }
              return score;
            });
  }

  private static BitSet[] copy(BitSet[] sets) {
    return Stream.of(sets).map(set -> (BitSet) set.clone()).toArray(BitSet[]::new);
  }
}
