package dev.precedent.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.explanation.Unfired;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 200, "head", 50, "fluid", "water");

  /** Group # condition # line # reason. */
  private static final String SILENT =
      """
      adapt # Problem( flow > 100,¶ fluid == "acid", head > 900 ) # 5 # Problem( fluid == "acid" ) failed: it met fluid = "water".
      adapt # Problem( $w : wear, wear in ( "low", "high" ) ) # 4 # it met wear = null (unknown).
      adapt # Problem( $f : flow )¶ $p : Precedent( rank < 3, problem.flow == $f ) # 5 # it met problem.flow = 100, $f = 200 in case "a"; problem.flow = 400, $f = 200 in case "b".
      adapt # $q : Problem() Precedent( rank == 1, $past : problem, $past.getHead() > $q.head ) # 4 # it met $past.getHead = 50, $q.head = 50 in case "a".
      adapt # not Precedent( solution.seal == "double" ) # 4 # not Precedent( solution.seal == "double" ) failed: it met solution.seal = "double" in case "c".
      adapt # exists Precedent( rank == 3, solution.power > 99 ) # 4 # Precedent( solution.power > 99 ) failed: it met solution.power = 33.25 in case "c".
      adapt # Problem( $f : flow ) eval( $f > 900 ) # 4 # eval( $f > 900 ) failed: it met $f = 200.
      adapt # ( Problem( flow > 900 ) or Problem( head > 900 ) ) # 4 # Problem( flow > 900 ) or Problem( head > 900 ) failed: it met flow = 200, head = 50.
      adapt # ( Problem( $v : flow ) or Problem( $v : head ) ) Precedent( rank > $v ) # 4 # Precedent( rank > $v ) failed
      adapt # $n : Number( intValue > 5 ) from accumulate( Precedent(), count( 1 ) ) # 4 # Number( intValue > 5 ) failed: it met this = 3.
      adapt # accumulate( Precedent( $s : similarity ); $best : max( $s ); $best > 2 ) # 4 # $best > 2 ) failed: it met $best = 0.
      adapt # Problem( $w : wear ) String() from $w # 4 # String() from $w failed: it met $w = null
      adapt # forall( Precedent( rank == 1 ) ) # 4 # forall( Precedent( rank == 1 ) ) failed
      revise # Solution() Abstain() # 4 # There was no Abstain.
      revise # Assessment( cases > 5 ) # 4 # it met cases = 3.
      """;

  @TempDir Path path;

  @Test
  void theFirstConditionThatFailedIsNamedWithWhatItMetAtTheTime() {
    Folder folder = Folder.pumps(path);
    List<List<String>> rows =
        SILENT
            .lines()
            .map(
                row ->
                    Stream.of(row.split("#", -1))
                        .map(cell -> cell.strip().replace('¶', '\n'))
                        .toList())
            .toList();
    IntStream.range(0, rows.size())
        .forEach(i -> folder.rule("r" + i, rows.get(i).get(0), rows.get(i).get(1), ""));
    String id = folder.solve(PROBLEM).id();
    folder.rule("r0", "adapt", "Problem()", "").use(reasoner -> reasoner.cases().retire("a"));

    List<Unfired> unfired =
        folder.use(reasoner -> reasoner.decisions().explain(id, List.of())).unfired();

    assertThat(unfired)
        .hasSameSizeAs(rows)
        .allSatisfy(
            each -> {
              List<String> row = rows.get(Integer.parseInt(each.rule().substring(1)));
              assertThat(each.line() + " " + each.reason())
                  .startsWith(row.get(2) + " ")
                  .contains(row.get(3));
            });
  }

  @Test
  void decisionsThatAreExplainedTogetherEachGetTheirOwnReasons() {
    Folder folder = Folder.pumps(path);
    IntStream.range(0, 40)
        .forEach(
            i -> folder.rule("r" + (10 + i), "revise", "Problem( flow > " + (100 + i) + " )", ""));
    try (Reasoner reasoner = folder.open()) {
      Map<Integer, String> byFlow =
          Stream.of(100, 104, 110, 125, 139, 140)
              .collect(
                  Collectors.toMap(
                      flow -> flow, flow -> reasoner.solve(Map.of("flow", flow)).id()));

      Stream.concat(byFlow.keySet().stream(), byFlow.keySet().stream())
          .parallel()
          .forEach(
              flow ->
                  assertThat(reasoner.decisions().explain(byFlow.get(flow), List.of()).unfired())
                      .allSatisfy(each -> assertThat(each.reason()).endsWith("= " + flow + "."))
                      .extracting(Unfired::rule)
                      .isEqualTo(
                          IntStream.range(flow - 90, 50)
                              .limit(20)
                              .mapToObj(i -> "r" + i)
                              .toList()));
    }
  }

  @Test
  void whatAnErasureHasTakenFromAnExplanationIsSaid() {
    Folder folder =
        Folder.pumps(path)
            .rule(
                "more", "adapt", "$p : Precedent( rank == 1 )", "$p.getSolution().setPower( 9.0 );")
            .rule("never", "revise", "Problem( flow > 900 )", "");
    Decision made = folder.solve(PROBLEM);
    Output.of("erase", path, "--case", made.precedents().get(0).id());

    assertThat(Output.of("explain", path, made.id(), "--why-not", "never").out())
        .contains("Adapted a case that has since been erased", "It cannot be tried again")
        .doesNotContain("no change", "Not shown");
  }

  @Test
  void whatOtherRulesDidIsPartOfTheReasonAndTwoWritersAreFlagged() {
    Folder.pumps(path)
        .with(
            "rules/a.drl",
            """
            ruleflow-group "transform"
            rule "Quiet" salience 9 activation-group "one" when $s : Solution() then $s.setPower( 500.0 ); end
            rule "Loud" salience 8 when $s : Solution( seal == "single" ) then modify( $s ) { setSeal( "double" ) } end
            rule "Again" salience 7 when $s : Solution() then $s.setPower( 600.0 ); end
            rule "Unaware" when Solution( power > 400 ) then end
            rule "Overtaken" when Solution( seal == "single" ) then end
            rule "Rival" activation-group "one" when Problem() then end
            rule "Off" enabled false when Problem() then end
            rule "Child" extends "Unaware" when Problem() then end
            rule "Keeps" ruleflow-group "retain" when Confirmed() then end
            """)
        .solve(PROBLEM);

    JsonNode json = Output.of("explain", path, "last", "--json").json();

    assertThat(json.at("/solution/power").asDouble()).isEqualTo(600);
    assertThat(json.get("overwrites"))
        .hasToString(
            "[{\"attribute\":\"power\",\"precedents\":[],\"rules\":[\"Quiet\",\"Again\"]}]");
    assertThat(json.get("unfired").findValuesAsText("reason"))
        .zipSatisfy(
            List.of("seal = \"double\". It had held until", "activation-group", "not enabled"),
            (reason, part) -> assertThat(reason).contains(part));
    assertThat(
            Output.of(
                    "explain",
                    path,
                    "last",
                    "--why-not",
                    "Review a tied vote",
                    "--why-not",
                    "Keeps",
                    "--why-not",
                    "Loud")
                .out()
                .replaceAll("\\s+", " "))
        .contains(
            "power: \"Quiet\", then \"Again\"",
            "Assessment( margin < 0.000000001 ) failed: it met margin = 0.",
            "A scenario can try it",
            "These did fire: - Loud");
    assertThat(Output.of("explain", path, "last", "--why-not", "Qiuet").err())
        .contains("Did you mean \"Quiet\"?");
  }
}
