package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks results that are like the query but unlike each other (Smyth and McClave 2001). */
public final class Diversity {
  /** How many candidates there are for each result. */
  public static final int POOL = 10;

  /** The most results that can be picked. */
  public static final int MAX_K = 100;

  private Diversity() {}

  /**
   * Picks the best match, and then each time the one with the highest (1 - d) similarity + d mean
   * distance from those picked.
   */
  public static List<Match> pick(List<Match> pool, int k, double d, Similarity similarity) {
    List<Match> picked = new ArrayList<>();
    double[] distances = new double[pool.size()];
    BitSet taken = new BitSet();
    while (picked.size() < Math.min(k, pool.size())) {
      IntToDoubleFunction worth =
          i ->
              picked.isEmpty()
                  ? 0
                  : (1 - d) * pool.get(i).precedent().similarity()
                      + d * distances[i] / picked.size();
      int best =
          IntStream.range(0, pool.size())
              .filter(i -> !taken.get(i))
              .reduce((a, b) -> worth.applyAsDouble(b) > worth.applyAsDouble(a) ? b : a)
              .orElseThrow();
      taken.set(best);
      picked.add(pool.get(best));
      Comparison comparison = similarity.against(pool.get(best).bestPoint());
      for (int i = 0; i < distances.length && !comparison.isEmpty(); i++) {
        distances[i] += 1 - comparison.score(pool.get(i).bestPoint());
      }
    }
    return List.copyOf(picked);
  }
}
