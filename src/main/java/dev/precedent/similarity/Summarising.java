package dev.precedent.similarity;

import dev.precedent.model.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A measure whose scores can be bounded from a summary of some rows, which the index keeps. */
public interface Summarising<S> extends Measure {
  /** Null stands for a row that has no point. */
  S summarise(List<@Nullable Value> points);

  /** From a summary, the most that each row can score against a point; NaN if it cannot tell. */
  Function<S, IntToDoubleFunction> ceilings(Value query);

  /** Whether those are the very scores. */
  default boolean isExact() {
    return false;
  }
}
