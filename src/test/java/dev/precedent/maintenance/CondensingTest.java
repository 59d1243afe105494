package dev.precedent.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleToIntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Condensing where the cases fill several leaves of the index, and where the classes are many. */
class CondensingTest {
  @TempDir Path path;

  /**
   * The figures are those of a search from each case in the order of import, which is the methods'
   * definition.
   */
  @ParameterizedTest
  @CsvSource({
    "PROTOTYPES, 568, 1282085",
    "IB2, 2241, 5612975",
    "IB3, 162, 419891",
    "NOISE, 3447, 8590689",
    "COMPETENCE, 1664, 4481882"
  })
  void theOrderOfTheIndexDoesNotChangeWhatIsKept(Condensing method, int count, int sumOfIds) {
    Random random = new Random(1);
    try (Reasoner reasoner =
        open(5_000, random, x -> random.nextInt(3) == 0 ? random.nextInt(3) : (int) (3 * x))) {
      reasoner.maintenance().condense(method, Maintenance.Mode.APPLY);

      List<Case> kept = reasoner.cases().list(0, 5_000);
      assertThat(
              List.of(
                  kept.size(),
                  kept.stream().mapToInt(each -> Integer.parseInt(each.id().substring(1))).sum()))
          .containsExactly(count, sumOfIds);
    }
  }

  @Test
  void eachOfManyClassesKeepsItsLastCase() {
    Random random = new Random(1);
    try (Reasoner reasoner = open(900, random, x -> random.nextInt(300))) {
      Set<Values> before = solutions(reasoner);

      Batch batch = reasoner.maintenance().condense(Condensing.IB3, Maintenance.Mode.APPLY);

      assertThat(solutions(reasoner)).isEqualTo(before);
      assertThat(batch.casesAfter()).isEqualTo(before.size());
      assertThat(batch.refused())
          .isNotEmpty()
          .allMatch(each -> each.reason().contains("is the last with its solution"));
    }
  }

  private static Set<Values> solutions(Reasoner reasoner) {
    return reasoner.cases().list(0, 900).stream().map(Case::solution).collect(Collectors.toSet());
  }

  private Reasoner open(int cases, Random random, DoubleToIntFunction label) {
    StringBuilder rows = new StringBuilder("id,x,y,fault\n");
    for (int i = 0; i < cases; i++) {
      double x = random.nextDouble();
      rows.append("c%s,%s,%s,f%s\n".formatted(i, x, random.nextDouble(), label.applyAsInt(x)));
    }
    return new Folder(path)
        .with(
            "domain.yaml",
            """
            format: 1
            problem:
              x: {type: number, range: [0, 1]}
              y: {type: number, range: [0, 1]}
            solution:
              fault: {type: category, values: [], open: true}
            """)
        .with("cases.csv", rows.toString())
        .open();
  }
}
