package dev.precedent.similarity;

import dev.precedent.model.Symbols;
import dev.precedent.model.Value;

/**
 * For ordinals: 1 - |i - j| / (n - 1), where i and j are places among n values.
 *
 * @param order the values, in order
 */
public record Rank(Symbols order) implements Measure {
  @Override
  public double score(Value query, Value stored) {
    int steps = Math.abs(order.indexOf(query.toString()) - order.indexOf(stored.toString()));
    return steps == 0 ? 1 : 1 - steps / (order.names().size() - 1.0);
  }
}
