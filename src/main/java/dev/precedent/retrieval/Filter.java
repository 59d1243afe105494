package dev.precedent.retrieval;

import dev.precedent.model.InputException;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Formula;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which cases a query may return.
 *
 * @param least the least similarity
 * @param where a condition that a case must meet, or with regions be able to meet
 * @param hidden tells, by id, the cases to pass over
 * @param formulas those parts of the condition that a best point can be made to meet
 * @param trusted tells, by how their solutions came about, the cases to keep
 */
public record Filter(
    double least,
    @Nullable Condition where,
    @Nullable Predicate<String> hidden,
    List<Formula> formulas,
    @Nullable Predicate<Provenance> trusted) {
  /** Lets every case through. */
  public static final Filter NONE = new Filter(0, null, null);

  /**
   * Tells true, false or unknown from the values of a case; from regions, whether it may be true.
   */
  @FunctionalInterface
  public interface Condition {
    Value evaluate(Function<String, Value> values);
  }

  public Filter(double least, @Nullable Condition where, @Nullable Predicate<String> hidden) {
    this(least, where, hidden, List.of(), null);
  }

  /**
   * This filter with one more formula, which the best point of a case with constraints meets too.
   */
  public Filter meeting(Formula more) {
    return new Filter(
        least,
        and(more::evaluate).where,
        hidden,
        Stream.concat(formulas.stream(), Stream.of(more)).toList(),
        trusted);
  }

  /** This filter for those cases only whose solutions came about in some way. */
  public Filter trusting(Predicate<Provenance> more) {
    return new Filter(least, where, hidden, formulas, trusted == null ? more : trusted.and(more));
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
        hidden,
        formulas,
        trusted);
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
    return (hidden == null || !hidden.test(block.id(row)))
        && (trusted == null || trusted.test(block.provenance(row)))
        && (where == null || mayHold(name -> block.value(row, block.layout.column(name))));
  }

  boolean admits(String id, Function<String, Value> values) {
    return (hidden == null || !hidden.test(id)) && mayHold(values);
  }

  private boolean mayHold(Function<String, Value> values) {
    Value result = where == null ? Value.ANY : where.evaluate(values);
    return result.isKnown() && !isFalse(result);
  }

  /** Whether the condition is false for every point of some values. */
  boolean fails(Function<String, Value> values) {
    return where != null && isFalse(where.evaluate(values));
  }

  private static boolean isFalse(Value value) {
    return value instanceof Value.Flag flag && !flag.value();
  }

  /** Lets through the cases that have some values of a solution, or leave them open. */
  public static Condition having(Values solution) {
    return row ->
        new Value.Flag(
            solution.known().entrySet().stream()
                .allMatch(
                    each ->
                        row.apply(each.getKey()).isRegion()
                            || row.apply(each.getKey()).equals(each.getValue())));
  }
}
