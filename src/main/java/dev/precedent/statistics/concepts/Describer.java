package dev.precedent.statistics.concepts;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Concept;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;

/** Says what a cluster's cases are like. */
record Describer(Axes axes, Vocabulary vocabulary) {
  private static final int TELLING = 3;

  Branch branch(Cluster cluster, String path, int depth) {
    List<Cluster> below = below(cluster);
    return new Branch(
        path,
        concept(cluster),
        prototype(cluster),
        below.size(),
        IntStream.range(0, depth > 0 ? below.size() : 0)
            .mapToObj(
                i -> branch(below.get(i), (path.isEmpty() ? "" : path + ".") + (i + 1), depth - 1))
            .toList());
  }

  /** Its children, the largest first. */
  static List<Cluster> below(Cluster cluster) {
    return cluster.children.stream()
        .sorted(Comparator.comparingInt(child -> -child.count))
        .toList();
  }

  Concept concept(Cluster cluster) {
    List<Cluster> leaves = cluster.leaves();
    int[] places = IntStream.range(0, axes.size).toArray();
    Cluster medoid =
        Collections.min(
            leaves,
            Comparator.comparingDouble(leaf -> cluster.distance(place -> leaf.sum[place], places)));
    Map.Entry<Values, Long> commonest =
        Collections.max(
            leaves.stream()
                .collect(
                    Collectors.groupingBy(
                        leaf -> vocabulary.classOf(requireNonNull(leaf.only).solution()),
                        LinkedHashMap::new,
                        Collectors.counting()))
                .entrySet(),
            Map.Entry.comparingByValue());
    return new Concept(
        requireNonNull(medoid.only).id(),
        cluster.count,
        telling(cluster),
        commonest.getKey(),
        Numbers.significant((double) commonest.getValue() / cluster.count, 4));
  }

  private Values telling(Cluster cluster) {
    Cluster parent = cluster.parent;
    if (parent == null) {
      return Values.NONE;
    }
    Values prototype = prototype(cluster);
    ToDoubleFunction<Axes.Axis> apart =
        axis ->
            cluster.distance(
                place -> parent.sum[place] / parent.count,
                IntStream.range(axis.from(), axis.to()).toArray());
    return prototype.only(
        axes.all.stream()
            .filter(
                axis ->
                    prototype.get(axis.attribute().name()).isKnown()
                        && apart.applyAsDouble(axis) > 1e-9)
            .sorted(Comparator.comparingDouble(apart).reversed())
            .limit(TELLING)
            .map(Axes.Axis::attribute)
            .toList());
  }

  /** A category that most of its cases leave unknown stays so. */
  private Values prototype(Cluster cluster) {
    Map<String, Value> values = new HashMap<>();
    for (Axes.Axis axis : axes.all) {
      double[] means =
          Arrays.stream(cluster.sum, axis.from(), axis.to())
              .map(sum -> sum / cluster.count)
              .toArray();
      if (axis.attribute().type() instanceof Type.Ordered line) {
        double position = axis.position(means[0]);
        values.put(
            axis.attribute().name(),
            line.at(
                line instanceof Type.Numeric
                    ? Numbers.significant(
                        Math.abs(position) < 1e-6 * axis.range().width() ? 0 : position, 4)
                    : position));
      } else if (StatUtils.sum(means) >= 0.49 * axis.scale()) {
        values.put(
            axis.attribute().name(),
            axis.values().get(ArrayUtils.indexOf(means, StatUtils.max(means))));
      }
    }
    return Values.of(vocabulary.problem(), values);
  }
}
