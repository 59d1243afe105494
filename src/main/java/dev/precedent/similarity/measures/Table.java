package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.Map;

/**
 * Similarities that an author listed.
 *
 * @param cells the score by the query's value, then by the case's
 * @param otherwise the measure for pairs that are not listed
 */
public record Table(Map<Value, Map<Value, Double>> cells, Measure otherwise) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    Double cell = cells.getOrDefault(query, Map.of()).get(stored);
    return cell != null ? cell : otherwise.score(query, stored);
  }
}
