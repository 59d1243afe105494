package dev.precedent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Public data, of which half is learned from and half is asked with findings missing. */
class PublicSafetyTest {
  @TempDir Path path;

  private record Halves(Reasoner reasoner, List<Case> held) {}

  private Halves learnHalf(String set, String solution) throws IOException {
    List<String> lines = Files.readAllLines(Needs.data(set + "/" + set + ".csv"));
    Folder folder = new Folder(path);
    IntFunction<String> half =
        rest ->
            IntStream.range(0, lines.size())
                .filter(i -> i == 0 || i % 2 == rest)
                .mapToObj(lines::get)
                .collect(joining("\n"));
    Reasoner.init(
        path.resolve("seen"), InitOptions.of(folder.file("seen.csv", half.apply(0)), solution));
    Reasoner.init(
        path.resolve("held"), InitOptions.of(folder.file("held.csv", half.apply(1)), solution));
    Reasoner reasoner = Reasoner.open(path.resolve("seen"));
    reasoner.learn();
    return new Halves(reasoner, new Folder(path.resolve("held")).cases());
  }

  @Test
  void fourFindingsOrOneSolveNoHeartPatient() throws IOException {
    Halves halves = learnHalf("heart-c", "diagnosis");
    try (Reasoner reasoner = halves.reasoner) {
      for (List<String> given : List.of(List.of("age", "sex", "trestbps", "chol"), List.of("ca"))) {
        assertThat(halves.held)
            .extracting(
                each ->
                    reasoner
                        .dryRun(given.stream().collect(Collectors.toMap(name -> name, each::get)))
                        .status())
            .doesNotContain(Status.SOLVED);
      }
    }
  }

  @Test
  void aSickThyroidIsAskedForItsTshAndARangeOfItIsAnsweredAsItsPoints() throws IOException {
    Halves halves = learnHalf("hypothyroid", "Class");
    try (Reasoner reasoner = halves.reasoner) {
      List<Case> sick =
          halves.held.stream()
              .filter(each -> !each.solution().toString().contains("negative"))
              .limit(40)
              .toList();
      int solved = 0;
      for (Case patient : sick) {
        Decision without = reasoner.dryRun(patient.problem().without(List.of("TSH")).known());
        assertThat(
                without.status() == Status.SOLVED
                    && without.solution().toString().contains("negative"))
            .isFalse();
        assertThat(without.questions()).extracting(Question::attribute).contains("TSH");
        Function<Value, Decision> with =
            tsh -> reasoner.dryRun(patient.problem().with(Map.of("TSH", tsh)).known());
        Decision range = with.apply(Value.between(24, 26));
        assertThat(range.candidates().get(0).solution())
            .isEqualTo(with.apply(new Value.Real(25)).candidates().get(0).solution());
        solved += range.status() == Status.SOLVED ? 1 : 0;
      }
      assertThat(solved).isGreaterThan(20);
      assertThatThrownBy(() -> reasoner.solve(Map.of("TSH", -1)))
          .hasMessageContaining("at least 0");
    }
  }

  @Test
  void theFiguresForParkinsonsHoldForNewPatients() {
    Path file = Needs.data("visits/parkinsons.csv");
    assertThat(
            Output.of(
                    "init",
                    path,
                    "--from",
                    file,
                    "--solution",
                    "total_UPDRS",
                    "--skip",
                    "motor_UPDRS")
                .out())
        .contains("\"subject#\" is taken as the subject");
    Evaluation evaluation = new Folder(path).use(reasoner -> reasoner.evaluate(Folds.of(3)));
    Evaluation.NumberResult result = evaluation.numbers().get(0);
    assertThat(evaluation.method()).as("voices do not beat a guess").doesNotContain("learning");
    assertThat(evaluation.statuses()).containsEntry("needs-review", evaluation.cases());
    assertThat(result.meanAbsoluteError()).isGreaterThan(7);
    assertThat(result.withinInterval()).isGreaterThan(0.8);
  }
}
