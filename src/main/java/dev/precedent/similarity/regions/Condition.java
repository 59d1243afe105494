package dev.precedent.similarity.regions;

import java.util.List;
import java.util.stream.Stream;

/** A condition on variables, with no negation left in it. */
sealed interface Condition {

  /** How far from a whole number a value may be, and still count as it. */
  double WHOLE = 1e-9;

  static Condition always() {
    return new All(List.of());
  }

  static Condition never() {
    return new Either(List.of());
  }

  /** False only if no point of the box meets it. */
  boolean isPossible(Box box);

  boolean holds(Point point);

  /** How far a point is inside it, as a part of the numbers' size; below 0 outside. */
  double margin(Point point);

  /** The conditions that must all hold for it to; it is one of them unless it is such a list. */
  default List<Condition> parts() {
    return List.of(this);
  }

  /** All limits that it has, at any depth. */
  default Stream<Within> limits() {
    return Stream.empty();
  }

  static Condition all(List<Condition> conditions) {
    List<Condition> parts =
        conditions.stream().flatMap(each -> each.parts().stream()).distinct().toList();
    return parts.contains(never()) ? never() : parts.size() == 1 ? parts.get(0) : new All(parts);
  }

  static Condition either(List<Condition> conditions) {
    List<Condition> options =
        conditions.stream()
            .flatMap(
                each -> each instanceof Either inner ? inner.options.stream() : Stream.of(each))
            .distinct()
            .toList();
    return options.contains(always())
        ? always()
        : options.size() == 1 ? options.get(0) : new Either(options);
  }

  record All(@Override List<Condition> parts) implements Condition {
    @Override
    public boolean isPossible(Box box) {
      return parts.stream().allMatch(part -> part.isPossible(box));
    }

    @Override
    public boolean holds(Point point) {
      for (Condition part : parts) {
        if (!part.holds(point)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public double margin(Point point) {
      return parts.stream().mapToDouble(part -> part.margin(point)).min().orElse(1);
    }

    @Override
    public Stream<Within> limits() {
      return parts.stream().flatMap(Condition::limits);
    }
  }

  record Either(List<Condition> options) implements Condition {
    @Override
    public boolean isPossible(Box box) {
      return options.stream().anyMatch(option -> option.isPossible(box));
    }

    @Override
    public boolean holds(Point point) {
      return options.stream().anyMatch(option -> option.holds(point));
    }

    @Override
    public double margin(Point point) {
      return options.stream().mapToDouble(option -> option.margin(point)).max().orElse(-1);
    }

    @Override
    public Stream<Within> limits() {
      return options.stream().flatMap(Condition::limits);
    }
  }

  /**
   * A variable lies between two ends.
   *
   * @param leeway the most that may pass for a rounding error; it keeps a strict limit strict
   */
  record Within(int variable, double low, double high, double leeway) implements Condition {
    Within(int variable, double low, double high) {
      this(variable, low, high, Double.POSITIVE_INFINITY);
    }

    @Override
    public boolean isPossible(Box box) {
      return box.meets(variable, low, high);
    }

    @Override
    public boolean holds(Point point) {
      double value = point.values[variable];
      return (value >= low && value <= high)
          || (Double.isFinite(value) && -inside(value) <= Math.min(leeway, point.error(variable)));
    }

    @Override
    public double margin(Point point) {
      double margin = inside(point.values[variable]) / point.size(variable);
      return Double.isNaN(margin) || point.shape.isChoice(variable)
          ? (holds(point) ? 1 : -1)
          : margin;
    }

    @Override
    public Stream<Within> limits() {
      return Stream.of(this);
    }

    private double inside(double value) {
      return Math.min(value - low, high - value);
    }
  }

  /** A variable is a whole number. */
  record Whole(int variable) implements Condition {
    @Override
    public boolean isPossible(Box box) {
      return least(box) <= most(box);
    }

    boolean isRounded(Box box) {
      return least(box) <= box.low[variable] && most(box) >= box.high[variable];
    }

    double least(Box box) {
      return Math.ceil(box.low[variable] - WHOLE) + 0.0;
    }

    double most(Box box) {
      return Math.floor(box.high[variable] + WHOLE);
    }

    @Override
    public boolean holds(Point point) {
      return holds(point.values);
    }

    boolean holds(double[] values) {
      return Math.abs(values[variable] - Math.rint(values[variable])) <= WHOLE;
    }

    @Override
    public double margin(Point point) {
      return holds(point) ? 1 : -1e-3;
    }
  }
}
