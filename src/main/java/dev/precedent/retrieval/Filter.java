package dev.precedent.retrieval;

import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which cases a query may return.
 *
 * @param least the least similarity
 * @param where a condition that a case must meet, or with regions be able to meet
 * @param hidden tells, by id, the cases to pass over
 */
public record Filter(double least, @Nullable Condition where, @Nullable Predicate<String> hidden) {
  /** Lets every case through. */
  public static final Filter NONE = new Filter(0, null, null);

  /**
   * Tells true, false or unknown from the values of a case; from regions, whether it may be true.
   */
  @FunctionalInterface
  public interface Condition {
    Value evaluate(Function<String, Value> values);
  }

  /** This filter with one more condition. */
  public Filter and(Condition more) {
    Condition first = where;
    return new Filter(
        least,
        first == null
            ? more
            : values -> {
              Value one = first.evaluate(values);
              Value other = isFalse(one) ? one : more.evaluate(values);
              return one.isKnown() || isFalse(other) ? other : one;
            },
        hidden);
  }

  public Filter {
    if (!(least >= 0 && least <= 1)) {
      throw new InputException("the least similarity must be from 0 to 1, not " + least + ".");
    }
  }

  /**
   * Whether a row passes, its similarity aside. A condition that is unknown for it does not hold.
   */
  boolean admits(Block block, int row) {
    if (hidden != null && hidden.test(block.id(row))) {
      return false;
    }
    Value result =
        where == null
            ? Value.ANY
            : where.evaluate(name -> block.value(row, block.layout.column(name)));
    return result.isKnown() && !isFalse(result);
  }

  /** Whether the condition is false for every row within some bounds. */
  boolean excludes(Bounds bounds, Layout layout) {
    return where != null && isFalse(where.evaluate(name -> bounds.region(layout.column(name))));
  }

  private static boolean isFalse(Value value) {
    return value instanceof Value.Flag flag && !flag.value();
  }
}
