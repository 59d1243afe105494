package dev.precedent.imaging;

import dev.precedent.model.Raster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The pixels of a picture that belong to its object. */
public final class Mask {
  private static final int LEVELS = 256;

  private final int width;
  private final int height;
  private final BitSet inside = new BitSet();

  /** The pixels that pass a test, which is given y * width + x. */
  public Mask(int width, int height, IntPredicate test) {
    this.width = width;
    this.height = height;
    IntStream.range(0, width * height).filter(test).forEach(inside::set);
  }

  /**
   * Parts light from dark by Otsu's threshold. The object is the side that has less of the border.
   */
  public static Mask of(Raster pixels) {
    double[] greys = pixels.greys();
    double threshold = otsu(greys);
    int width = pixels.width();
    int height = pixels.height();
    int light =
        IntStream.range(0, greys.length)
            .filter(
                at ->
                    at % width == 0
                        || at % width == width - 1
                        || at < width
                        || at / width == height - 1)
            .map(at -> greys[at] >= threshold ? 1 : -1)
            .sum();
    return new Mask(width, height, at -> (greys[at] >= threshold) == (light <= 0));
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** False outside the picture. */
  public boolean has(int x, int y) {
    return x >= 0 && x < width && y >= 0 && inside.get(y * width + x);
  }

  public int area() {
    return inside.cardinality();
  }

  /** Its pixels, each as y * width + x. */
  public IntStream pixels() {
    return inside.stream();
  }

  /** Without the connected pieces that have less than a part of the largest one's area. */
  public Mask withoutSpecks(double part) {
    int[] piece = new int[width * height];
    List<Integer> areas = new ArrayList<>(List.of(0));
    pixels()
        .forEach(
            start -> {
              if (piece[start] == 0) {
                areas.add(flood(start, areas.size(), piece));
              }
            });
    double least = part * Collections.max(areas);
    return new Mask(width, height, at -> piece[at] > 0 && areas.get(piece[at]) >= least);
  }

  /** Numbers the piece around a pixel, and gives its area. */
  private int flood(int start, int number, int[] piece) {
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    piece[start] = number;
    int area = 0;
    for (; !pending.isEmpty(); area++) {
      int at = pending.remove();
      for (int near = 0; near < 9; near++) {
        int x = at % width + near % 3 - 1;
        int y = at / width + near / 3 - 1;
        if (has(x, y) && piece[y * width + x] == 0) {
          piece[y * width + x] = number;
          pending.add(y * width + x);
        }
      }
    }
    return area;
  }

  /** The grey level that leaves the greatest variance between its two sides. */
  private static double otsu(double[] greys) {
    double[] counts = new double[LEVELS];
    DoubleStream.of(greys)
        .forEach(grey -> counts[(int) Math.max(0, Math.min(LEVELS - 1, grey * LEVELS))]++);
    double total = IntStream.range(0, LEVELS).mapToDouble(level -> level * counts[level]).sum();
    double dark = 0;
    double darkSum = 0;
    double best = 0;
    int cut = 0;
    for (int level = 0; level < LEVELS - 1; level++) {
      dark += counts[level];
      darkSum += level * counts[level];
      double light = greys.length - dark;
      double between = dark * light * Math.pow(darkSum / dark - (total - darkSum) / light, 2);
      if (between > best) {
        best = between;
        cut = level + 1;
      }
    }
    return (double) cut / LEVELS;
  }
}
