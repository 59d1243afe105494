package dev.precedent.maintenance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RetentionTest {
  private static final String YAML =
      "format: 1\n"
          + "problem: {x: {type: number, range: [0, 100]}}\n"
          + "solution: {y: {type: category, values: [low, high]}}\n"
          + "retrieval: {k: 1}\n";

  @TempDir Path path;

  @Test
  void ib2KeepsOnlyWhatItGotWrong() {
    assertThat(stream("maintain: {policy: ib2}", "", 60, x -> x > 50)).hasSizeBetween(2, 12);
  }

  @Test
  void ib3KeepsFewOnceSomeAreAcceptable() {
    assertThat(stream("maintain: {policy: ib3}", "", 200, x -> x > 50)).hasSizeLessThan(60);
  }

  @Test
  void ib3RetiresACaseWithABadRecord() {
    String rows =
        IntStream.range(0, 20)
            .mapToObj(i -> "c" + i + "," + (i < 10 ? i + ",low\n" : 80 + i + ",high\n"))
            .collect(joining());
    Folder folder =
        new Folder(path)
            .with("domain.yaml", YAML + "maintain: {policy: ib3}")
            .with("cases.csv", "id,x,y\nwrong,30,high\n" + rows);
    try (Reasoner reasoner = folder.open()) {
      // Each is nearer to the wrong case than to any earlier one.
      DoubleStream.iterate(8, gap -> gap / -3)
          .limit(6)
          .forEach(
              gap ->
                  reasoner.confirm(reasoner.solve(Map.of("x", 30 + gap)).id(), Map.of("y", "low")));
      assertThat(reasoner.cases().find("wrong")).isEmpty();
    }
  }

  @Test
  void aCapForgetsTheOldestButNeverTheLastOfASolution() {
    assertThat(stream("maintain: {maxCases: 5}", "old,10,low\n", 12, x -> true))
        .hasSize(6)
        .extracting(Case::id)
        .contains("l")
        .doesNotContain("old", "h");
  }

  @Test
  void anAgeLimitForgets() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", YAML + "maintain: {maxAge: 30}")
            .with("cases.csv", "id,x,y\nold,1,low");
    folder.cases();
    Jdbi.create("jdbc:sqlite:" + path.resolve("precedent.db"))
        .useHandle(handle -> handle.execute("UPDATE revisions SET at = '2020-01-01T00:00:00Z'"));
    Decision confirmed =
        folder.use(reasoner -> reasoner.confirm(reasoner.solve(Map.of("x", 2)).id(), Map.of()));
    assertThat(folder.cases()).extracting(Case::id).containsExactly(confirmed.id());
  }

  @ParameterizedTest
  @EnumSource(Condensing.class)
  void eachWayToCondenseKeepsTheAnswersAndEveryClass(Condensing method) {
    String rows =
        IntStream.range(0, 300)
            .mapToObj(i -> i / 3.0 + "," + ((i > 150) != (i % 50 == 25) ? "high" : "low"))
            .collect(joining("\n", "x,y\n", ""));
    try (Reasoner reasoner =
        new Folder(path).with("domain.yaml", YAML).with("cases.csv", rows).open()) {
      Batch preview = reasoner.maintenance().condense(method, Maintenance.Mode.PREVIEW);
      assertThat(preview.effect().after().accuracy())
          .isGreaterThan(preview.effect().before().accuracy() - 0.15);
      assertThat(reasoner.maintenance().condense(method, Maintenance.Mode.APPLY).proposals())
          .isEqualTo(preview.proposals());
      assertThat(reasoner.cases().count()).isBetween(2L, method == Condensing.NOISE ? 294L : 160L);
      assertThat(reasoner.dryRun(Map.of("x", 98.5)).solution()).hasToString("y=high");
      assertThat(reasoner.cases().history(preview.proposals().get(0).cases().get(0))).hasSize(1);
    }
  }

  private List<Case> stream(String settings, String rows, int count, IntPredicate high) {
    Random random = new Random(1);
    try (Reasoner reasoner =
        Reasoner.open(
            new Folder(path)
                .with("domain.yaml", YAML + settings)
                .with("cases.csv", "id,x,y\n" + rows + "l,0,low\nh,100,high")
                .path(),
            "jdbc:sqlite::memory:")) {
      random
          .ints(count, 0, 100)
          .forEach(
              x ->
                  reasoner.confirm(
                      reasoner.solve(Map.of("x", x)).id(),
                      Map.of("y", high.test(x) ? "high" : "low")));
      return reasoner.cases().list(0, 999);
    }
  }
}
