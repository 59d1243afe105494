package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Decision;
import dev.precedent.model.Progress;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublicDataTest {
  @TempDir Path path;

  @Test
  void noSetLosesAColumnAndTheSmallOnesAverage90PercentAfterInitAlone() throws IOException {
    List<Double> accuracies = new ArrayList<>();
    for (String set :
        List.of(
            "heart-c",
            "wdbc",
            "soybean",
            "hypothyroid",
            "dermatology",
            "ai4i",
            "steel-plates",
            "segment",
            "waveform-40")) {
      String header = Files.readAllLines(Needs.data(set + "/" + set + ".csv")).get(0);
      InitOptions options =
          InitOptions.of(
              Needs.data(set + "/" + set + ".csv"), header.substring(header.lastIndexOf(',') + 1));
      assertThat(Reasoner.previewInit(options, Progress.NONE).attributes())
          .as(set)
          .noneMatch(column -> column.leftOut().matches(".*(leak|id-like).*"));
      // The large sets take minutes, and are left to the benchmark.
      if (!List.of("hypothyroid", "ai4i", "waveform-40").contains(set)) {
        InitResult result = Reasoner.init(path.resolve(set), options);
        accuracies.add(
            result.classes().stream().mapToDouble(each -> each.recall() * each.cases()).sum()
                / result.classes().stream().mapToInt(Evaluation.ClassResult::cases).sum());
      }
    }
    assertThat(accuracies.stream().mapToDouble(Double::doubleValue).average().orElseThrow())
        .as("%s", accuracies)
        .isGreaterThanOrEqualTo(0.9);
  }

  @Test
  void theRowNumberAndFailureFlagsOfAi4iAreLeftOut() {
    InitResult result = init("d", "originals/ai4i2020.csv", "Machine failure");
    assertThat(result.attributes())
        .filteredOn(column -> !column.leftOut().isEmpty())
        .extracting(InitResult.Column::column)
        .containsExactly("UDI", "Product ID", "TWF", "HDF", "PWF", "OSF", "RNF");
    Decision decision =
        new Folder(path.resolve("d"))
            .solve(Map.of("Torque [Nm]", 42.8, "Type", "M", "tool_wear", 0, "TWF", 1));
    assertThat(decision.solution().text("machine_failure")).hasValue("0");
  }

  @Test
  void initFindsTheRareClassesOfHypothyroidAndItsArffHoldsTheCasesOfItsCsv() {
    assertThat(init("d", "originals/hypothyroid.arff", "Class").classes())
        .filteredOn(each -> each.cases() >= Evaluation.MEASURABLE)
        .hasSize(3)
        .allMatch(each -> each.recall() > 0.8);
    try (Reasoner reasoner = Reasoner.open(path.resolve("d"))) {
      assertThat(reasoner.cases().importFile(Needs.data("hypothyroid/hypothyroid.csv")).unchanged())
          .isEqualTo(3772);
    }
  }

  @Test
  void fuelUseIsEstimatedFarBetterThanByTheMean() {
    init("d", "auto-mpg/auto-mpg.csv", "mpg");
    Evaluation result =
        new Folder(path.resolve("d")).use(reasoner -> reasoner.evaluate(Folds.of(3)));
    assertThat(result.meanAbsoluteError()).isLessThan(0.4 * result.baseline().meanAbsoluteError());
    assertThat(result.accuracy()).isNull();
  }

  private InitResult init(String name, String file, String solution) {
    return Reasoner.init(path.resolve(name), InitOptions.of(Needs.data(file), solution));
  }
}
