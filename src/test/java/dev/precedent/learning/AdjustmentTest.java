package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Adjusted;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers that follow a curve are adjusted along a learned trend. */
class AdjustmentTest {
  @TempDir static Path learned;
  private static LearnReport report;

  @TempDir Path path;
  private Folder folder;

  static double wear(double speed, double load) {
    return 50 + 20 * Math.sin(speed / 2) + speed * load;
  }

  @BeforeAll
  static void learn() {
    report = Machines.of(learned, Machines.WEAR, 300, AdjustmentTest::wear).use(Reasoner::learn);
  }

  @BeforeEach
  void copy() {
    folder = new Folder(path).copyOf(learned);
  }

  @Test
  void theAnswerIsTheMeanOfTheCitedNumbersWithTheirListedAdjustments() {
    Decision decision = folder.solve(Machines.problem(4, 7));

    assertThat(report.method().adjusted()).containsExactly("wear");
    assertThat(report.after().meanAbsoluteErrors().get("wear"))
        .isLessThan(report.before().meanAbsoluteErrors().get("wear") / 5);
    List<Adjusted> adjustments = Adjusted.among(decision.rules());
    assertThat(adjustments).map(Adjusted::cause).contains("speed", "load").doesNotContain("rpm");
    double mean = 0;
    for (Precedent each : decision.precedents()) {
      double adjusted =
          wearOf(each.solution())
              + adjustments.stream()
                  .mapToDouble(one -> one.amounts().getOrDefault(each.id(), 0.0))
                  .sum();
      assertThat(wearOf(each.adapted())).isCloseTo(adjusted, within(1e-9));
      mean += each.share() * adjusted;
    }
    assertThat(decision.precedents()).hasSizeBetween(1, 25);
    assertThat(wearOf(decision.solution()))
        .isCloseTo(mean, within(1e-6))
        .isCloseTo(wear(4, 7), within(1.5));
    assertThat(decision.calibrated()).isTrue();
  }

  @Test
  void itIsExplainedAndReplayedAsItWasMade() {
    Decision decision = folder.solve(Machines.problem(4, 7));

    assertThat(Output.of("replay", path, decision.id(), "--json").out())
        .containsPattern("\"same\" ?: ?true");
    assertThat(folder.use(reasoner -> reasoner.decisions().get(decision.id())).precedents())
        .isEqualTo(decision.precedents());
    assertThat(Output.of("explain", path, decision.id()).out())
        .contains("  for speed", "  for load", "Adjust wear for speed")
        .doesNotContain("order matters");
  }

  @Test
  void theAnswerMovesWithACitedCaseByItsShare() {
    try (Reasoner reasoner = folder.open()) {
      Decision before = reasoner.dryRun(Machines.problem(4, 7));
      Precedent first = before.precedents().get(0);
      assertThat(
              Output.of("cases", "edit", path, first.id(), "wear=" + (wearOf(first.solution()) + 1))
                  .err())
          .isEmpty();

      assertThat(
              wearOf(reasoner.dryRun(Machines.problem(4, 7)).solution())
                  - wearOf(before.solution()))
          .isCloseTo(first.share(), within(0.05));
    }
  }

  @Test
  void aFindingThatIsMissingAdjustsNothing() {
    Map<String, Object> problem = new HashMap<>(Machines.problem(4, 7));
    problem.remove("load");

    assertThat(Adjusted.among(folder.solve(problem).rules()))
        .map(Adjusted::cause)
        .contains("speed")
        .doesNotContain("load");
  }

  @Test
  void aNumberThatAnAuthorsRuleHasAdaptedIsLeftAlone() {
    Decision plain = folder.solve(Machines.problem(4, 7));
    folder.rule("Ours", "adapt", "Precedent( rank == 1, $s : solution )", "$s.setWear( 1.0 );");

    Decision mixed = folder.solve(Machines.problem(4, 7));

    assertThat(mixed.precedents().get(0).adapted()).hasToString("wear=1");
    assertThat(mixed.precedents().get(1).adapted()).isEqualTo(plain.precedents().get(1).adapted());
  }

  @Test
  void theTrendFollowsARenameAndEndsWhenItsAttributeIsSwitchedOff() {
    Values before = folder.solve(Machines.problem(4, 7)).solution();
    Map<String, Object> renamed = new HashMap<>(Machines.problem(4, 7));
    renamed.put("pace", renamed.remove("speed"));

    assertThat(Output.of("vocabulary", "rename", path, "speed", "pace").status()).isZero();
    Decision after = folder.solve(renamed);
    assertThat(wearOf(after.solution())).isCloseTo(wearOf(before), within(1e-6));
    assertThat(Adjusted.among(after.rules())).map(Adjusted::cause).contains("pace");

    folder.with("domain.yaml", folder.text("domain.yaml").replace("load: {", "load: {weight: 0, "));
    assertThat(folder.solve(renamed))
        .returns(List.of(), each -> Adjusted.among(each.rules()))
        .returns(Status.NEEDS_REVIEW, Decision::status);
  }

  private static double wearOf(Values solution) {
    return solution.number("wear").orElseThrow();
  }

  @Test
  void anAnswerBeyondEveryKnownNumberIsReviewed() {
    assertThat(folder.solve(Machines.problem(11.5, 11.5)).reasons())
        .anyMatch(
            reason ->
                reason.matches("The adjustments take wear to .*, but it is known only from .*"));
  }
}
