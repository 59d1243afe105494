package dev.precedent.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultSimilarityTest {
  private static final Domain PUMPS = Domain.parse(Folder.PUMPS, "pumps");

  @ParameterizedTest
  @CsvSource({
    "flow, 200, 100, 0.8",
    "flow, 0, 900, 0",
    "flow, 900, 900, 1",
    "flow, 200, ?, 0.5",
    "flow, 200, *, 1",
    "flow, 200, 0..150, 0.9",
    "flow, 200, 150.., 1",
    "flow, 200, 50|300, 0.8",
    "flow, 100..150, 200, 0.9",
    "flow, ..100, 150..200, 0.9",
    "flow, 100..300, 150..200, 1",
    "flow, 0|400, 100..350, 0.9",
    "wear, low, medium, 0.5",
    "wear, low, high, 0",
    "wear, low, ?, 0.3",
    "wear, low, medium|high, 0.5",
    "fluid, water, oil, 0.4",
    "fluid, oil, water, 0",
    "fluid, water, water, 1",
    "fluid, water, acid, 0",
    "fluid, water, acid|oil, 0.4"
  })
  void anAttributeScoresAsDocumented(String name, String query, String stored, double expected) {
    Inputs inputs = new Inputs(PUMPS);
    Comparison comparison = PUMPS.similarity().against(inputs.problem(Map.of(name, query)));
    assertThat(comparison.score(inputs.problem(Map.of(name, stored)))).isEqualTo(expected);
  }

  @Test
  void aRangeWithoutWidthTellsOnlyEqualFromUnequal() {
    Measure measure = Kind.of(new Type.Numeric(new Type.Range(3, 3))).usualMeasure();
    assertThat(measure.score(new Value.Real(3), new Value.Real(3))).isEqualTo(1);
    assertThat(measure.score(new Value.Real(3), new Value.Real(4))).isZero();
  }

  @Test
  void aggregationsFollowTheirFormulas() {
    double[] scores = {0.8, 0.2};
    double[] weights = {3, 1};
    ToDoubleFunction<Aggregation> both = aggregation -> aggregation.combine(scores, weights, 0, 2);
    assertThat(both.applyAsDouble(new Aggregation.Mean())).isCloseTo(0.65, within(1e-12));
    assertThat(both.applyAsDouble(new Aggregation.Minkowski(2)))
        .isCloseTo(1 - Math.sqrt(0.19), within(1e-12));
    assertThat(both.applyAsDouble(new Aggregation.Minimum())).isEqualTo(0.2);
    assertThat(both.applyAsDouble(new Aggregation.Maximum())).isEqualTo(0.8);
    assertThat(new Aggregation.Minkowski(1000).combine(scores, weights, 0, 1))
        .isCloseTo(0.8, within(1e-12));
  }

  @Test
  void coverageIsThePartOfTheWeightThatIsGivenOrComputed() {
    Inputs inputs = new Inputs(PUMPS);
    Values problem =
        PUMPS.vocabulary().derive(inputs.problem(Map.of("flow", 1, "head", 2, "hot", true)));
    assertThat(PUMPS.similarity().coverage(problem)).isCloseTo(4 / 6.0, within(1e-9));
  }
}
