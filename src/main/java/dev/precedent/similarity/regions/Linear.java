package dev.precedent.similarity.regions;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A constant, and some variables each times a factor. The constant is NaN where it has no value.
 */
record Linear(SortedMap<Integer, Double> factors, double constant) {
  static Linear of(double constant) {
    return new Linear(new TreeMap<>(), constant);
  }

  static Linear variable(int variable) {
    return new Linear(new TreeMap<>(Map.of(variable, 1.0)), 0);
  }

  boolean isConstant() {
    return factors.isEmpty();
  }

  boolean isFinite() {
    return Double.isFinite(constant) && factors.values().stream().allMatch(Double::isFinite);
  }

  Linear times(double factor) {
    return of(0).plus(this, factor);
  }

  Linear plus(Linear other, double factor) {
    SortedMap<Integer, Double> sum = new TreeMap<>(factors);
    other.factors.forEach((variable, own) -> sum.merge(variable, own * factor, Double::sum));
    sum.values().removeIf(each -> each == 0);
    return new Linear(sum, constant + other.constant * factor);
  }
}
