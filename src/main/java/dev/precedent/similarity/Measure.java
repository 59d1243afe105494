package dev.precedent.similarity;

import dev.precedent.model.ContentType;
import dev.precedent.model.Moments;
import dev.precedent.model.Pairing;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.text.Analysis;
import dev.precedent.text.TextQuery;
import java.util.List;
import java.util.Optional;

/**
 * The similarity of two points of one attribute, from 0 to 1. It need not be symmetric, but it must
 * be safe for many threads and always give the same score for the same pair.
 */
@FunctionalInterface
public interface Measure {
  /** The distance at which two places score 0, unless a measure says otherwise. */
  double KILOMETRES = 100;

  double score(Value query, Value stored);

  /** Prepares to score many points against one. */
  default Scorer against(Value query) {
    return (stored, floor) -> score(query, stored);
  }

  /** Which parts of two points it matched; empty for a measure that takes them whole. */
  default Optional<List<Pairing>> pairings(Value query, Value stored) {
    return Optional.empty();
  }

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
    } else if (type instanceof Type.ShortText) {
      return new Spelt.Edits();
    } else if (type instanceof Type.Prose prose) {
      return new TextMeasure(
          Analysis.of(prose.language(), true, TextMeasure.GRAMS), TextQuery.Scoring.TF_IDF);
    } else if (type instanceof ContentType.Series series) {
      Type.Range range = series.range();
      return new SeriesMeasure(
          new SeriesMeasure.Pointwise(2),
          SeriesMeasure.Preparation.NONE,
          range == null ? 0 : range.width());
    } else if (type instanceof ContentType.Vector) {
      return new VectorMeasure.Cosine();
    } else if (type instanceof ContentType.Structure) {
      return new GraphMeasure.WeisfeilerLehman(GraphMeasure.ROUNDS);
    } else if (type instanceof ContentType.Image) {
      return new ImageMeasure.Pixels(ImageMeasure.SIDE);
    } else if (type instanceof Type.Tags) {
      return new Overlap.Jaccard();
    } else if (type instanceof Type.Location) {
      return new GreatCircle(new Curve.Linear(KILOMETRES));
    }
    return new Equality(type instanceof Type.Category category && category.open());
  }
}
