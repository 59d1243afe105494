package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.Collections;
import java.util.List;

/** For sets: how much of them is shared. */
public interface Overlap extends Measure {
  /** Scores two sorted lists of distinct items. */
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
}
