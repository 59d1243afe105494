package dev.precedent.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
import dev.precedent.testing.Needs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One slip in a calibrated domain of numbers. */
class MistakenCorrectionTest {
  @TempDir Path path;

  @Test
  void itCausesReviewsAndNoUnreviewedAnswerBeyondTheOtherPrecedents() {
    Reasoner.init(path, InitOptions.of(Needs.data("auto-mpg/auto-mpg.csv"), "mpg"));
    try (Reasoner reasoner = Reasoner.open(path)) {
      Map<String, Object> car =
          new HashMap<>(
              Map.of(
                  "cylinders",
                  6,
                  "displacement",
                  230,
                  "horsepower",
                  100,
                  "weight",
                  3200,
                  "acceleration",
                  16,
                  "model_year",
                  76,
                  "origin",
                  "usa"));
      double usual = reasoner.dryRun(car).solution().number("mpg").orElseThrow();
      reasoner.confirm(reasoner.solve(car).id(), Map.of("mpg", 95));

      assertThat(reasoner.dryRun(car).status()).isEqualTo(Status.NEEDS_REVIEW);
      for (int weight = 2900; weight < 3500; weight += 25) {
        car.put("weight", weight);
        Decision near = reasoner.dryRun(car);
        assertThat(
                near.status() == Status.NEEDS_REVIEW
                    || near.solution().number("mpg").orElseThrow() < usual + 5)
            .as(near.toString())
            .isTrue();
      }
    }
  }
}
