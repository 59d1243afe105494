package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.evaluation.Folds;
import dev.precedent.formats.ReadOptions;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Decision;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.PublicContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicContentTest {
  @TempDir Path path;

  @Test
  void learningFromShortNotesFinds65PercentOfFailureModes() throws IOException {
    Reasoner.init(path, InitOptions.of(Needs.data("text/failure-modes_train.csv"), "failure_mode"));

    assertThat(accuracyAfterLearning("text/failure-modes_dev.csv", "text/failure-modes_test.csv"))
        .isGreaterThanOrEqualTo(0.65);
  }

  @ParameterizedTest
  @CsvSource({"GunPoint, 0.913", "ECG200, 0.88"})
  void aMeasureChosenOnTrainingSeriesReachesTheBaseline(String set, double baseline)
      throws IOException {
    Reasoner.init(
        path,
        InitOptions.of(Needs.data("series/" + set + "_TRAIN.csv"), "class")
            .withType("t", "series"));

    assertThat(accuracyAfterLearning("series/" + set + "_TEST.csv"))
        .isGreaterThanOrEqualTo(baseline);
  }

  @Test
  void aDescribedProblemBringsBackPastActions() {
    Reasoner.init(path, InitOptions.of(Needs.data("text/aircraft-logbook.csv"), "ACTION"));

    Decision decision =
        new Folder(path).solve(Map.of("PROBLEM", "oil is leeking at the rocker cover"));

    assertThat(decision.precedents())
        .hasSize(5)
        .allMatch(each -> each.solution().toString().matches(".*(GASKET|SCREW|ROCKER).*"));
  }

  @Test
  void moleculesReach87Percent() throws IOException {
    Reasoner.init(
        path.resolve("d"),
        InitOptions.of(PublicContent.molecules(Needs.data("graphs/MUTAG"), path), "mutagenic"));

    assertThat(
            new Folder(path.resolve("d"))
                .use(reasoner -> reasoner.evaluate(Folds.leaveOneOut()))
                .accuracy())
        .isGreaterThanOrEqualTo(0.87);
  }

  @Test
  void digitsFromPngFilesReachTheTarget() throws IOException {
    Reasoner.init(
        path.resolve("d"),
        InitOptions.of(PublicContent.digits(Needs.data("images/digits.csv"), path), "digit"));

    assertThat(
            new Folder(path.resolve("d"))
                .use(reasoner -> reasoner.evaluate(Folds.read(Needs.data("images/folds.txt"))))
                .accuracy())
        .isGreaterThanOrEqualTo(0.987);
  }

  private double accuracyAfterLearning(String... files) throws IOException {
    List<Boolean> right = new ArrayList<>();
    try (Reasoner reasoner = Reasoner.open(path)) {
      reasoner.learn();
      for (String file : files) {
        List<String> lines = Files.readAllLines(Needs.data(file));
        reasoner.readProblems(
            Needs.data(file),
            ReadOptions.DEFAULT,
            row -> {
              Value answer =
                  reasoner
                      .dryRun(row.problem().known())
                      .candidates()
                      .get(0)
                      .solution()
                      .known()
                      .values()
                      .iterator()
                      .next();
              right.add(lines.get((int) row.row() - 1).endsWith("," + answer));
            });
      }
    }
    return (double) Collections.frequency(right, true) / right.size();
  }
}
