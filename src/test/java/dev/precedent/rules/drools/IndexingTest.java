package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexingTest {
  private static final List<String> OPERATORS = List.of("==", "<", "<=", ">", ">=");

  /**
   * A rule's condition, and the same in Java over the problem's flow and a precedent's solution.
   */
  private record Probe(String drl, BiPredicate<Values, Values> holds) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void manyRulesWithEqualConstantsInOtherSpellingsFireJustWhenTheyHold(
      long seed, @TempDir Path path) {
    Random random = new Random(seed);
    List<Probe> tests = Stream.generate(() -> test(random)).limit(150).toList();

    Folder folder =
        new Folder(path)
            .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}")
            .with(
                "cases.csv",
                "id,flow,power,seal\na,0,1,single\nb,1,,double\nc,2,3,\nd,3,0,double\n")
            .with(
                "rules/r.drl",
                IntStream.range(0, tests.size())
                    .mapToObj(
                        i ->
                            "rule r%d ruleflow-group \"adapt\" when %s then end%n"
                                .formatted(i, tests.get(i).drl))
                    .collect(
                        joining(
                            "",
                            "rule first salience 1 no-loop ruleflow-group \"adapt\" when $p :"
                                + " Precedent( id == \"d\", $s : solution ) then $s.setPower( 2.0"
                                + " ); update( $p ); end\n",
                            "")));

    try (Reasoner reasoner = folder.open()) {
      for (int flow = 0; flow < 4; flow++) {
        Decision decision = reasoner.dryRun(Map.of("flow", flow));
        Values adapted = decision.precedents().get(0).adapted();
        assertThat(
                decision.rules().stream().map(Firing::name).filter(name -> name.matches("r\\d+")))
            .containsExactlyElementsOf(
                IntStream.range(0, tests.size())
                    .filter(i -> tests.get(i).holds.test(decision.problem(), adapted))
                    .mapToObj(i -> "r" + i)
                    .toList());
      }
    }
  }

  private static Probe test(Random random) {
    int constant = random.nextInt(4);
    String operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
    String rest =
        " "
            + operator
            + " "
            + List.of("%d", "%d.0", "\"%d\"").get(random.nextInt(3)).formatted(constant)
            + " )";
    Predicate<OptionalDouble> holds =
        value ->
            value.stream()
                .anyMatch(
                    x ->
                        x == constant
                            ? operator.endsWith("=")
                            : operator.startsWith(x < constant ? "<" : ">"));
    String seal = random.nextBoolean() ? "single" : "double";
    return switch (random.nextInt(5)) {
      case 0 ->
          new Probe(
              "Problem( flow" + rest, (problem, solution) -> holds.test(problem.number("flow")));
      case 1 ->
          new Probe(
              "Problem( this.flow" + rest,
              (problem, solution) -> holds.test(problem.number("flow")));
      case 2 ->
          new Probe(
              "Precedent( problem.flow" + rest,
              (problem, solution) -> holds.test(problem.number("flow")));
      case 3 ->
          new Probe(
              "Precedent( solution.power" + rest,
              (problem, solution) -> holds.test(solution.number("power")));
      default ->
          new Probe(
              "Precedent( solution.seal == \"" + seal + "\" )",
              (problem, solution) -> solution.text("seal").equals(Optional.of(seal)));
    };
  }
}
