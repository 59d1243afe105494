package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.Collections;
import java.util.List;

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

  private static double shared(List<String> query, List<String> stored) {
    return query.stream().filter(item -> Collections.binarySearch(stored, item) >= 0).count();
  }

  /** What they share, over what either has. */
  record Jaccard() implements Overlap {
    @Override
    public double compare(List<String> query, List<String> stored) {
      double shared = shared(query, stored);
      return shared / (query.size() + stored.size() - shared);
    }

    @Override
    public boolean isMetric() {
      return true;
    }
  }

  /** The part of the query's items that the case has. */
  record Containment() implements Overlap {
    @Override
    public double compare(List<String> query, List<String> stored) {
      return query.isEmpty() ? 1 : shared(query, stored) / query.size();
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
