package dev.precedent.similarity.measures;

import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.similarity.Scorer;
import dev.precedent.similarity.Summarising;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** For vectors, which all have one length. */
public interface VectorMeasure extends Summarising<Directions> {
  /** The vector that stands for a point. */
  default Direction direction(Value point) {
    return new Direction(((Sequence) point).toArray());
  }

  @Override
  default Directions summarise(List<@Nullable Value> points) {
    return new Directions(points, this::direction);
  }

  @Override
  default Function<Directions, IntToDoubleFunction> ceilings(Value query) {
    Direction asked = direction(query);
    return rows -> rows.ceilings(asked, this::ceiling);
  }

  /** For another vector, about its score against this one. */
  default ToDoubleFunction<Direction> estimates(Direction query) {
    ToDoubleFunction<Direction> cosines = query.cosines();
    return stored -> ceiling(query.length, stored.length, cosines.applyAsDouble(stored));
  }

  /**
   * The most that two vectors of some lengths can score, if their cosine is no greater than this.
   */
  double ceiling(double length, double otherLength, double cosine);

  /** (1 + the cosine) / 2. A vector of zeros is at a right angle to every other. */
  record Cosine() implements VectorMeasure {
    @Override
    public double ceiling(double length, double otherLength, double cosine) {
      return (1 + cosine) / 2;
    }

    @Override
    public double score(Value query, Value stored) {
      Sequence first = (Sequence) query;
      Sequence second = (Sequence) stored;
      double product = 0;
      double firstSquares = 0;
      double secondSquares = 0;
      for (int i = 0; i < first.getLength(); i++) {
        product += first.get(i) * second.get(i);
        firstSquares += first.get(i) * first.get(i);
        secondSquares += second.get(i) * second.get(i);
      }
      double lengths = Math.sqrt(firstSquares) * Math.sqrt(secondSquares);
      return first.equals(second)
          ? 1
          : lengths == 0 ? 0.5 : Math.max(0, Math.min(1, (1 + product / lengths) / 2));
    }
  }

  /** half / (half + the distance), which tells far vectors apart at any scale. */
  record Euclidean(double half) implements VectorMeasure {
    @Override
    public double ceiling(double length, double otherLength, double cosine) {
      return half / (half + Direction.distance(length, otherLength, cosine));
    }

    @Override
    public double score(Value query, Value stored) {
      return against(query).score(stored, 0);
    }

    @Override
    public Scorer against(Value query) {
      Sequence asked = (Sequence) query;
      return (stored, floor) -> {
        Sequence held = (Sequence) stored;
        double limit = floor > 0 ? half / floor - half : Double.POSITIVE_INFINITY;
        double squares = 0;
        for (int i = 0; i < asked.getLength() && squares <= limit * limit; i++) {
          double gap = asked.get(i) - held.get(i);
          squares += gap * gap;
        }
        return half / (half + Math.sqrt(squares));
      };
    }

    @Override
    public boolean isMetric() {
      return true;
    }
  }
}
