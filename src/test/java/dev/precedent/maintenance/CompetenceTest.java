package dev.precedent.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompetenceTest {
  private static final double[] POINTS = {0, 1, 2, 3, 4, 10, 10.5, 20};

  @Test
  void pointsThatSolveWithinOneFallIntoTheFourCategories() {
    CompetenceModel model =
        new CompetenceModel(
            IntStream.range(0, POINTS.length)
                .mapToObj(
                    i ->
                        IntStream.range(0, POINTS.length)
                            .filter(j -> j != i && Math.abs(POINTS[i] - POINTS[j]) <= 1)
                            .toArray())
                .toList());
    assertThat(IntStream.range(0, POINTS.length).mapToObj(i -> model.category(i).toString()))
        .containsExactly(
            "auxiliary",
            "spanning",
            "spanning",
            "spanning",
            "auxiliary",
            "support",
            "support",
            "pivotal");
    assertThat(model.dispensable()).containsExactly(0, 4, 5, 2);
  }

  @Test
  void anAdaptationRuleChangesWhatACaseSolves(@TempDir Path path) {
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                "{format: 1, problem: {x: {type: number, range: [0, 10]}}, solution: {y: {type:"
                    + " number, tolerance: 0.1}}}")
            .with("cases.csv", "x,y\n1,2\n2,4\n3,6");
    assertThat(folder.use(reasoner -> reasoner.maintenance().health()).competence())
        .containsEntry("pivotal", 3L);
    folder.rule(
        "Scale",
        "adapt",
        "Problem( $x : x ) Precedent( $p : problem, $s : solution )",
        "$s.setY( $s.getY() * $x / $p.getX() );");
    assertThat(folder.use(reasoner -> reasoner.maintenance().health()).competence())
        .containsEntry("support", 3L);
  }

  @Test
  void theIntervalsAreWilsons() {
    assertThat(WilsonInterval.of(8, 10, 1.645).low()).isCloseTo(0.5408, within(1e-4));
    assertThat(WilsonInterval.of(8, 10, 1.645).high()).isCloseTo(0.9314, within(1e-4));
    assertThat(WilsonInterval.of(1, 10, 1.150).low()).isCloseTo(0.0340, within(1e-4));
    assertThat(WilsonInterval.of(1, 10, 1.150).high()).isCloseTo(0.2594, within(1e-4));
  }
}
