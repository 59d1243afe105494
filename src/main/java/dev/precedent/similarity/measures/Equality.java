package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;

/**
 * For categories and booleans: 1 if equal, else 0.
 *
 * @param anyCase whether letter case is ignored, for values that no list has given one spelling
 */
public record Equality(boolean anyCase) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    return query.equals(stored) || (anyCase && query.toString().equalsIgnoreCase(stored.toString()))
        ? 1
        : 0;
  }
}
