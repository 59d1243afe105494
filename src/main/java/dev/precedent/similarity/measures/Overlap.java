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

  /** One that rises with how many of the query's items the case has. */
  interface ByCount extends Overlap, ItemCount {
    @Override
    default List<?> items(Value point) {
      return ((Value.Items) point).items();
    }

    @Override
    default double compare(List<String> query, List<String> stored) {
      return of(
          (double)
              query.stream().filter(item -> Collections.binarySearch(stored, item) >= 0).count(),
          query.size(),
          stored.size());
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
