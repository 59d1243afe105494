package dev.precedent.cycle.revise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranges and choices in a problem. */
class RangesTest {
  private static final String CLAIMS =
      """
      format: 1
      problem:
        amount: {type: number, range: [0, 10000], weight: 0}
        items:  {type: number, range: [1, 10], valid: [1, 10], weight: 0}
        each:   {type: number, formula: "amount / items", weight: 0}
        kind:   {type: category, values: [theft, water, fire], weight: 0}
        filed:  {type: date, weight: 0}
        signs:  {type: set, values: [rash, stiff, pale], weight: 0}
        years:  {type: number, range: [0, 20]}
      solution:
        pay:  {type: boolean}
        days: {type: number}
      """;

  @TempDir Path path;

  private Folder claims() {
    return new Folder(path)
        .with("domain.yaml", CLAIMS)
        .with("cases.csv", "years,pay,days\n1,yes,3\n5,yes,3\n9,yes,3\n");
  }

  private Folder guarded(String condition) {
    return claims()
        .rule(
            "Guard",
            "revise",
            "Problem( " + condition + " )",
            "insert( new Review( \"Guarded\" ) );");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          amount > 3000;                              amount; 5000..5200;             all
          amount > 3000;                              amount; 5000..;                 all
          amount > 3000;                              amount; 100..200;               none
          amount > 3000;                              amount; 2000..5200;             some
          amount > 3000;                              amount; *;                      some
          amount > 3000;                              amount; 1|4000;                 some
          amount > 3000, amount < 3000.5;             amount; 0..9000;                some
          amount == 1234.5;                           amount; 0..9000;                some
          amount > 2e6;                               amount; 100..;                  some
          amount != null, amount * 2 > 17000;         amount; 0..9000;                some
          each > 700, each < 720;                     amount; 0..9000;                some
          kind == "theft";                            kind;   theft|water;            some
          kind == "theft";                            kind;   *;                      some
          signs contains "rash", signs contains "stiff"; signs; *;                    some
          signs != null, signs.size == 0;             signs;  *;                      some
          kind == "theft";                            kind;   fire|water;             none
          kind in ( "theft", "water" );               kind;   theft|water;            all
          filed == LocalDate.parse( "2024-02-29" );   filed;  2024-01-01..2024-12-31; some
          """)
  void aGuardFiresIfItHoldsAnywhereAndSaysIfThatIsOnlyInPart(
      String condition, String attribute, String value, String holds) {
    try (Reasoner reasoner = guarded(condition).open()) {
      Decision decision = reasoner.solve(Map.of("years", 4, "items", 3, attribute, value));
      assertThat(decision.status())
          .isEqualTo(holds.equals("none") ? Status.SOLVED : Status.NEEDS_REVIEW);
      assertThat(decision.reasons().contains("Guarded")).isEqualTo(!holds.equals("none"));
      assertThat(decision.reasons().toString().contains("holds for only part of " + attribute))
          .isEqualTo(holds.equals("some"));
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
    }
  }

  @Test
  void aGuardOnTwoRangesMeetsTheirCornerEvenWithoutTheBuiltInRules() {
    Folder folder = guarded("amount > 3000, items < 2").with("rules/revise.drl", Folder.IDLE_RULE);
    assertThat(folder.solve(Map.of("years", 4, "amount", "0..3100", "items", "1..9")).reasons())
        .contains("Guarded");
  }

  @Test
  void aRuleThatChangesTheAnswerForPartOfARangeIsNamed() {
    Folder folder =
        claims()
            .rule(
                "Slow",
                "transform",
                "Problem( amount > 3000 ) $s : Solution()",
                "$s.setDays( 3.1 );");
    assertThat(folder.solve(Map.of("years", 4, "amount", "4000..5000")))
        .returns(Status.SOLVED, Decision::status)
        .returns("pay=true, days=3.1", each -> each.solution().toString());
    assertThat(folder.solve(Map.of("years", 4, "amount", "0..5000")).reasons())
        .containsExactly("The rule \"Slow\" holds for only part of amount=0..5000");
  }

  @Test
  void aRuleThatAbstainsOrFailsAtOnePointIsNotPassedOver() {
    Folder folder =
        claims()
            .rule(
                "Fraud",
                "revise",
                "Problem( kind == \"fire\" )",
                "insert( new Abstain( \"Fire\" ) );")
            .rule(
                "Share",
                "transform",
                "Problem( amount != null, $a : amount ) $s : Solution()",
                "$s.setDays( 3 * $a / $a );");
    assertThat(folder.solve(Map.of("years", 4, "kind", "fire|water")).status())
        .isEqualTo(Status.ABSTAINED);
    assertThat(folder.solve(Map.of("years", 4, "amount", "0..10")).reasons())
        .singleElement()
        .asString()
        .startsWith("At amount=0, a rule fails");
  }

  @Test
  void whyNotTellsOfThePointThatAnswered() {
    try (Reasoner reasoner = guarded("amount > 3000").open()) {
      String id = reasoner.solve(Map.of("years", 4, "amount", "100..200")).id();
      assertThat(reasoner.decisions().explain(id, List.of("Guard")).unfired().get(0).reason())
          .contains("150");
    }
  }

  @Test
  void oneOddCaseInsideAWideRangeIsFound() {
    Folder folder =
        claims()
            .with(
                "cases.csv",
                IntStream.range(0, 400)
                    .mapToObj(i -> i / 20.0 + "," + (i != 137) + ",3\n")
                    .collect(joining("", "years,pay,days\n", "")));
    assertThat(folder.solve(Map.of("years", "10..19")).status()).isEqualTo(Status.SOLVED);
    assertThat(folder.solve(Map.of("years", "1..9")).reasons())
        .contains("At years=6.85, the answer would be pay=false days=3");
  }

  @Test
  void anOpenEndReachesBeyondTheCasesUnlessValidEndsIt() {
    assertThat(claims().solve(Map.of("years", "3..")).status()).isNotEqualTo(Status.SOLVED);
    Folder limited =
        claims().with("domain.yaml", CLAIMS.replace("[0, 20]", "[0, 20], valid: [0, 12]"));
    assertThat(limited.solve(Map.of("years", "3..")).status()).isEqualTo(Status.SOLVED);
  }

  @Test
  void aFindingThatCouldNotBeHadIsRetainedAsUnknown() {
    try (Reasoner reasoner = claims().open()) {
      String id = reasoner.solve(Map.of("years", 4, "kind", "*", "amount", "1..2")).id();
      reasoner.confirm(id, Map.of());
      assertThat(reasoner.cases().get(id).problem()).hasToString("amount=1..2, years=4");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"authored", "learned", "numbers"})
  void aRangeIsNeverTreatedLessCautiouslyThanAPointInsideIt(String kind) {
    Folder folder =
        kind.equals("numbers") ? Machines.wearing(path, 200) : Machines.failing(path, 300);
    try (Reasoner reasoner = folder.open()) {
      if (!kind.equals("authored")) {
        reasoner.learn();
      }
      Random random = new Random(5);
      int solved = 0;
      for (int run = 0; run < 25; run++) {
        double[] low = random.doubles(2, 0.5, 8).toArray();
        double[] width = {
          random.nextDouble(kind.equals("numbers") ? 0.5 : 2), run % 2 * random.nextDouble()
        };
        Map<String, Object> problem = new HashMap<>(Machines.problem(0, 0));
        problem.putAll(
            Map.of(
                "speed",
                Value.between(low[0], low[0] + width[0]),
                "load",
                Value.between(low[1], low[1] + width[1]),
                "paint",
                "red|no"));
        Decision range = reasoner.dryRun(problem);
        solved += range.status() == Status.SOLVED ? 1 : 0;
        for (int i = 0; i < 12 && range.status() == Status.SOLVED; i++) {
          problem.putAll(
              Map.of(
                  "speed",
                  low[0] + width[0] * random.nextDouble(),
                  "load",
                  low[1] + width[1] * random.nextDouble(),
                  "paint",
                  i % 2 == 0 ? "red" : "no"));
          Decision point = reasoner.dryRun(problem);
          assertThat(point.status())
              .as("%s in %s", point.problem(), range.problem())
              .isEqualTo(Status.SOLVED);
          assertThat(point.candidates().get(0).solution())
              .isEqualTo(range.candidates().get(0).solution());
          range
              .intervals()
              .forEach(
                  (name, span) ->
                      assertThat(point.solution().number(name).orElseThrow())
                          .isBetween(span.low(), span.high()));
        }
      }
      assertThat(solved).isGreaterThan(5);
    }
  }
}
