package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.model.Decision;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final Map<String, Object> CHILD =
      Map.of(
          "age",
          8,
          "temperature",
          39,
          "days",
          2,
          "cough",
          false,
          "exudate",
          true,
          "nodes",
          "tender");

  @TempDir Path path;

  @Test
  void rulesImproveTheRepairEstimate() {
    Folder folder = example("pump-faults");
    Evaluation adapted = folder.use(reasoner -> reasoner.evaluate(Folds.leaveOneOut()));
    Evaluation plain =
        folder.with("rules/repair.drl", "").use(reasoner -> reasoner.evaluate(Folds.leaveOneOut()));
    assertThat(adapted.accuracy()).isGreaterThan(0.85);
    assertThat(adapted.meanAbsoluteError()).isLessThan(0.6 * plain.meanAbsoluteError());
  }

  @Test
  void anAntibioticIsAskedAboutSubstitutedDosedAndSigned() {
    try (Reasoner reasoner = example("sore-throat").open()) {
      assertThat(reasoner.solve(CHILD).questions())
          .extracting(Question::attribute)
          .containsExactlyInAnyOrder("penicillinAllergy", "weight");
      Map<String, Object> allergic = new HashMap<>(CHILD);
      allergic.putAll(Map.of("penicillinAllergy", true, "weight", 25));
      Decision decision = reasoner.solve(allergic);
      assertThat(decision.solution())
          .hasToString("diagnosis=strep throat, treatment=azithromycin, dose=300");
      assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      allergic.put("drooling", true);
      assertThat(reasoner.solve(allergic).status()).isEqualTo(Status.ABSTAINED);
    }
  }

  @Test
  void aNeedBeyondEveryBlockGetsTheVeryLimitOfTheNearest() {
    Decision decision =
        example("design-blocks")
            .solve(Map.of("rate", 400, "bits", 16, "supply", 2.5, "node", "65nm"));
    assertThat(decision.reasons()).contains("The nearest block reaches only 100 MS/s");
    assertThat(decision.precedents().get(0).bestPoint().binding())
        .containsExactly("bits + 2 * log(rate) / log(10) <= 18");
  }

  @Test
  void aDomainInsideAJarNeedsNoFileOnDisk() throws IOException {
    Path jar = path.resolve("app.jar");
    try (FileSystem archive = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      new Folder(archive.getPath("/domains/throat")).copyOf(Path.of("examples/sore-throat"));
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(loader);
      try (Reasoner reasoner = Reasoner.openResources("domains/throat")) {
        Decision decision = reasoner.solve(CHILD);
        assertThat(decision.questions()).hasSize(2);
        reasoner.confirm(decision.id(), Map.of("diagnosis", "mononucleosis"));
        assertThat(reasoner.retrieve(CHILD).get(0).id()).isEqualTo(decision.id());
      }
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
    assertThat(path.toFile().list()).containsExactly("app.jar");
  }

  private Folder example(String name) {
    return new Folder(path).copyOf(Path.of("examples", name));
  }
}
