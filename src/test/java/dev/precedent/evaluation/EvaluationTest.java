package dev.precedent.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluationTest {
  @TempDir Path path;
  private Folder folder;

  /** With k = 1 each point is answered by its nearest: 0 and 1, 3 by 1, 8 and 9. */
  @BeforeEach
  void makeFivePointsOnALine() {
    folder =
        new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\n"
                    + "problem: {x: {type: number, range: [0, 10]}}\n"
                    + "solution: {y: {type: category, values: [a, b]}, z: {type: number}}\n"
                    + "retrieval: {k: 1}")
            .with("cases.csv", "x,y,z\n0,a,0\n1,a,10\n3,b,30\n8,b,80\n9,b,90");
  }

  @Test
  void leavingOneOutGivesTheFiguresWorkedByHand() {
    Evaluation result = folder.use(reasoner -> reasoner.evaluate(Folds.leaveOneOut()));
    assertThat(result.accuracy()).isEqualTo(0.8);
    assertThat(result.balancedAccuracy()).isCloseTo(5 / 6.0, within(1e-9));
    assertThat(result.calibrationError()).isCloseTo(0.2, within(1e-9));
    assertThat(result.confusion())
        .isEqualTo(Map.of("a", Map.of("a", 2), "b", Map.of("a", 1, "b", 2)));
    assertThat(result.classes().get(0)).isEqualTo(new Evaluation.ClassResult("a", 2, 1, 2 / 3.0));
    assertThat(result.meanAbsoluteError()).isEqualTo(12);
    assertThat(result.baseline().accuracy()).isEqualTo(0.6);
    assertThat(result.baseline().meanAbsoluteError()).isEqualTo(43);
    assertThat(folder.use(reasoner -> reasoner.decisions().latest(1)).size()).isZero();
  }

  @Test
  void aFoldIsHiddenWhole() {
    Evaluation result =
        folder.use(
            reasoner ->
                reasoner.evaluate(
                    Folds.read(folder.file("folds.txt", "0\r\n0\r\n1\r\n1\r\n1\r\n\r\n"))));
    assertThat(result.accuracy()).isZero();
    assertThat(result.baseline().accuracy()).isZero();
  }

  @Test
  void rulesTakePartAndAnAbstentionCountsByItsFirstCandidate() {
    folder
        .rule("Fix", "adapt", "Problem( x == 3 ) Precedent( $s : solution )", "$s.setY( \"b\" );")
        .rule("Never", "revise", "", "insert( new Abstain( \"no\" ) );");
    Evaluation result = folder.use(reasoner -> reasoner.evaluate(Folds.of(5)));
    assertThat(result.accuracy()).isEqualTo(1);
    assertThat(result.statuses()).containsEntry("abstained", 5);
  }

  @Test
  void foldsThatDoNotFitAreRefused() {
    assertThatThrownBy(
            () -> folder.use(reasoner -> reasoner.evaluate(Folds.read(folder.file("f", "0\n1")))))
        .hasMessageContaining("has 2 fold numbers, but the domain has 5 cases");
    assertThatThrownBy(
            () ->
                folder.use(
                    reasoner -> reasoner.evaluate(Folds.read(folder.file("f", "0\n".repeat(5))))))
        .hasMessageContaining("two folds or more");
  }
}
