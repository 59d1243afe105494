package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Evaluated;
import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Decision;
import dev.precedent.model.Progress;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code init} learns. */
class QuickLearningTest {
  @TempDir static Path made;
  private static InitResult result;

  @TempDir Path path;
  private Folder folder;

  @BeforeAll
  static void init() {
    Machines.failing(made.resolve("sheet"), 300);
    result =
        Reasoner.init(
            made.resolve("domain"), InitOptions.of(made.resolve("sheet/cases.csv"), "state"));
  }

  @BeforeEach
  void copy() throws IOException {
    FileUtils.copyDirectory(made.resolve("domain").toFile(), path.toFile());
    folder = new Folder(path);
  }

  @Test
  void itChoosesThePrecedentsAndChangesNoWeight() {
    Decision decision = folder.solve(problem());

    assertThat(result.notes()).anyMatch(note -> note.contains("quick learning"));
    assertThat(decision).returns(true, Decision::calibrated).returns(List.of(), Decision::warnings);
    assertThat(decision.precedents())
        .allMatch(each -> each.proximity() != null || each.affinity() != null)
        .flatMap(each -> each.attributes().values())
        .allMatch(score -> score.weight() == 1);
  }

  @Test
  void evaluationRepeatsItInEachFoldOrSaysThatItCannot() {
    try (Reasoner reasoner = folder.open()) {
      Evaluation current = reasoner.evaluate(Folds.of(3));

      assertThat(current.method()).contains("as init does");
      assertThat(current.accuracy())
          .isGreaterThan(
              reasoner.evaluate(Folds.of(3), Evaluated.AUTHORED, Progress.NONE).accuracy() + 0.03);
      assertThat(reasoner.evaluate(Folds.leaveOneOut()).method())
          .contains("without what init learned");
    }
  }

  @Test
  void itGivesWayToAnAuthorsSetting() {
    folder.with(
        "domain.yaml", folder.text("domain.yaml").replaceFirst("(dust: +\\{)", "$1weight: 9, "));

    assertThat(folder.solve(problem()).precedents())
        .hasSize(5)
        .allMatch(each -> each.proximity() == null && each.affinity() == null);
  }

  @Test
  void learnReplacesIt() {
    assertThat(folder.use(Reasoner::learn).result()).isEqualTo(LearnReport.Result.LEARNED);
    assertThat(folder.text("learned/learned.yaml")).doesNotContain("quick");
  }

  @Test
  void withoutItTheAuthoredAnswersAreStillCalibrated() throws IOException {
    FileUtils.deleteDirectory(path.resolve("learned").toFile());

    assertThat(folder.solve(problem()))
        .returns(true, Decision::calibrated)
        .returns(5, each -> each.precedents().size());
  }

  @Test
  void fewCasesGetNone() {
    Machines.failing(path.resolve("sheet"), QuickLearning.LEAST_CASES - 1);

    Reasoner.init(path.resolve("few"), InitOptions.of(path.resolve("sheet/cases.csv"), "state"));

    assertThat(path.resolve("few/learned")).doesNotExist();
  }

  private static Map<String, Object> problem() {
    Map<String, Object> problem = new HashMap<>(Machines.problem(7, 7));
    problem.put("rpm", 420);
    return problem;
  }

  @Test
  void aRenameAsksForNoEditOfWhatWasMeasured() {
    assertThat(Output.of("vocabulary", "rename", path, "speed", "pace"))
        .returns(0, Output::status)
        .extracting(Output::out)
        .asString()
        .doesNotContain("need an edit");
  }
}
