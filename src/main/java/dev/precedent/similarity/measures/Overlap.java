package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Summarising;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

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
  interface ByCount extends Overlap, Summarising<ItemIndex> {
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
    default ItemIndex summarise(List<@Nullable Value> points) {
      return new ItemIndex(points);
    }

    @Override
    default Function<ItemIndex, IntToDoubleFunction> ceilings(Value query) {
      List<String> asked = ((Value.Items) query).items();
      int inQuery = asked.size();
      return index -> {
        int[] shared = index.shared(asked);
        return row -> {
          int inCase = index.size(row);
          return inCase < 0
              ? Double.NaN
              : inQuery + inCase == 0 ? 1 : of(shared[row], inQuery, inCase);
        };
      };
    }

    @Override
    default boolean isExact() {
      return true;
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
