package dev.precedent.similarity.measures;

import dev.precedent.imaging.Silhouette;
import dev.precedent.imaging.Texture;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Summarising;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** For pictures, which are compared by numbers that are worked out once from each preview. */
public interface ImageMeasure extends Measure {
  /** The side of the square that pixels are compared in, unless a measure says otherwise. */
  int SIDE = 16;

  double[] describe(Raster pixels);

  /** Scores two descriptions. */
  double compare(double[] query, double[] stored);

  @Override
  default double score(Value query, Value stored) {
    return Math.max(0, compare(description((Picture) query), description((Picture) stored)));
  }

  @Override
  default boolean isMetric() {
    return true;
  }

  /** It is worked out once for each picture. */
  default double[] description(Picture picture) {
    return picture.derived(this, double[].class, () -> describe(picture.pixels()));
  }

  /** 1 - the root mean square difference in red, green and blue, once both are made one square. */
  record Pixels(int side) implements ImageMeasure, Summarising<Directions> {
    @Override
    public Directions summarise(List<@Nullable Value> points) {
      return new Directions(points, point -> new Direction(description((Picture) point)));
    }

    @Override
    public Function<Directions, IntToDoubleFunction> ceilings(Value query) {
      double[] described = description((Picture) query);
      Direction asked = new Direction(described);
      double unit = 1 / Math.sqrt(described.length);
      return rows ->
          rows.ceilings(
              asked,
              (length, other, cosine) ->
                  Math.max(0, 1 - unit * Direction.distance(length, other, cosine)));
    }

    @Override
    public double[] describe(Raster pixels) {
      Raster square = pixels.resized(side, side);
      return square.isGrey()
          ? square.greys()
          : MathArrays.concatenate(square.channel(0), square.channel(1), square.channel(2));
    }

    /** A grey picture's one plane stands for all three. */
    @Override
    public double compare(double[] query, double[] stored) {
      int length = Math.max(query.length, stored.length);
      double squares = 0;
      for (int plane = 0; plane < length; plane += side * side) {
        int own = plane % query.length;
        int other = plane % stored.length;
        for (int i = 0; i < side * side; i++) {
          double gap = query[own + i] - stored[other + i];
          squares += gap * gap;
        }
      }
      return 1 - Math.sqrt(squares / length);
    }
  }

  /** 1 - twice the mean difference of the statistics of {@link Texture}. */
  record Surface() implements ImageMeasure {
    @Override
    public double[] describe(Raster pixels) {
      return Texture.of(pixels).toArray();
    }

    @Override
    public double compare(double[] query, double[] stored) {
      return 1 - 2 * MathArrays.distance1(query, stored) / query.length;
    }
  }

  /** 1 / (1 + the distance between their {@link Silhouette}s). */
  record Shape() implements ImageMeasure {
    @Override
    public double[] describe(Raster pixels) {
      return Silhouette.describe(pixels);
    }

    @Override
    public double compare(double[] query, double[] stored) {
      return 1 / (1 + MathArrays.distance(query, stored));
    }
  }
}
