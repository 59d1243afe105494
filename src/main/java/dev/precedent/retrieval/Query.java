package dev.precedent.retrieval;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Values;
import dev.precedent.similarity.Similarity;

/**
 * What to retrieve.
 *
 * @param problem the problem; its virtual attributes are computed by the search
 * @param k how many cases to return at most
 * @param similarity how to compare
 * @param filter which cases may be returned
 */
public record Query(Values problem, int k, Similarity similarity, Filter filter) {
  public Query {
    k = checkCount(k);
  }

  /** Refuses a k that no query may have, and gives back any other. */
  public static int checkCount(int k) {
    if (k < 1 || k > Limits.PRECEDENTS) {
      throw new InputException("k must be from 1 to " + Limits.PRECEDENTS + ", not " + k + ".");
    }
    return k;
  }

  /** This query for another number of cases. */
  public Query top(int count) {
    return new Query(problem, count, similarity, filter);
  }

  /** A query over all cases. */
  public Query(Values problem, int k, Similarity similarity) {
    this(problem, k, similarity, Filter.NONE);
  }
}
