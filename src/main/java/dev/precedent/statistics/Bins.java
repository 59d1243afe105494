package dev.precedent.statistics;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sorts some values into a few bins: ordered ones by quantile, and others by being equal. */
public final class Bins {
  private static final int COMMONEST = 30;

  private final Type type;
  private final double[] limits;
  private final Map<Value, Integer> points = new HashMap<>();

  /** The bin of each of the values that it was made for. */
  private final int[] assigned;

  /** Bins for these values; at most {@code parts} for ordered ones. */
  public Bins(Type type, List<Value> values, int parts) {
    this.type = type;
    assigned = new int[values.size()];
    if (type instanceof Type.Ordered line) {
      double[] positions = new double[values.size()];
      Arrays.setAll(
          positions,
          i ->
              values.get(i) instanceof Value.Point point ? line.position(point) + 0.0 : Double.NaN);
      limits = Quantiles.limits(positions, parts);
      Arrays.setAll(assigned, i -> Double.isNaN(positions[i]) ? -1 : at(positions[i]));
    } else {
      limits = new double[0];
      Map<Value, Integer> places = new LinkedHashMap<>();
      int[] counts = new int[values.size()];
      for (int i = 0; i < assigned.length; i++) {
        assigned[i] = -1;
        if (values.get(i) instanceof Value.Point point) {
          assigned[i] = places.computeIfAbsent(point, any -> places.size());
          counts[assigned[i]]++;
        }
      }
      places.entrySet().stream()
          .filter(entry -> counts[entry.getValue()] > 1)
          .sorted(Comparator.comparingInt(entry -> -counts[entry.getValue()]))
          .limit(COMMONEST)
          .forEach(entry -> points.put(entry.getKey(), points.size()));
      int[] bins = places.keySet().stream().mapToInt(this::of).toArray();
      Arrays.setAll(assigned, i -> assigned[i] < 0 ? -1 : bins[assigned[i]]);
    }
  }

  /** The bin {@link #of} each of the values that it was made for. */
  public int[] assigned() {
    return assigned.clone();
  }

  public int count() {
    return limits.length + points.size() + 1;
  }

  /** A value's bin, or -1 if it is no point. Rare values share the last. */
  public int of(Value value) {
    if (!(value instanceof Value.Point)) {
      return -1;
    } else if (type instanceof Type.Ordered line) {
      return at(line.position(value));
    }
    return points.getOrDefault(value, points.size());
  }

  private int at(double position) {
    int bin = 0;
    for (double limit : limits) {
      bin += limit < position ? 1 : 0;
    }
    return bin;
  }
}
