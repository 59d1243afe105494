package dev.precedent.learning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that no single attribute parts are found through a learned embedding. */
class EmbeddingTest {
  @TempDir static Path learned;
  private static LearnReport report;

  @TempDir Path path;
  private Folder folder;

  @BeforeAll
  static void learn() {
    report =
        Machines.of(
                learned,
                Machines.YAML,
                400,
                (speed, load) -> Math.hypot(speed - 5, load - 5) > 3.5 ? "failed" : "ok")
            .use(Reasoner::learn);
  }

  @BeforeEach
  void copy() {
    folder = new Folder(path).copyOf(learned);
  }

  @Test
  void eachPrecedentShowsItsAffinityAndVotesForItsOwnSolution() {
    Decision decision = folder.solve(Machines.problem(7, 7));

    assertThat(report.method().embedding()).isPositive();
    assertThat(report.after().accuracy())
        .isGreaterThan(0.95)
        .isGreaterThan(report.before().accuracy() + 0.1);
    assertThat(decision.solution()).hasToString("state=ok");
    assertThat(decision.precedents())
        .hasSizeBetween(1, 25)
        .allSatisfy(each -> assertThat(each.affinity()).isBetween(0.0, 1.0))
        .allMatch(each -> each.adapted().equals(each.solution()));
    assertThat(folder.use(reasoner -> reasoner.decisions().get(decision.id())).precedents())
        .isEqualTo(decision.precedents());
    assertThat(Output.of("explain", path, decision.id()).out()).contains("affinity");
  }

  @Test
  void casesThatTheNetworkHasNeverSeenOverruleWhatItExpects() {
    Random random = new Random(1);
    Path more =
        folder.file(
            "more.csv",
            Stream.generate(
                    () ->
                        (5 + random.nextGaussian() / 5)
                            + ","
                            + (5 + random.nextGaussian() / 5)
                            + ",5,5,red,true,failed\n")
                .limit(25)
                .collect(joining("", "speed,load,age,dust,paint,spare,state\n", "")));

    assertThat(Output.of("import", path, more).status()).isZero();

    assertThat(folder.solve(Machines.problem(5, 5)).candidates().get(0).solution())
        .hasToString("state=failed");
  }

  @Test
  void aDamagedNetworkIsSetAside() throws IOException {
    try (Stream<Path> files = Files.list(path.resolve("learned"))) {
      Files.writeString(
          files
              .filter(each -> each.getFileName().toString().startsWith("neural"))
              .findFirst()
              .orElseThrow(),
          "{}");
    }

    assertThat(folder.solve(Machines.problem(7, 7)))
        .returns(Status.NEEDS_REVIEW, Decision::status)
        .satisfies(
            each ->
                assertThat(each.warnings())
                    .singleElement()
                    .asString()
                    .contains("neural-", "was changed"));
  }
}
