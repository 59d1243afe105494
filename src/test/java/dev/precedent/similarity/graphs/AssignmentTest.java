package dev.precedent.similarity.graphs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AssignmentTest {
  @Property(tries = 200, seed = "1")
  void noOtherAssignmentIsCheaper(@ForAll long seed) {
    Random random = new Random(seed);
    int size = random.nextInt(1, 7);
    double[][] costs =
        Stream.generate(() -> random.ints(size, 0, 5).asDoubleStream().toArray())
            .limit(size)
            .toArray(double[][]::new);

    int[] columns = Assignment.solve(costs);

    assertThat(columns).doesNotHaveDuplicates();
    assertThat(IntStream.range(0, size).mapToDouble(row -> costs[row][columns[row]]).sum())
        .isEqualTo(cheapest(costs, 0, 0));
  }

  private static double cheapest(double[][] costs, int row, int taken) {
    return IntStream.range(0, costs.length)
        .filter(column -> (taken >> column & 1) == 0)
        .mapToDouble(column -> costs[row][column] + cheapest(costs, row + 1, taken | 1 << column))
        .min()
        .orElse(0);
  }
}
