package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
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

/** What was learned, after the domain has changed. */
class ChangeTest {
  private static final String HEADER = "speed,load,age,dust,paint,spare,state";

  @TempDir static Path original;
  @TempDir Path path;
  private Folder folder;

  @BeforeAll
  static void learn() {
    Machines.failing(original, 400).use(Reasoner::learn);
  }

  @BeforeEach
  void copy() {
    folder = new Folder(path).copyOf(original);
  }

  private Decision usual() {
    return folder.solve(Machines.problem(9, 9));
  }

  private Decision with(String name, Object value) {
    Map<String, Object> problem = new HashMap<>(Machines.problem(9, 9));
    problem.put(name, value);
    return folder.solve(problem);
  }

  @Test
  void aNewValueAndANewColumnLeaveOtherAnswersAsTheyWere() {
    Decision before = usual();
    Path file =
        folder.file(
            "more.csv",
            HEADER + ",oil\n1,1,1,1,blue,no,ok,3\n2,1,1,1,red,no,ok,5\n1,2,1,1,red,no,ok,4\n");
    assertThat(Output.of("import", path, file, "--extend").out())
        .contains("What was learned still serves", "blue");
    assertThat(usual())
        .returns(Status.SOLVED, Decision::status)
        .returns(before.confidence(), Decision::confidence)
        .returns(List.of(), Decision::warnings);
    assertThat(with("paint", "blue").reasons())
        .anyMatch(reason -> reason.contains("paint = \"blue\" is new since it was measured"));
    folder.use(reasoner -> reasoner.vocabulary().rename("paint", "colour"));
    folder.use(reasoner -> reasoner.vocabulary().rename("colour", "paint"));
    assertThat(with("paint", "blue").calibrated()).isFalse();
    folder.use(Reasoner::learn);
    assertThat(with("paint", "blue").calibrated()).isTrue();
  }

  @Test
  void soDoEditsByHand() {
    folder.with(
        "domain.yaml",
        Machines.YAML
            .replace("[red,", "[blue, red,")
            .replace("  spare:", "  oil: {type: boolean}\n  spare:"));
    assertThat(usual().status()).isEqualTo(Status.SOLVED);
    assertThat(with("oil", true).status()).isEqualTo(Status.NEEDS_REVIEW);
  }

  @Test
  void anEditedWeightCountsAndNoAnswerSkipsReview() {
    double learned = usual().precedents().get(0).attributes().get("speed").weight();
    folder.with(
        "domain.yaml", Machines.YAML.replace("{type: boolean}", "{type: boolean, weight: 3}"));
    Decision decision = usual();
    assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(decision.warnings()).singleElement().asString().contains("spare", "still serves");
    assertThat(decision.precedents().get(0).attributes().get("spare").weight()).isEqualTo(3);
    assertThat(decision.precedents().get(0).attributes().get("speed").weight()).isEqualTo(learned);
  }

  @Test
  void afterCondensingItServesAndLearnCalibratesItAgain() {
    try (Reasoner reasoner = folder.open()) {
      reasoner.maintenance().condense(Condensing.IB2, Maintenance.Mode.APPLY);
      assertThat(reasoner.dryRun(Machines.problem(9, 9)).reasons())
          .anyMatch(reason -> reason.contains("fewer than half"));
      reasoner.learn();
      assertThat(reasoner.dryRun(Machines.problem(9, 9)))
          .returns(true, Decision::calibrated)
          .returns("failed", each -> each.solution().get("state").toString());
    }
  }

  @Test
  void anErasureKeepsItUntilItIsLearnedAgain() {
    usual();
    assertThat(Output.of("erase", path, "--case", "case-9").out()).contains("It still serves");
    assertThat(usual())
        .returns(Status.SOLVED, Decision::status)
        .returns(true, Decision::calibrated);
    folder.use(Reasoner::learn);
    assertThat(Knowledge.read(path).policy().renewal()).isEmpty();
  }

  @Test
  void whatCannotOutliveAnErasureLeavesEveryAnswerToReview() {
    folder.with(
        "domain.yaml",
        Machines.YAML.replace("age: {type: number,", "age: {type: number, unit: d,"));
    usual();
    assertThat(Output.of("erase", path, "--case", "case-9").out()).contains("is deleted");
    assertThat(path.resolve(Learned.FILE)).doesNotExist();
    assertThat(usual().status()).isEqualTo(Status.NEEDS_REVIEW);
  }
}
