package dev.precedent.similarity;

import dev.precedent.model.Value;
import java.util.function.ToDoubleFunction;

/**
 * A measure whose scores can be bounded from a small summary of each point, which the index keeps.
 */
public interface Summarising<S> extends Measure {
  /** Measures that name the same class share their summaries. */
  Class<S> summary();

  S summarise(Value point);

  /** The most that a point with some summary can score against this one. */
  ToDoubleFunction<S> ceilings(Value query);
}
