package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Summarising;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** For sets and lists: how much of them is shared. */
public interface Overlap extends Measure {
  /** Scores two values that differ. The items of a set are sorted. */
  double compare(List<String> query, List<String> stored);

  @Override
  default double score(Value query, Value stored) {
    return query.equals(stored)
        ? 1
        : compare(((Value.Items) query).items(), ((Value.Items) stored).items());
  }

  /** One that rises with how many of the query's items the case has. */
  interface ByCount extends Overlap, Summarising<Signature> {
    double of(double shared, int inQuery, int inCase);

    @Override
    default double compare(List<String> query, List<String> stored) {
      return of(
          (double)
              query.stream().filter(item -> Collections.binarySearch(stored, item) >= 0).count(),
          query.size(),
          stored.size());
    }

    @Override
    default Class<Signature> summary() {
      return Signature.class;
    }

    @Override
    default Signature summarise(Value point) {
      return Signature.of(((Value.Items) point).items());
    }

    @Override
    default ToDoubleFunction<Signature> ceilings(Value query) {
      Signature asked = summarise(query);
      return stored ->
          asked.size == 0 ? 1 : of(asked.sharesAtMost(stored), asked.size, stored.size);
    }
  }

  /** A set's size, and one of 128 bits for each of its items. */
  record Signature(int size, long low, long high) {
    static Signature of(List<String> items) {
      long[] bits = new long[2];
      for (String item : items) {
        int bit = (item.hashCode() * 0x9E3779B9) >>> 25;
        bits[bit / Long.SIZE] |= 1L << bit;
      }
      return new Signature(items.size(), bits[0], bits[1]);
    }

    /** Each bit that the other lacks stands for an item that it lacks. */
    int sharesAtMost(Signature other) {
      return Math.min(size - lackedBy(other), other.size - other.lackedBy(this));
    }

    private int lackedBy(Signature other) {
      return Long.bitCount(low & ~other.low) + Long.bitCount(high & ~other.high);
    }
  }

  /** What they share, over what either has. */
  record Jaccard() implements ByCount {
    @Override
    public double of(double shared, int inQuery, int inCase) {
      return shared / (inQuery + inCase - shared);
    }

    @Override
    public boolean isMetric() {
      return true;
    }
  }

  /** The part of the query's items that the case has. */
  record Containment() implements ByCount {
    @Override
    public double of(double shared, int inQuery, int inCase) {
      return inQuery == 0 ? 1 : shared / inQuery;
    }
  }

  /** The longest run of items that two lists have in the same order, over their mean length. */
  record Subsequence() implements Overlap {
    @Override
    public double compare(List<String> query, List<String> stored) {
      return CommonItems.of(query, stored, true).f1();
    }
  }
}
