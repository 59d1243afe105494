package dev.precedent;

import dev.precedent.model.InputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one retrieval differs from the usual. Start from {@link #DEFAULT}.
 *
 * @param k how many cases to return at most; null for the domain's own k
 * @param where a condition on a case's problem and solution, in the language of formulas; or empty
 * @param least the least similarity to return
 * @param weights other weights, by the name of an attribute or a group
 * @param perspective the only groups to compare; empty for everything
 * @param diversity from 0 for the most similar cases, to 1 for those least like each other
 * @param scan whether to score every case, rather than use the index; the result is the same
 * @param approximate whether to look only among the nearest vectors or concepts, and so perhaps
 *     miss a case
 */
public record Search(
    @Nullable Integer k,
    String where,
    double least,
    Map<String, Double> weights,
    List<String> perspective,
    double diversity,
    boolean scan,
    boolean approximate) {
  /** The domain's own way. */
  public static final Search DEFAULT =
      new Search(null, "", 0, Map.of(), List.of(), 0, false, false);

  public Search {
    if (!(diversity >= 0 && diversity <= 1)) {
      throw new InputException("the diversity must be from 0 to 1, not " + diversity + ".");
    }
    weights = Map.copyOf(weights);
    perspective = List.copyOf(perspective);
  }

  public Search top(int count) {
    return new Search(count, where, least, weights, perspective, diversity, scan, approximate);
  }

  public Search where(String condition) {
    return new Search(k, condition, least, weights, perspective, diversity, scan, approximate);
  }

  public Search atLeast(double similarity) {
    return new Search(k, where, similarity, weights, perspective, diversity, scan, approximate);
  }

  public Search weighing(Map<String, Double> newWeights) {
    return new Search(k, where, least, newWeights, perspective, diversity, scan, approximate);
  }

  public Search from(String... groups) {
    return new Search(k, where, least, weights, List.of(groups), diversity, scan, approximate);
  }

  public Search diverse(double amount) {
    return new Search(k, where, least, weights, perspective, amount, scan, approximate);
  }

  public Search scanning() {
    return new Search(k, where, least, weights, perspective, diversity, true, approximate);
  }

  public Search approximately() {
    return new Search(k, where, least, weights, perspective, diversity, scan, true);
  }
}
