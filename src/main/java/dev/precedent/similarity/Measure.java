package dev.precedent.similarity;

import dev.precedent.model.Type;
import dev.precedent.model.Value;

/** The similarity of two points of one attribute, from 0 to 1. It need not be symmetric. */
public interface Measure {
  double score(Value query, Value stored);

  /** The default measure of a type. */
  static Measure of(Type type) {
    if (type instanceof Type.Numeric numeric) {
      Type.Range range = numeric.range();
      return new Linear(range == null ? 0 : range.width());
    } else if (type instanceof Type.Ordinal ordinal) {
      return new Rank(ordinal.symbols());
    }
    return new Equality(type instanceof Type.Category category && category.open());
  }
}
