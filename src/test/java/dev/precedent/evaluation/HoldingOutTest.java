package dev.precedent.evaluation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HoldingOutTest {
  private static final String YAML =
      """
      format: 1
      problem:
        x: {type: number, range: [0, 100]}
        patient: {type: category, open: true, weight: 0}
        day: {type: date, weight: 0}
      solution: {y: {type: category, values: [a, b]}}
      retrieval: {k: 1}
      """;

  @TempDir Path path;

  @Test
  void aGroupNeverAnswersItself() {
    Folder folder =
        cases(
            IntStream.range(0, 40)
                .mapToObj(i -> "%d,p%d,,%s".formatted(i / 4, i / 4, i / 4 % 2 == 0 ? "a" : "b")));
    assertThat(folder.use(reasoner -> reasoner.evaluate(Folds.leaveOneOut())).accuracy())
        .isEqualTo(1);
    assertThat(
            Output.of("evaluate", path, "--by-group", "Patient", "--json")
                .json()
                .get("accuracy")
                .asDouble())
        .isZero();
    assertThat(Output.of("evaluate", path, "--by-time", "day").err())
        .contains("has no single value of day");
  }

  @Test
  void aPeriodIsAnsweredFromEarlierOnesAlone() {
    Folder folder =
        cases(
            Stream.of("1,,2024-03-01,b", "1,,2024-03-01,b", "1,,2024-01-01,a", "1,,2024-01-02,a"));
    Evaluation byDay = folder.use(reasoner -> reasoner.evaluate(Folds.byTime("day", 2)));
    assertThat(byDay.confusion()).isEqualTo(Map.of("b", Map.of("a", 2)));
    assertThat(
            Output.of("evaluate", path, "--folds", "2", "--by-time", "--json")
                .json()
                .at("/confusion/a/b")
                .asInt())
        .isEqualTo(2);
  }

  @Test
  void anIgnoredDateStaysADateAndAnIgnoredNameIsFoundInAnyLetterCase() {
    Path file =
        new Folder(path)
            .file(
                "in.csv",
                IntStream.range(10, 30)
                    .mapToObj(
                        i ->
                            "%d,Ann%d,2024-01-%d,%s"
                                .formatted(i % 7, i / 2, i, i % 2 == 0 ? "a" : "b"))
                    .collect(joining("\n", "x,patient,day,y\n", "")));
    Path domain = path.resolve("d");
    assertThat(
            Output.of(
                    "init",
                    domain,
                    "--from",
                    file,
                    "--solution",
                    "y",
                    "--ignore",
                    "day",
                    "--ignore",
                    "patient")
                .status())
        .isZero();
    assertThat(
            Output.of("evaluate", domain, "--by-time", "day", "--folds", "2", "--json")
                .json()
                .get("cases")
                .asInt())
        .isEqualTo(10);
    assertThat(
            Output.of("retrieve", domain, "x=1", "--where", "patient == ANN7", "--json")
                .json()
                .get("precedents"))
        .hasSize(2);
  }

  @Test
  void theRocAreaCountsATieAsHalf() {
    // Both of a are found, and one of the three of b is taken for a.
    Evaluation result =
        cases(Stream.of("0,,,a", "1,,,a", "5,,,b", "50,,,b", "51,,,b"))
            .use(reasoner -> reasoner.evaluate(Folds.leaveOneOut()));
    assertThat(result.rocArea()).isCloseTo(5 / 6.0, within(1e-9));
    assertThat(result.byConfidence()).containsExactly(new Evaluation.Answered(1, 0.8, 1));
    assertThat(result.calibration()).containsExactly(new Evaluation.Bin(1, 0.8, 5));
    assertThat(result.roc().get(0).points())
        .containsExactly(
            new Evaluation.Rates(0, 0),
            new Evaluation.Rates(1 / 3.0, 1),
            new Evaluation.Rates(1, 1));
  }

  private Folder cases(Stream<String> rows) {
    return new Folder(path)
        .with("domain.yaml", YAML)
        .with("cases.csv", rows.collect(joining("\n", "x,patient,day,y\n", "")));
  }
}
