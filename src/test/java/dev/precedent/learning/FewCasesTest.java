package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FewCasesTest {
  @TempDir Path path;

  @ParameterizedTest
  @ValueSource(ints = {6, 7, 9, 12, 15, 19})
  void aHandfulOfCasesIsLearnedFromAndNoAnswerSkipsReviewOnTheirWord(int count) {
    for (Folder folder :
        List.of(
            Machines.failing(path.resolve("classes"), count),
            Machines.wearing(path.resolve("numbers"), count))) {
      try (Reasoner reasoner = folder.open()) {
        LearnReport report = reasoner.learn();
        Decision decision = reasoner.dryRun(Machines.problem(9, 9));

        assertThat(report.cases()).isEqualTo(count);

        assertThat(decision.candidates()).isNotEmpty();
        assertThat(decision.warnings()).isEmpty();
        assertThat(reasoner.cases().list(0, count))
            .map(each -> reasoner.dryRun(each.problem().known()).status())
            .doesNotContain(Status.SOLVED);
      }
    }
  }

  @Test
  void moreCasesAreSaidToHelpWhereTheyWouldAndNotWhereTheLabelsAreNoise() {
    Random random = new Random(2);
    Folder curved = Machines.of(path.resolve("curved"), Machines.WEAR, 40, AdjustmentTest::wear);
    Folder noise =
        Machines.of(
            path.resolve("noise"), Machines.WEAR, 300, (speed, load) -> random.nextGaussian());

    assertThat(curved.use(Reasoner::learn).outlook())
        .satisfies(each -> assertThat(each.fewerErrors()).isGreaterThan(0.15))
        .returns(80, LearnReport.Outlook::cases);
    assertThat(Output.of("learn", curved.path()).out()).contains("With 80 cases, twice as many");
    assertThat(noise.use(Reasoner::learn).outlook().fewerErrors()).isLessThan(0.05);
  }
}
