package dev.precedent.similarity;

import dev.precedent.model.Value;

/**
 * For numbers: max(0, 1 - |query - case| / width). Equal values score 1 even without a width.
 *
 * @param width the width of the attribute's range
 */
public record Linear(double width) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    double distance = Math.abs(((Value.Real) query).value() - ((Value.Real) stored).value());
    return distance == 0 ? 1 : Math.max(0, 1 - distance / width);
  }
}
