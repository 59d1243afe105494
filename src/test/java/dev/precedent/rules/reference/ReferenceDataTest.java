package dev.precedent.rules.reference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.explanation.FactType;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceDataTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 100, "head", 50, "fluid", "oil");
  private static final String LOOK_UP =
      "Problem( $f : fluid ) $s : Solution() PriceList( fluid == $f, $p : price != null )";

  @TempDir Path path;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fluid,price\nwater,1\noil,1234.5\n",
        "Prices for 2027\n\nFLUID;Price (EUR)\nWater;1,00\n\nOil;1.234,50\n",
        "\uFEFFFluid\tPrice\r\nwater\t$1\r\n oil \t\"$1,234.50\"\r\n"
      })
  void aTableAsPeopleSaveItGivesTypedFactsAndItsRowIsInTheTrace(String table) {
    Decision decision = folder(table).solve(PROBLEM);

    assertThat(decision.solution().number("power")).hasValue(1234.5);
    assertThat(decision.rules().get(0).actions())
        .singleElement()
        .asString()
        .startsWith("Read reference/price-list.csv:");
    assertThat(Authoring.in(path).facts()).map(FactType::name).contains("PriceList");
  }

  @Test
  void aTableIsVersionedWithTheKnowledge() {
    Decision first = folder("fluid,price\noil,1\n").solve(PROBLEM);
    Folder folder = folder("fluid,price\noil,2\n");

    assertThat(folder.solve(PROBLEM).solution().number("power")).hasValue(2);
    assertThat(folder.use(reasoner -> reasoner.decisions().replay(first.id())).differences())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "water,1/oil,2/acid,3O ¦ $s.setPower( $p ); ¦ price-list.csv:4",
        "oil|water,1 ¦ $s.setPower( $p ); ¦ needs a single value",
        "oil,1 ¦ $r.setPrice( 2.0 ); ¦ rules can only read",
        "oil,1 ¦ delete( $r ); ¦ deletes the PriceList",
        "oil,1 ¦ insert( new PriceList() ); ¦ from its table alone"
      })
  void aSlipInATableAndAnEditOfOneAreRefused(String rows, String then, String message) {
    folder("fluid,price\n" + rows.replace('/', '\n'))
        .rule("Price", "transform", "$s : Solution() $r : PriceList( $p : price )", then);

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.toString().contains(message));
  }

  @Test
  void theIndexFindsWhatAScanWould() {
    Random random = new Random(23);
    List<String> fluids = List.of("water", "oil", "acid", "");
    String table =
        "fluid,low,high,code,since\n"
            + IntStream.range(0, 300)
                .mapToObj(
                    row ->
                        "%s,%d,%s,0%d,2020-01-%02d"
                            .formatted(
                                fluids.get(random.nextInt(4)),
                                random.nextInt(50),
                                row % 7 == 0 ? "" : random.nextInt(100),
                                random.nextInt(5),
                                1 + random.nextInt(28)))
                .collect(joining("\n"));
    List<String> tests =
        List.of(
            "fluid == $f",
            "$f == fluid && low < $x",
            "low <= $x, high > $x",
            "$x >= low, code == \"03\"",
            "low == 7",
            "low == \"7\"",
            "high == null",
            "fluid memberOf wet",
            "since <= $day, high >= limit",
            "$l : low, high > $l",
            "low > $x || code == \"01\"",
            "low < $p.flow");
    StringBuilder rules = new StringBuilder();
    for (int i = 0; i < tests.size(); i++) {
      // The second of each pair hides its tests from the index.
      for (String test :
          List.of(
              tests.get(i),
              Stream.of(tests.get(i).split(", ", -1))
                  .map(each -> each.contains(" : ") ? each : "!( !( " + each + " ) )")
                  .collect(joining(", ")))) {
        rules.append(
            "rule \"%d %d\" ruleflow-group \"transform\" when $p : Problem( $f : fluid, $x : flow ) DecisionDate( $day : date ) PriceList( %s ) then end\n"
                .formatted(i, rules.length(), test));
      }
    }
    Folder folder =
        folder(table)
            .with("rules/Price.drl", rules.toString())
            .with("domain.yaml", Folder.PUMPS + "constants: {limit: 30, wet: [water, oil]}");

    try (Reasoner reasoner = folder.open()) {
      for (int round = 0; round < 8; round++) {
        Decision decision =
            reasoner
                .on(LocalDate.of(2020, 1, 1 + random.nextInt(28)))
                .dryRun(
                    Map.of(
                        "flow",
                        1 + random.nextInt(49),
                        "head",
                        50,
                        "fluid",
                        fluids.get(round % 4)));
        Map<String, Set<List<String>>> rows =
            decision.rules().stream()
                .filter(each -> each.group().equals("transform"))
                .collect(
                    Collectors.groupingBy(
                        Firing::name, Collectors.mapping(Firing::actions, Collectors.toSet())));
        assertThat(rows).hasSizeGreaterThan(tests.size());
        for (int i = 0; i < tests.size(); i++) {
          String lead = i + " ";
          List<Set<List<String>>> pair =
              rows.keySet().stream().filter(name -> name.startsWith(lead)).map(rows::get).toList();
          assertThat(pair.isEmpty() || (pair.size() == 2 && pair.get(0).equals(pair.get(1))))
              .as(tests.get(i))
              .isTrue();
        }
      }
    }
  }

  @Test
  void notExistsAndAccumulateReadATableAndExplainSaysWhyARowIsMissing() {
    Folder folder =
        folder("fluid,price\nwater,1\nwater,2\n")
            .rule(
                "Unpriced",
                "revise",
                "Problem( $f : fluid ) not PriceList( fluid == $f ) exists PriceList() accumulate("
                    + " PriceList( $p : price ); $n : sum( $p ) )",
                "insert( new Review( \"No price among \" + $n ) );");
    Decision decision = folder.solve(PROBLEM);

    assertThat(decision.reasons()).contains("No price among 3.0");
    assertThat(
            folder
                .use(reasoner -> reasoner.decisions().explain(decision.id(), List.of("Price")))
                .unfired()
                .get(0)
                .reason())
        .contains("fluid == $f");
  }

  @Test
  void aRuleIsInForceByTheDecisionsOwnDateWhichAReplayKeeps() {
    Folder folder =
        Folder.pumps(path)
            .with(
                "rules/a.drl",
                "rule \"In 2020\" ruleflow-group \"transform\" date-effective \"01-Jan-2020\""
                    + " date-expires \"2021-01-01\" when $s : Solution() then $s.setPower( 1.0 );"
                    + " end");
    try (Reasoner reasoner = folder.open()) {
      Function<String, Decision> on = day -> reasoner.on(LocalDate.parse(day)).solve(PROBLEM);

      assertThat(
              Stream.of("2019-12-31", "2020-01-01", "2020-12-31", "2021-01-01")
                  .map(on)
                  .map(each -> each.solution().number("power").orElseThrow() == 1))
          .containsExactly(false, true, true, false);
      assertThat(reasoner.decisions().replay(on.apply("2020-06-01").id()).differences()).isEmpty();
      assertThat(
              reasoner
                  .decisions()
                  .explain(on.apply("2022-06-01").id(), List.of())
                  .unfired()
                  .get(0)
                  .reason())
          .isEqualTo("It was not in force on 2022-06-01.");
    }
  }

  private Folder folder(String table) {
    return Folder.pumps(path)
        .with("reference/price-list.csv", table)
        .rule("Price", "transform", LOOK_UP, "$s.setPower( $p );");
  }
}
