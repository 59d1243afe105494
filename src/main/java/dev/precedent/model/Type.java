package dev.precedent.model;

import org.jspecify.annotations.Nullable;

/** The values that an attribute can take. */
public sealed interface Type {
  /** The word for this type in {@code domain.yaml}. */
  String keyword();

  /**
   * Gives a point as this type spells it.
   *
   * @throws InputException if the type has no such point
   */
  Value point(Value value);

  /** Gives any value as this type spells it, or refuses it as {@link #point} does. */
  default Value fit(Value value) {
    if (!value.isKnown()
        || value instanceof Value.Any
        || (value instanceof Value.Interval && this instanceof Numeric)) {
      return value;
    }
    return value instanceof Value.OneOf set
        ? Value.oneOf(set.points().stream().map(this::point).toList())
        : point(value);
  }

  /** The declared span of a number. Values outside it are allowed. */
  record Range(double low, double high) {
    public double width() {
      return high - low;
    }
  }

  /** A number; only one that retrieval compares needs a range. */
  record Numeric(@Nullable Range range) implements Type {
    @Override
    public String keyword() {
      return "number";
    }

    @Override
    public Value point(Value value) {
      if (value instanceof Value.Real) {
        return value;
      }
      throw new InputException(Spelling.quote(value.toString()) + " is not a number.");
    }
  }

  /** One of some unordered values; an open category also takes values that are not listed. */
  record Category(Symbols symbols, boolean open) implements Type {
    @Override
    public String keyword() {
      return "category";
    }

    @Override
    public Value point(Value value) {
      return open
          ? symbols.find(value.toString()).orElseGet(() -> new Value.Symbol(value.toString()))
          : symbols.require(value.toString());
    }
  }

  /** One of some values in order. */
  record Ordinal(Symbols symbols) implements Type {
    @Override
    public String keyword() {
      return "ordinal";
    }

    @Override
    public Value point(Value value) {
      return symbols.require(value.toString());
    }
  }

  /** True or false. */
  record Bool() implements Type {
    @Override
    public String keyword() {
      return "boolean";
    }

    @Override
    public Value point(Value value) {
      return new Value.Flag(
          Spelling.truth(value.toString())
              .orElseThrow(
                  () ->
                      new InputException(
                          Spelling.quote(value.toString()) + " is neither yes nor no.")));
    }
  }
}
