package dev.precedent.statistics;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts some values into a few bins: ordered ones by quantile, and others by being equal. */
public final class Bins {
  private static final int COMMONEST = 30;

  private final Type type;
  private final double[] limits;
  private final Map<Value, Integer> points = new HashMap<>();

  /** Bins for these values; at most {@code parts} for ordered ones. */
  public Bins(Type type, List<Value> values, int parts) {
    this.type = type;
    Stream<Value> known = values.stream().filter(Value.Point.class::isInstance);
    if (type instanceof Type.Ordered line) {
      double[] sorted = known.mapToDouble(line::position).map(x -> x + 0.0).sorted().toArray();
      double[] distinct = DoubleStream.of(sorted).distinct().limit(parts + 1L).toArray();
      limits =
          distinct.length <= parts
              ? Arrays.copyOf(distinct, Math.max(0, distinct.length - 1))
              : IntStream.range(1, parts)
                  .mapToDouble(i -> sorted[(int) ((long) i * sorted.length / parts)])
                  .distinct()
                  .toArray();
    } else {
      limits = new double[0];
      known
          .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()))
          .entrySet()
          .stream()
          .filter(entry -> entry.getValue() > 1)
          .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
          .limit(COMMONEST)
          .forEach(entry -> points.put(entry.getKey(), points.size()));
    }
  }

  public int count() {
    return limits.length + points.size() + 1;
  }

  /** A value's bin, or -1 if it is no point. Rare values share the last. */
  public int of(Value value) {
    if (!(value instanceof Value.Point)) {
      return -1;
    } else if (type instanceof Type.Ordered line) {
      int found = Arrays.binarySearch(limits, line.position(value) + 0.0);
      return found >= 0 ? found : -found - 1;
    }
    return points.getOrDefault(value, points.size());
  }
}
