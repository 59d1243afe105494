package dev.precedent.similarity.regions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** Moves a point that nearly meets the constraints onto them. */
final class PointRepair {
  private static final int ROUNDS = 15;

  private final Shape shape;
  private final Box box;
  private final int[] axes;

  /** How freely each axis moves. */
  private final double[] play;

  /** The value that each variable which was out of bounds must take. */
  private final Map<Integer, Double> targets = new LinkedHashMap<>();

  private PointRepair(Shape shape, Box box) {
    this.shape = shape;
    this.box = box;
    axes =
        IntStream.range(0, shape.size())
            .filter(each -> shape.definition(each) instanceof Axis)
            .toArray();
    play = new double[shape.size()];
  }

  /** A point of the shape in a box, near some values and with some of its axes just at theirs. */
  static Optional<Point> near(Shape shape, Box within, double[] values, IntPredicate pinned) {
    Box box = within.copy();
    PointRepair repair = new PointRepair(shape, box);
    for (int axis : repair.axes) {
      if (pinned.test(axis)) {
        box.narrow(axis, box.clamp(axis, values[axis]), box.clamp(axis, values[axis]));
      }
    }
    return shape.contract(box, List.of(shape.whole)).flatMap(open -> repair.from(values, open));
  }

  private Optional<Point> from(double[] start, List<Condition> open) {
    double[] values = Arrays.copyOf(start, shape.size());
    for (int axis : axes) {
      values[axis] =
          Double.isFinite(values[axis]) ? box.clamp(axis, values[axis]) : box.middle(axis);
      play[axis] =
          Double.isFinite(box.width(axis)) ? box.width(axis) : Math.max(1, Math.abs(values[axis]));
      if (open.contains(new Condition.Whole(axis))) {
        values[axis] = box.clamp(axis, Math.rint(values[axis]));
        play[axis] = 0;
      }
    }
    for (int round = 0; round < ROUNDS; round++) {
      Point point = new Point(shape, values);
      if (point.isInside()) {
        return Optional.of(point);
      }
      aim(shape.whole, point);
      if (!placeAxes(values) && !step(point)) {
        break;
      }
    }
    return Optional.empty();
  }

  /** Notes what a broken condition needs; of several ways, the nearest. */
  private void aim(Condition condition, Point point) {
    if (condition.holds(point)) {
      return;
    }
    if (condition instanceof Condition.Within within) {
      targets.put(
          within.variable(),
          Math.max(within.low(), Math.min(within.high(), point.values[within.variable()])));
    } else if (condition instanceof Condition.Whole whole) {
      targets.put(whole.variable(), Math.rint(point.values[whole.variable()]));
    } else if (condition instanceof Condition.Either either) {
      either.options().stream()
          .filter(option -> option.isPossible(box))
          .max(Comparator.comparingDouble(option -> option.margin(point)))
          .ifPresent(option -> aim(option, point));
    } else {
      condition.parts().forEach(part -> aim(part, point));
    }
  }

  /** An axis that has a target of its own simply goes there. */
  private boolean placeAxes(double[] values) {
    boolean any = false;
    for (int axis : axes) {
      Double target = targets.remove(axis);
      if (target != null) {
        values[axis] =
            box.clamp(
                axis,
                shape.axis(axis).isWhole()
                    ? (target > values[axis] ? Math.ceil(target) : Math.floor(target))
                    : target);
        play[axis] = 0;
        any = true;
      }
    }
    return any;
  }

  /**
   * The shortest move that would meet all targets if the formulas were linear (Gauss and Newton).
   */
  private boolean step(Point point) {
    List<double[]> rows = new ArrayList<>();
    DoubleStream.Builder misses = DoubleStream.builder();
    targets.forEach(
        (variable, target) -> {
          double[] gradient = point.gradient(variable);
          RealVector row =
              new ArrayRealVector(
                  IntStream.of(axes)
                      .mapToDouble(axis -> play[axis] == 0 ? 0 : gradient[axis] * play[axis])
                      .toArray());
          double length = row.getNorm();
          if (length > 0
              && Double.isFinite(length)
              && Double.isFinite(target - point.values[variable])) {
            rows.add(row.mapDivide(length).toArray());
            misses.add((target - point.values[variable]) / length);
          }
        });
    if (rows.isEmpty()) {
      return false;
    }
    RealMatrix slopes = MatrixUtils.createRealMatrix(rows.toArray(double[][]::new));
    RealMatrix damped =
        slopes
            .multiply(slopes.transpose())
            .add(MatrixUtils.createRealIdentityMatrix(rows.size()).scalarMultiply(1e-10));
    RealVector move =
        slopes.preMultiply(
            new LUDecomposition(damped, 0)
                .getSolver()
                .solve(new ArrayRealVector(misses.build().toArray())));
    for (int i = 0; i < axes.length && !move.isNaN(); i++) {
      double wanted = point.values[axes[i]] + move.getEntry(i) * play[axes[i]];
      point.values[axes[i]] = box.clamp(axes[i], wanted);
      play[axes[i]] = point.values[axes[i]] == wanted ? play[axes[i]] : 0;
    }
    return !move.isNaN() && !move.isInfinite();
  }
}
