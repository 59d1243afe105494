package dev.precedent.retrieval;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.ValueCodec;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.List;

/**
 * Where one attribute's values are kept in a block.
 *
 * @param attribute the attribute
 * @param index its place among all columns
 * @param kind how its points are kept
 * @param slot its place in a row's numbers or codes
 * @param logFrom that of the measure which its sketches are made for
 * @param codec how its objects are written
 */
record Column(
    Attribute attribute, int index, Kind kind, int slot, double logFrom, ValueCodec codec) {
  private static final List<Value> TRUTHS = List.of(new Value.Flag(false), new Value.Flag(true));

  enum Kind {
    /** As a position on a line. */
    NUMBER,
    /** As a place in a list. */
    CODE,
    /** As the value itself, which also has a hash for the bounds. */
    HASHED,
    /** As the value itself, with no bounds. */
    OBJECT;

    static Kind of(Type type) {
      if (type instanceof Type.Category category) {
        return category.open() ? HASHED : CODE;
      }
      return type instanceof Type.Ordered ? NUMBER : type instanceof Type.Bool ? CODE : OBJECT;
    }
  }

  /** A position on the scale of its sketches. */
  double scaled(double position) {
    return OrderedMeasure.scaled(position, logFrom);
  }

  Type.Ordered line() {
    return (Type.Ordered) attribute.type();
  }

  /** The points of a column of codes. */
  List<Value> points() {
    return attribute.type() instanceof Type.Category category
        ? category.symbols().values()
        : TRUTHS;
  }

  /** A point's code, or its hash in any letter case; never negative. */
  int code(Value point) {
    if (kind == Kind.HASHED) {
      int hash =
          point
              .toString()
              .codePoints()
              .map(c -> Character.toLowerCase(Character.toUpperCase(c)))
              .reduce(0, (sum, c) -> 31 * sum + c);
      return (hash * 0x9E3779B9) >>> 8;
    }
    return attribute.type() instanceof Type.Category category
        ? category.symbols().indexOf(point.toString())
        : TRUTHS.indexOf(point);
  }
}
