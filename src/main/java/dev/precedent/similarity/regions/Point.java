package dev.precedent.similarity.regions;

import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.LinkedHashMap;
import java.util.Map;

/** A value for each axis of a shape, with all that follows from them. */
final class Point {
  final Shape shape;
  final double[] values;

  /** Takes the axes' values from an array, which it keeps and fills in. */
  Point(Shape shape, double[] values) {
    this.shape = shape;
    this.values = values;
    for (int variable = 0; variable < values.length; variable++) {
      Definition definition = shape.definition(variable);
      if (!(definition instanceof Axis)) {
        values[variable] = definition.value(values);
      }
    }
  }

  Point with(int axis, double value) {
    double[] changed = values.clone();
    changed[axis] = value;
    return new Point(shape, changed);
  }

  boolean isInside() {
    return shape.whole.holds(this);
  }

  /** By how much rounding may have moved a variable. */
  double error(int variable) {
    return 1e-11 * terms(variable) + 1e-14 * shape.declared.scale[variable];
  }

  /** What a distance in a variable is compared with, to tell whether it is small. */
  double size(int variable) {
    double width = shape.declared.width(variable);
    double size = Math.max(terms(variable), Double.isFinite(width) ? 1e-6 * width : 0);
    return Math.max(Double.MIN_NORMAL, width > 0 ? Math.min(size, width) : size);
  }

  /** The derivative of a variable in each other. */
  double[] gradient(int of) {
    double[] gradient = new double[values.length];
    gradient[of] = 1;
    for (int variable = of; variable >= 0; variable--) {
      if (gradient[variable] != 0) {
        Definition definition = shape.definition(variable);
        int[] inputs = definition.inputs();
        for (int n = 0; n < inputs.length; n++) {
          gradient[inputs[n]] += gradient[variable] * definition.slope(n, values);
        }
      }
    }
    return gradient;
  }

  /**
   * This point without the solver's noise, such as 5 for 4.9999999999999, if that is inside too.
   */
  Point tidied(double noise) {
    double[] tidy = values.clone();
    for (int axis : shape.axes) {
      double round = Numbers.significant(tidy[axis], 6);
      if (Math.abs(tidy[axis]) <= noise / 100 * shape.declared.scale[axis]) {
        tidy[axis] = shape.declared.clamp(axis, 0);
      } else if (Math.abs(round - tidy[axis]) <= noise * Math.abs(round)) {
        tidy[axis] = shape.declared.clamp(axis, round);
      }
    }
    Point tidied = new Point(shape, tidy);
    return tidied.isInside() ? tidied : this;
  }

  Values toValues() {
    Map<String, Value> named = new LinkedHashMap<>();
    for (int axis : shape.axes) {
      named.put(shape.axis(axis).name(), shape.axis(axis).at(values[axis]));
    }
    return new Values(named);
  }

  private double terms(int variable) {
    return shape.definition(variable) instanceof Definition.Sum sum
        ? sum.size(values)
        : Math.abs(values[variable]);
  }
}
