package dev.precedent.similarity.regions;

import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Turns a shape into points of its bounding box. The same settings give the same points. */
final class Samples {
  private final Shape shape;
  private final Box box;
  private final Sampling.Spacing spacing;

  /** The problem's axes. The solution's follow from them. */
  private final int[] axes;

  Samples(Shape shape, Box box, Sampling.Spacing spacing, Vocabulary vocabulary) {
    this.shape = shape;
    this.box = box;
    this.spacing = spacing;
    axes =
        IntStream.of(shape.axes)
            .filter(
                axis ->
                    !vocabulary.inSolution(shape.axis(axis).attribute())
                        && Double.isFinite(box.width(axis)))
            .toArray();
  }

  /** Those of the points that meet the constraints. */
  List<Point> draw(Sampling.Count count, Similarity similarity) {
    if (count instanceof Sampling.Steps steps) {
      double[] wanted = each(axis -> steps.own().getOrDefault(axis.name(), steps.usual()));
      return grid(steps(wanted, wanted, Sampling.MOST));
    }
    double[] unlimited = each(axis -> Sampling.MOST);
    if (count instanceof Sampling.ByWeight weighted) {
      return grid(
          steps(each(axis -> similarity.importance(axis.name())), unlimited, weighted.points()));
    }
    Sampling.Between between = (Sampling.Between) count;
    for (int points = between.least(); ; points = Math.min(between.most(), 2 * points)) {
      List<Point> found = grid(steps(each(axis -> 1), unlimited, points));
      if (found.size() >= between.least() || points == between.most()) {
        return found;
      }
    }
  }

  /** Hands out steps in proportion to some shares, for as long as the grid stays small enough. */
  private int[] steps(double[] shares, double[] caps, int points) {
    int[] steps = new int[axes.length];
    Arrays.fill(steps, 1);
    long size = 1;
    while (true) {
      int next = -1;
      for (int i = 0; i < steps.length; i++) {
        double distinct =
            shape.axis(axes[i]).isWhole()
                    || shape.whole.parts().contains(new Condition.Whole(axes[i]))
                ? box.width(axes[i]) + 1
                : box.width(axes[i]) > 0 ? points : 1;
        if (shares[i] > 0
            && steps[i] < Math.min(caps[i], distinct)
            && size / steps[i] * (steps[i] + 1) <= points
            && (next < 0 || steps[i] / shares[i] < steps[next] / shares[next])) {
          next = i;
        }
      }
      if (next < 0) {
        return steps;
      }
      size = size / steps[next] * ++steps[next];
    }
  }

  private List<Point> grid(int[] steps) {
    SplittableRandom random = new SplittableRandom(1);
    int size = IntStream.of(steps).reduce(1, (a, b) -> a * b);
    boolean[] whole = new boolean[axes.length];
    IntStream.range(0, axes.length)
        .forEach(i -> whole[i] = shape.whole.parts().contains(new Condition.Whole(axes[i])));
    boolean complete =
        axes.length
            == IntStream.range(0, shape.size())
                .filter(each -> shape.definition(each) instanceof Axis)
                .count();
    List<Point> points = new ArrayList<>();
    for (int number = 0; number < size; number++) {
      double[] values = new double[shape.size()];
      Arrays.setAll(values, box::middle);
      int rest = number;
      for (int i = 0; i < axes.length; i++) {
        double part =
            spacing == Sampling.Spacing.RANDOM
                ? random.nextDouble()
                : steps[i] == 1 ? 0.5 : (double) (rest % steps[i]) / (steps[i] - 1);
        values[axes[i]] = value(axes[i], part, whole[i], steps[i]);
        rest /= steps[i];
      }
      (complete
              ? Optional.of(new Point(shape, values)).filter(Point::isInside)
              : PointRepair.near(
                  shape, box, values, axis -> IntStream.of(axes).anyMatch(own -> own == axis)))
          .ifPresent(points::add);
    }
    return points;
  }

  private double value(int axis, double part, boolean whole, int steps) {
    double low = box.low[axis];
    double width = box.width(axis);
    List<Value> choices = shape.axis(axis).choices();
    if (!choices.isEmpty() && shape.axis(axis).isOrdered()) {
      return shape.axis(axis).numberOf(choices.get((int) Math.round(part * (choices.size() - 1))));
    }
    // An interval that reaches 0 is spaced as if it ran from 1 to 100.
    double ratio = low > 0 ? box.high[axis] / low : 100;
    double spaced =
        switch (shape.isChoice(axis) || (whole && steps > width) || ratio == 1
            ? Sampling.Spacing.LINEAR
            : spacing) {
          case LINEAR, RANDOM -> part;
          case LOGARITHMIC -> (StrictMath.pow(ratio, part) - 1) / (ratio - 1);
          case BORDER -> (1 - StrictMath.cos(Math.PI * part)) / 2;
        };
    return box.clamp(axis, whole ? Math.rint(low + spaced * width) : low + spaced * width);
  }

  private double[] each(ToDoubleFunction<Axis> number) {
    return IntStream.of(axes).mapToObj(shape::axis).mapToDouble(number).toArray();
  }
}
