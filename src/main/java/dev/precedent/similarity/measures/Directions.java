package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Direction} of each of a few thousand rows. They lie column by column, since a loop
 * over all rows becomes far better vector code than a short one that adds up one product.
 */
public final class Directions {
  /** By the number of pairs, then by pair and row. A grey picture has fewer than a coloured one. */
  private final Map<Integer, int[][]> columns = new HashMap<>(2);

  /** Each row's number of pairs; 0 if it has no point. */
  private final int[] sizes;

  private final double[] lengths;
  private final double[] squares;

  /** The most that two vectors of some lengths can score, if their cosine is no greater. */
  interface Ceiling {
    double of(double length, double otherLength, double cosine);
  }

  Directions(List<@Nullable Value> points, Function<Value, Direction> direction) {
    sizes = new int[points.size()];
    lengths = new double[sizes.length];
    squares = new double[sizes.length];
    for (int row = 0; row < sizes.length; row++) {
      if (points.get(row) instanceof Value.Point point) {
        Direction own = direction.apply(point);
        sizes[row] = own.pairs.length;
        lengths[row] = own.length;
        squares[row] = own.squares;
        int[][] pairs = columns.computeIfAbsent(sizes[row], size -> new int[size][sizes.length]);
        for (int pair = 0; pair < pairs.length; pair++) {
          pairs[pair][row] = own.pairs[pair];
        }
      }
    }
  }

  /** The most that each row can score; NaN for one of another dimension, or without a point. */
  IntToDoubleFunction ceilings(Direction asked, Ceiling ceiling) {
    int[] products = new int[sizes.length];
    int[][] pairs = columns.getOrDefault(asked.pairs.length, new int[0][]);
    for (int pair = 0; pair < pairs.length; pair++) {
      add(products, pairs[pair], asked.pairs[pair] >> Short.SIZE, (short) asked.pairs[pair]);
    }
    double error = asked.error();
    return row -> {
      if (sizes[row] != asked.pairs.length) {
        return Double.NaN;
      }
      double apart =
          asked.length < Direction.SHORTEST || lengths[row] < Direction.SHORTEST
              ? 0
              : Math.sqrt(asked.squaredGap(squares[row], products[row])) - error;
      return ceiling.of(asked.length, lengths[row], apart > 0 ? 1 - apart * apart / 2 : 1);
    };
  }

  private static void add(int[] products, int[] pairs, int high, int low) {
    for (int row = 0; row < products.length; row++) {
      products[row] +=
          high * (pairs[row] >> Short.SIZE) + low * ((pairs[row] << Short.SIZE) >> Short.SIZE);
    }
  }
}
