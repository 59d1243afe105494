package dev.precedent.similarity.text;

import java.util.stream.IntStream;
import org.apache.lucene.internal.hppc.IntIntHashMap;

/**
 * A number for each of some terms, and 0 for all others. Threads may share it once it is filled.
 */
public final class TermCounts {
  private final IntIntHashMap counts = new IntIntHashMap();

  public void add(int term, int count) {
    counts.addTo(term, count);
  }

  public int get(int term) {
    return counts.get(term);
  }

  public IntStream terms() {
    return IntStream.of(counts.keys().toArray());
  }
}
