package dev.precedent.statistics.concepts;

import dev.precedent.model.Case;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A node of the hierarchy: one case, or the cases of its children. */
final class Cluster {
  final List<Cluster> children = new ArrayList<>(0);
  final double[] sum;
  int count;
  @Nullable Cluster parent;

  /** Only a leaf has one. */
  final @Nullable Case only;

  /** The square of the sum's length, over the count: its share of the variance between clusters. */
  double mass;

  Cluster(Case only, float[] vector) {
    this.only = only;
    sum = IntStream.range(0, vector.length).mapToDouble(i -> vector[i]).toArray();
    count = 1;
    mass = dot(this);
  }

  Cluster(int size) {
    only = null;
    sum = new double[size];
  }

  /** Counts another's cases as its own, or with -1 no longer. */
  void count(Cluster other, int sign) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += sign * other.sum[i];
    }
    count += sign * other.count;
    mass = count == 0 ? 0 : dot(this) / count;
  }

  /** Takes a child whose cases it already counts. */
  void hold(Cluster child) {
    children.add(child);
    child.parent = this;
  }

  /** By how much the variance between clusters would fall if the two were one (Ward's distance). */
  double loss(Cluster other) {
    return mass
        + other.mass
        - (mass * count + other.mass * other.count + 2 * dot(other)) / (count + other.count);
  }

  /** The square of its centre's distance from a vector, in some places. */
  double distance(IntToDoubleFunction vector, int[] places) {
    double total = 0;
    for (int place : places) {
      double apart = sum[place] / count - vector.applyAsDouble(place);
      total += apart * apart;
    }
    return total;
  }

  /** Its leaves. */
  List<Cluster> leaves() {
    List<Cluster> leaves = new ArrayList<>(count);
    Deque<Cluster> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Cluster next = open.pop();
      next.children.forEach(open::push);
      if (next.only != null) {
        leaves.add(next);
      }
    }
    return leaves;
  }

  private double dot(Cluster other) {
    double total = 0;
    for (int i = 0; i < sum.length; i++) {
      total += sum[i] * other.sum[i];
    }
    return total;
  }
}
