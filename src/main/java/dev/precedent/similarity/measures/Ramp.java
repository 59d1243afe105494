package dev.precedent.similarity.measures;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.model.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A floor under a curve's loss that is simple enough for the index's sketches: 0 up to some
 * distance, then a straight rise, and then level.
 */
public record Ramp(double start, double slope, double top) {
  private static final int SAMPLES = 128;
  private static final Cache<OrderedMeasure, Optional<Ramp>> FITTED =
      Caffeine.newBuilder().maximumSize(1_000).build();

  /** Empty unless the measure has a range, and its loss grows with the distance. */
  public static Optional<Ramp> under(OrderedMeasure measure) {
    return FITTED.get(measure, Ramp::fit);
  }

  /** Of those that stay below the loss at the start of each stretch, the one that gives most. */
  private static Optional<Ramp> fit(OrderedMeasure measure) {
    Type.Range range = measure.line().range();
    if (range == null || !(measure.function() instanceof Difference.Sided sides)) {
      return Optional.empty();
    }
    double stretch = (measure.scaled(range.high()) - measure.scaled(range.low())) / SAMPLES;
    double[] losses = new double[SAMPLES];
    Arrays.setAll(losses, i -> 1 - Math.max(sides.at(i * stretch), sides.at(-i * stretch)));
    List<Ramp> ramps = new ArrayList<>();
    for (int end = 2; end <= SAMPLES; end++) {
      double top = losses[end - 1];
      double start = 0;
      for (int i = 0; i < end - 1 && losses[i] < top; i++) {
        start = Math.max(start, ((i + 1) * top - losses[i] * end) / (top - losses[i]));
      }
      if (top > 0) {
        ramps.add(new Ramp(start * stretch, top / ((end - start) * stretch), top));
      }
    }
    return ramps.stream()
        .filter(ramp -> Double.isFinite(ramp.slope))
        .max(Comparator.comparingDouble(ramp -> ramp.worth(stretch)));
  }

  /** Near distances count for more, since they are those of the rows that are hard to rule out. */
  private double worth(double stretch) {
    return IntStream.range(0, SAMPLES)
        .mapToDouble(
            i ->
                Math.max(0, Math.min(top, slope * (i * stretch - start)))
                    * (SAMPLES - i)
                    * (SAMPLES - i))
        .sum();
  }
}
