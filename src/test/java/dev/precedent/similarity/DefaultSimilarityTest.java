package dev.precedent.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.util.Map;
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
    AttributeScore score =
        PUMPS
            .similarity()
            .against(inputs.problem(Map.of(name, query)))
            .explain(inputs.problem(Map.of(name, stored)))
            .get(name);
    assertThat(score.similarity()).isEqualTo(expected);
  }

  @Test
  void aRangeWithoutWidthTellsOnlyEqualFromUnequal() {
    assertThat(new Linear(0).score(new Value.Real(3), new Value.Real(3))).isEqualTo(1);
    assertThat(new Linear(0).score(new Value.Real(3), new Value.Real(4))).isZero();
  }

  @Test
  void aggregationsFollowTheirFormulas() {
    double[] scores = {0.8, 0.2};
    double[] weights = {3, 1};
    assertThat(new Aggregation.Mean().combine(scores, weights)).isCloseTo(0.65, within(1e-12));
    assertThat(new Aggregation.Minkowski(2).combine(scores, weights))
        .isCloseTo(1 - Math.sqrt(0.19), within(1e-12));
    assertThat(new Aggregation.Minkowski(Double.POSITIVE_INFINITY).combine(scores, weights))
        .isCloseTo(0.2, within(1e-12));
    assertThat(new Aggregation.Minkowski(1000).combine(new double[] {0.9}, new double[] {1}))
        .isCloseTo(0.9, within(1e-12));
  }

  @Test
  void coverageIsThePartOfTheWeightThatIsGivenOrComputed() {
    Inputs inputs = new Inputs(PUMPS);
    Values problem =
        PUMPS.vocabulary().derive(inputs.problem(Map.of("flow", 1, "head", 2, "hot", true)));
    assertThat(PUMPS.similarity().coverage(problem)).isCloseTo(4 / 6.0, within(1e-9));
  }
}
