package dev.precedent.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkTest {
  private static Type.Numeric fit(DoubleStream values, double... more) {
    double[] sorted = DoubleStream.concat(values, DoubleStream.of(more)).sorted().toArray();
    return Bulk.of(
        TypeName.NUMBER, sorted, new Type.Range(sorted[0], sorted[sorted.length - 1]), false);
  }

  private static DoubleStream weights() {
    return IntStream.range(0, 200).mapToDouble(i -> 50 + i % 61);
  }

  @Test
  void slipsAtEitherEndDoNotWidenTheRange() {
    Type.Numeric type = fit(weights(), 612, 6120, -80);

    assertThat(type).isEqualTo(new Type.Numeric(new Type.Range(50, 110)));
    assertThat(
            DoubleStream.of(612, 6120, -80, 150)
                .mapToObj(value -> Bulk.isFarOutside(type, new Value.Real(value))))
        .containsExactly(true, true, true, false);
  }

  @Test
  void aTailOrARareValueIsNoSlip() {
    assertThat(fit(weights(), 140, 185).range()).isEqualTo(new Type.Range(50, 185));
    assertThat(fit(DoubleStream.generate(() -> 0).limit(200), 3, 40).range())
        .isEqualTo(new Type.Range(0, 40));
  }

  @Test
  void aHeavyTailIsComparedByRatios() {
    Random random = new Random(1);
    Type.Numeric type =
        fit(DoubleStream.generate(() -> Math.exp(1.5 * random.nextGaussian())).limit(300), 0);
    DoubleBinaryOperator score =
        (one, other) ->
            OrderedMeasure.usual(type).score(new Value.Real(one), new Value.Real(other));

    assertThat(type.logarithmic()).isTrue();
    assertThat(score.applyAsDouble(0.2, 2))
        .isCloseTo(score.applyAsDouble(2, 20), within(1e-12))
        .isLessThan(score.applyAsDouble(20, 30));
    assertThat(score.applyAsDouble(0, 0.05)).isBetween(0.7, 1.0);
  }
}
