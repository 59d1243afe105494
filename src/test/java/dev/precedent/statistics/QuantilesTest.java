package dev.precedent.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class QuantilesTest {
  @Property(tries = 300, seed = "1")
  void theLimitsAreThoseOfTheSortedNumbers(@ForAll long seed) {
    Random random = new Random(seed);
    double[] sizes = {Double.MIN_VALUE, 1e-9, 1, 1, 1e9, Double.MAX_VALUE};
    double[] choices =
        random
            .doubles(1 + random.nextInt(random.nextBoolean() ? 9 : 500), -1, 1)
            .map(x -> x * sizes[random.nextInt(1 + Math.floorMod(seed, 6))] + 0.0)
            .toArray();
    double[] numbers =
        random
            .ints(random.nextInt(400), -1, choices.length)
            .mapToDouble(i -> i < 0 ? Double.NaN : choices[i])
            .toArray();
    int parts = 1 + random.nextInt(8);
    double[] sorted = DoubleStream.of(numbers).filter(x -> !Double.isNaN(x)).sorted().toArray();
    double[] different = DoubleStream.of(sorted).distinct().toArray();

    assertThat(Quantiles.limits(numbers, parts))
        .containsExactly(
            different.length <= parts
                ? Arrays.copyOf(different, Math.max(0, different.length - 1))
                : IntStream.range(1, parts)
                    .mapToDouble(i -> sorted[i * sorted.length / parts])
                    .distinct()
                    .toArray());
  }
}
