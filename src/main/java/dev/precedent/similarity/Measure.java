package dev.precedent.similarity;

import dev.precedent.model.Moments;
import dev.precedent.model.Type;
import dev.precedent.model.Value;

/**
 * The similarity of two points of one attribute, from 0 to 1. It need not be symmetric, but it must
 * be safe for many threads and always give the same score for the same pair.
 */
@FunctionalInterface
public interface Measure {
  /** The distance at which two places score 0, unless a measure says otherwise. */
  double KILOMETRES = 100;

  double score(Value query, Value stored);

  /** Whether it is symmetric, and 1 - score obeys the triangle inequality. */
  default boolean isMetric() {
    return false;
  }

  /** Whether it takes more than a subtraction or a look-up. */
  default boolean isCostly() {
    return !(this instanceof Along
        || this instanceof Equality
        || this instanceof Table
        || this instanceof Taxonomy);
  }

  /** The default measure of a type. */
  static Measure of(Type type) {
    if (type instanceof Type.Ordered ordered) {
      Type.Range range = ordered.range();
      if (range == null
          && type instanceof Type.Moment moment
          && moment.kind() == Moments.Kind.TIME) {
        return new Along(ordered, new Difference.Cyclic(24, new Curve.Linear(12)));
      }
      return new Along(
          ordered, Difference.symmetric(new Curve.Linear(range == null ? 0 : range.width())));
    } else if (type instanceof Type.Text) {
      return new Spelt.Edits();
    } else if (type instanceof Type.Tags) {
      return new Overlap.Jaccard();
    } else if (type instanceof Type.Location) {
      return new GreatCircle(new Curve.Linear(KILOMETRES));
    }
    return new Equality(type instanceof Type.Category category && category.open());
  }
}
