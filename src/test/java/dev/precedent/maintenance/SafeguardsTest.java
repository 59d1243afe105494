package dev.precedent.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the built-in rules leave to a person. */
class SafeguardsTest {
  @TempDir Path path;

  @Test
  void aRareCaseAmongOthersAndACorrectionStay() {
    StringBuilder cases = new StringBuilder("id,x,disease\nodd,10.5,rare\nslip,20.5,flu\n");
    IntStream.range(0, 80)
        .forEach(x -> cases.append("c%d,%d,%s\n".formatted(x, x, x < 40 ? "cold" : "flu")));
    IntStream.range(0, 8).forEach(x -> cases.append("r%d,%d,rare\n".formatted(x, 92 + x)));
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\n"
                    + "problem:\n"
                    + "  x: {type: number, range: [0, 100]}\n"
                    + "solution:\n"
                    + "  disease: {type: category, values: [cold, flu, rare]}\n")
            .with("cases.csv", cases.toString());
    try (Reasoner reasoner = folder.open()) {
      String corrected =
          reasoner.confirm(reasoner.solve(Map.of("x", 60.5)).id(), Map.of("disease", "cold")).id();
      Batch batch = reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
      assertThat(batch.refused())
          .anyMatch(
              each ->
                  each.cases().equals(List.of("odd"))
                      && each.reason().contains("A person should check"));
      reasoner.maintenance().condense(Condensing.NOISE, Maintenance.Mode.APPLY);
      assertThat(reasoner.cases().list(0, 100))
          .extracting(Case::id)
          .contains("odd", corrected)
          .doesNotContain("slip");
    }
  }

  @Test
  void prototypesKeepTheClassesWhereTheirNumbersDiffer() {
    try (Reasoner reasoner = new Folder(path).copyOf(Path.of("examples/pump-faults")).open()) {
      reasoner.learn();
      Effect effect =
          reasoner.maintenance().condense(Condensing.PROTOTYPES, Maintenance.Mode.PREVIEW).effect();

      assertThat(effect.after().accuracy()).isGreaterThan(effect.before().accuracy() - 0.1);
    }
  }
}
