package dev.precedent.learning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartsLearningTest {
  @TempDir Path path;

  @Test
  void learningRaisesTheF1OfAPlanAndCalibratesIt() {
    try (Reasoner reasoner = new Folder(path).copyOf(Path.of("examples/repair-plans")).open()) {
      LearnReport report = reasoner.learn();
      Decision decision =
          reasoner.solve(Map.of("machine", "pump", "part", "seal", "power", 60, "fluid", "acid"));

      assertThat(report.after().f1().get("steps")).isGreaterThan(0.9);
      assertThat(report.after().f1().get("tools")).isGreaterThan(0.95);
      assertThat(decision.calibrated()).isTrue();
      assertThat(decision.solution().get("tools"))
          .hasToString("face shield; hoist; seal puller; spanner set");
      assertThat(reasoner.decisions().replay(decision.id()).differences()).isEmpty();
      reasoner.vocabulary().rename("part", "component");
    }
    assertThat(
            new Folder(path)
                .solve(Map.of("machine", "pump", "component", "seal", "power", 60))
                .warnings())
        .isEmpty();
  }

  /** The pinned weight keeps similarity from seeing the fluid, so only a rule can. */
  @ParameterizedTest
  @CsvSource({
    "'list, open: true, threshold: 0.5', open; flush; fix, open; fix, has flush",
    "'category, values: [steel, iron]', steel, iron, is steel"
  })
  void learningProposesARuleForWhatTheVoteMisses(
      String type, String acid, String other, String rule) {
    Random random = new Random(1);
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                """
                format: 1
                problem:
                  size: {type: number, range: [0, 100], weight: 100}
                  fluid: {type: category, values: [water, acid], weight: 0.001}
                solution:
                  work: {type: %s}
                retrieval: {k: 5, vote: equal}
                """
                    .formatted(type))
            .with(
                "cases.csv",
                IntStream.range(0, 150)
                    .mapToObj(
                        i ->
                            100 * random.nextDouble()
                                + (i % 5 == 0 ? ",acid," + acid : ",water," + other))
                    .collect(joining("\n", "size,fluid,work\n", "\n")));

    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.learn().rules())
          .map(LearnReport.Rule::name)
          .contains("Learned: work " + rule + " where fluid == acid");
      assertThat(reasoner.dryRun(Map.of("size", 50, "fluid", "acid")).solution().get("work"))
          .hasToString(acid);
    }
  }
}
