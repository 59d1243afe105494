package dev.precedent.rules.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Authoring;
import dev.precedent.authoring.CheckReport;
import dev.precedent.model.Fault;
import dev.precedent.model.Json;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each list of rules is checked in one go, as an author's would be. */
class CheckTest {
  private static final String DOMAIN =
      Folder.PUMPS.replace(
          "solution:",
          """
            day:   {type: date, weight: 0}
            tags:  {type: set, values: [noise, smoke], weight: 0}
            site:  {type: category, open: true, weight: 0}
            gear:  {type: category, values: [1, 2], weight: 0}
          solution:\
          """);

  /** Group # condition # consequence # line # message. A pilcrow is a line break. */
  private static final String FAULTY =
      """
      adapt # Problem( flwo > 1 ) # # 4 # no attribute "flwo" in Problem. Did you mean "flow"?
      adapt # Problem( flow > 1,¶ haed > 1, $h : haed ) # System.out.println( $h ); # 5 # Did you mean "head"?
      adapt # Precedent( problem.haed > 1 ) # # 4 # no attribute "haed" in Problem. Did you mean "head"?
      adapt # Precedent( flow > 1 ) # # 4 # Write problem.flow.
      adapt # Problem( power > 1 ) # # 4 # It belongs to Solution.
      revise # Assessment( confidense > 1 ) # # 4 # Did you mean "confidence"?
      adapt # Problme() # # 4 # no fact "Problme". Did you mean "Problem"?
      adapt # Problem( fluid == acid ) # # 4 # A value needs quotes
      adapt # Problem( flow > ) # # 4 # syntax error
      adapt # Problem( fluid = "acid" ) # # 4 # Compare with ==
      adapt # Problem( fluid == "acid ) # # 4 # a quote is not closed
      adapt # Problem( fluid == “acid” ) # # 4 # straight quotes
      adapt # Problem( fluid == "Acid" ) # # 4 # compares fluid with "Acid", which is not one of its values. Did you mean "acid"?
      adapt # Problem( "oyl" != fluid ) # # 4 # Did you mean "oil"?
      adapt # Problem( fluid == 'oyl' ) # # 4 # Did you mean "oil"?
      adapt # Problem( fluid == "oil" || == "watter" ) # # 4 # Did you mean "water"?
      adapt # not Precedent( solution.seal in ( "single",¶¶"dubble" ) ) # # 6 # Did you mean "double"?
      adapt # Problem( fluid not in ( "oil", "gas" ) ) # # 4 # "gas", which is not one of its values
      adapt # Problem( $f : fluid )¶ eval( "oyl".equals( $f ) ) # # 5 # Did you mean "oil"?
      adapt # $p : Problem() Precedent( $p.fluid == "oyl" ) # # 4 # Did you mean "oil"?
      adapt # Number() from accumulate( Precedent( problem.wear == "hihg" ), count( 1 ) ) # # 4 # Did you mean "high"?
      adapt # Problem( tags contains "smok" ) # # 4 # Did you mean "smoke"?
      adapt # Problem( fluid matches "g.*" ) # # 4 # fits none of
      adapt # Problem( gear == 3 ) # # 4 # Write one of "1", "2".
      revise # Assessment( source == "case" ) # # 4 # Did you mean "cases"?
      adapt # Problem( flow > "high" ) # # 4 # compares flow, which is a number, with "high"
      adapt # Problem( hot == "yes" ) # # 4 # Write true or false
      adapt # Problem( fluid == true ) # # 4 # which is a text, with true
      adapt # Problem( $f : fluid ) Precedent( problem.flow == $f ) # # 4 # compares flow, which is a number, with fluid
      adapt # Problem( tags == "smoke" ) # # 4 # Write tags contains "smoke".
      adapt # Problem( day > "2020-01-01" ) # # 4 # LocalDate.parse
      adapt # Problem( wear >= "medium" ) # # 4 # Write wear in ( "medium", "high" ).
      adapt # Problem( "medium" > wear ) # # 4 # Write wear in ( "low" ).
      adapt # Problem( wear != null, wear * 2 > 1 ) # # 4 # computes with wear, which is a text
      adapt # Precedent( $s : solution ) # int a = 1;¶¶$s.setPowr( 1.0 ); # 8 # no attribute "powr" in Solution. Did you mean "power"?
      transform # $s : Solution() # // $s.setSeal( "dubble" );¶$s.setSeal( "dubble" ); # 7 # sets seal to "dubble"
      transform # $s : Solution() # modify( $s ) {¶setPower( 1.0 ),¶setSeal( "dubble" )¶} # 8 # sets seal to "dubble"
      transform # $s : Solution() # modify( $s ) {¶setPower( 1.0 )¶}¶int a = "b"; # 9 # cannot convert from String to int
      transform # $s : Solution() # $s.setSeal( Math.random() > 1 ? "single" : "dubble" ); # 6 # sets seal to "dubble"
      transform # Problem() # Solution made = new Solution();¶made.setSeal( "dubble" ); insert( made ); # 7 # sets seal to "dubble"
      transform # Problem() # insert( new Solution( 1.0, "dubble" ) ); # 6 # sets seal to "dubble"
      transform # Problem( $f : fluid != null ) # switch ( $f ) {¶case "oyl": break; } # 7 # Did you mean "oil"?
      transform # $s : Solution() # int a = 1;¶$s.setPower( 30 ); # 7 # setPower takes a decimal number
      transform # $s : Solution() # $s.setPower( "30" ); # 6 # setPower takes a Double, not (String)
      transform # Problem( $flow : flow ) $s : Solution() # $s.setPower( $flwo ); # 6 # Did you mean "$flow"?
      transform # $s : Solution() # int a = 1;¶int b = 2¶int c = 3; # 7 # insert ";"
      transform # $s : Solution() # if ( $s.getSeal() == "double" ) {} # 6 # Write "double".equals( $s.getSeal() ).
      revise # Problem() # insert( new Ask( "haed" ) ); # 6 # Did you mean "head"?
      revise # Problem() # insert( new Review() ); # 6 # Write new Review( reason ).
      revise # Problem() # new Review( "r" ); # 6 # makes a Review and drops it
      revise # Problem() # insert( new Retain() ); # 6 # has no effect in "revise"
      revise # $s : Solution() # $s.setPower( 9.0 ); # 6 # while the answer is being judged
      transform # Precedent( $s : solution ) # $s.setPower( 1.0 ); # 6 # after the vote
      adapt # Problem()¶Solution() # # 5 # matches Solution, which "adapt" rules never see
      retain # Assessment() # # 4 # Move the rule to "revise".
      maintain # $c : StoredCase() # insert( new Specialize( $c, "fluid", "oyl" ) ); # 6 # Did you mean "oil"?
      maintain # $c : StoredCase() # insert( new Generalize( $c, "flwo" ) ); # 6 # Did you mean "flow"?
      adapt # Problem( day > LocalDate.parse( "01.02.2020" ) ) # # 4 # such as 2020-01-31.
      adapt # Problem( flow > 010 ) # # 4 # octal
      adpat # Problem() # # 2 # is in ruleflow-group "adpat", which no task runs. Did you mean "adapt"?
      """;

  private static final String DOUBTFUL =
      """
      adapt # Problem( flow * 2 > 1 ) # # 4 # computes with flow, which may be unknown
      adapt # Problem( flow * 2 > 1, flow != null ) # # 4 # First test Problem( flow != null ).
      adapt # Problem( flow != null || head != null,¶ flow + 1 > 2 ) # # 5 # computes with flow
      adapt # Problem( flow != 3, $f : flow ) # double a = 1;¶a = a * $f; # 7 # computes with flow
      adapt # Problem( fluid == "oil",¶ fluid == "acid" ) # # 5 # never holds
      adapt # Problem( fluid != "oil" || fluid != "acid" ) # # 4 # always holds
      revise # Assessment( confidence < 80 ) # # 4 # from 0 to 1
      adapt # Precedent( problem.fluid == solution.seal ) # # 4 # no value in common
      adapt # Problem( hot ) # # 4 # Write hot == true.
      adapt # Problem( flow > 0, $f : flow ) Precedent( problem.flow / $f > 1 ) # # 4 # First test Precedent( problem.flow != null ).
      adapt # Precedent( $s : solution ) # $s.setPower( Math.min( 1, $s.getPower() ) ); # 6 # computes with solution.power
      adapt # Precedent( problem.head != null ) Precedent( $p : problem ) # double a = $p.getHead(); # 6 # computes with problem.head
      transform # $s : Solution() # if ( $s.getPower() > 3 ) {} # 6 # computes with power
      transform # $s : Solution() # if ( $s.getSeal().equals( "double" ) ) {} # 6 # calls equals on seal
      transform # $p : Problem() # if ( $p.getFlow() != null ) {} else {¶double a = $p.getFlow() + 1; } # 7 # computes with flow
      """;

  private static final String SOUND =
      """
      adapt # Problem( flow != null, flow * 2 > 1, hot == true, fluid in ( "oil", "acid" ) ) #
      adapt # Problem( flow > 0 && head > 0 && flow / head > 1 ) #
      adapt # Problem( flow == null || flow * 2 > 1 ) #
      adapt # Problem( $f : flow > 1 && < 9 ) # double a = $f * 2;
      adapt # Problem( $f : flow ) Problem( flow >= 0 ) # double a = -$f;
      adapt # not Problem( flow == null ) Problem( $f : flow ) # double a = $f * 2;
      adapt # Problem( $f : flow ) eval( $f != null && $f * 2 > 1 ) # double a = $f;
      adapt # ( Problem( flow > 1 ) or Problem( flow < 0 ) ) $p : Problem() # double a = $p.getFlow() / 2;
      adapt # ( Problem( $v : fluid ) or Problem( $v : wear ) ) # boolean a = "low".equals( $v ) || "oil".equals( $v );
      adapt # Problem( $f : flow ) # if ( $f == null ) { return; } double a = $f * 2;
      adapt # Problem( $f : flow ) # double a = $f == null ? 0 : $f * 2; String b = "flow " + $f;
      adapt # Problem( flow > "60", gear == 1, hot == "true", site == "anywhere", site matches "a.*" ) #
      adapt # Problem( day > LocalDate.parse( "2020-01-01" ), tags contains "smoke", fluid matches "o.*" ) #
      adapt # Precedent( id == "oyl", rank * 2 > 1, similarity > 0.5, solution.seal == problem.site ) # // fluid == "oyl"
      transform # $s : Solution() # if ( $s.getPower() == null ) { $s.setPower( 0.0 ); } $s.setPower( $s.getPower() + 1 );
      transform # $s : Solution() # if ( "double".equals( $s.getSeal() ) && $s.getSeal() != null ) { $s.setSeal( null ); }
      transform # Problem( flow != null, $f : flow ) # Solution made = new Solution(); made.setPower( $f ); made.setPower( made.getPower() * 2 ); insert( made );
      revise # $a : Assessment( $c : confidence ) not Review() # insert( new Review( "At " + percent( $c * $a.getCoverage() ) ) );
      maintain # $c : StoredCase() # insert( new Generalize( $c, "fluid", "oil|water" ) ); insert( new Modify( $c, "Head [m]", 3 ) );
      """;

  @TempDir Path path;

  @Test
  void everyMistakeIsReportedOnceAtItsOwnLine() {
    assertEachIsFound(FAULTY, check(FAULTY).problems());
  }

  @Test
  void aValueThatMayBeUnknownIsOnlyAWarning() {
    CheckReport report = check(DOUBTFUL);

    assertThat(report.problems()).isEmpty();
    assertEachIsFound(DOUBTFUL, report.warnings());
    assertThat(Output.of("check", path).status()).isZero();
    assertThat(Output.of("check", path, "--strict").status()).isEqualTo(1);
  }

  @Test
  void soundRulesPassInSilence() {
    CheckReport report = check(SOUND);

    assertThat(report.problems()).isEmpty();
    assertThat(report.warnings()).allMatch(each -> each.message().contains("at the same salience"));
    assertThat(report.rules()).isEqualTo(SOUND.lines().count());
  }

  @Test
  void allKindsOfFileAreReportedAtOnceAndNothingEchoes() {
    String bpmn = new Folder(Path.of("src/main/resources/processes")).text("cycle.bpmn");
    Folder.pumps(path)
        .with(
            "domain.yaml",
            Folder.PUMPS.replace("weight: 2", "wieght: 2").replace("type: boolean", "type: bool")
                + "retrieval: {k: many}")
        .with(
            "rules/a.drl",
            """
            function double half( double a ) {
                double b = a / 2;
                return c;
            }
            rule "endless" ruleflow-group "adapt"
            when Problem() then int a = 1;

            rule "loose" when Problem( hot == true ) then half( 2 ); end
            rule "Review a tied vote" ruleflow-group "revise" when then end
            rule "late" ruleflow-group "revise"
                timer ( int: 3s )
            when then end
            """)
        .with("rules/seals.csv", "RuleSet,a\n\nRuleTable Seals\n")
        .with("rules/prices.csv", "part,price\n")
        .with("rules/b.drl.txt", "")
        .with("c.drl", "")
        .with(
            "cycle.bpmn",
            bpmn.replace("\"needs-review\"", "\"needs-reveiw\"")
                .replace("name=\"combine\"", "name=\"combin\""))
        .with(
            "tests/a.yaml",
            "problem: {flwo: 1, fluid: oyl}\nexpect:\n  status: solvd\n  fired: [endless, lose]\n")
        .with("tests/b.yaml", "problem: {flow: 1}\nexpect: {solution: {powr: 1}}");

    Output output = Output.of("check", path, "--json");

    assertThat(output.status()).isEqualTo(1);
    assertThat(Json.read(output.out(), JsonNode.class).get("problems"))
        .map(
            each ->
                each.get("file").asText()
                    + ":"
                    + each.get("line")
                    + " "
                    + each.get("message").asText().replaceAll("(?s)(.{14}).*", "$1"))
        .containsExactly(
            "c.drl:1 rules are read",
            "cycle.bpmn:" + lineOf(bpmn, "<serviceTask id=\"combine\"") + " the task \"comb",
            "cycle.bpmn:" + lineOf(bpmn, "\"needs-review\"") + " the condition ",
            "domain.yaml:4 unknown key \"w",
            "domain.yaml:9 no type \"bool\"",
            "domain.yaml:13 k must be a nu",
            "rules/a.drl:3 no variable \"c",
            "rules/a.drl:6 the rule from ",
            "rules/a.drl:8 rule \"loose\" n",
            "rules/a.drl:9 rule \"Review a",
            "rules/a.drl:11 rule \"late\" ha",
            "rules/b.drl.txt:1 a rule file mu",
            "rules/prices.csv:1 a table of dat",
            "rules/seals.csv:1 a decision tab",
            "tests/a.yaml:1 no attribute \"",
            "tests/a.yaml:1 fluid: no valu",
            "tests/a.yaml:3 no status \"sol",
            "tests/a.yaml:4 no rule \"lose\"",
            "tests/b.yaml:2 no attribute \"");
    assertThat(path.resolve("precedent.db")).doesNotExist();
  }

  @Test
  void solveRefusesAllThatCheckFindsAndPeopleSeeTheSourceLine() {
    Folder.pumps(path)
        .rule("a", "adapt", "Problem( fluid == \"oyl\" )", "")
        .rule("b", "adapt", "Problem( flwo > 1 )", "");

    Output solved = Output.of("solve", path, "flow=1");

    assertThat(solved.status()).isEqualTo(1);
    assertThat(solved.err().lines())
        .hasSize(2)
        .allMatch(line -> line.matches("rules/[ab].drl:4: .*Did you mean.*"));
    assertThat(Output.of("check", path).out())
        .contains("\n    4 | Problem( flwo > 1 )\n")
        .contains("2 problems and 0 warnings in 2 rules");
  }

  @Test
  void theRulesOfEachContextAndAnOwnMaintenanceProcessAreChecked() {
    String bpmn = new Folder(Path.of("src/main/resources/processes")).text("maintain.bpmn");
    Folder.pumps(path)
        .with("domain.yaml", Folder.PUMPS + "contexts: {north: {}}")
        .with(
            "contexts/north/rules/a.drl",
            "rule a ruleflow-group \"adapt\" when Problem( wear == \"none\" ) then end")
        .with("maintain.bpmn", bpmn.replaceFirst("targetRef=\"", "targetRef=\"x"));

    assertThat(Authoring.in(path).check().problems())
        .map(each -> each.file() + ":" + each.line())
        .containsExactly(
            "contexts/north/rules/a.drl:1", "maintain.bpmn:" + lineOf(bpmn, "targetRef=\""));
  }

  @Test
  void factsShowsTypesUnitsAndValuesWhileRulesAreBroken() {
    Folder.pumps(path).with("rules/a.drl", "junk");

    assertThat(Output.of("facts", path).out().replaceAll(" +", " "))
        .contains(
            " flow Double 0 to 500 m3/h\n",
            " wear String \"low\" < \"medium\" < \"high\"\n",
            "Solution, in transform, revise, retain",
            "Review( reason )");
    assertThat(Output.of("facts", path, "--json").json().at("/facts/1/fields/1/values"))
        .hasToString("[\"single\",\"double\"]");
  }

  private CheckReport check(String table) {
    Folder folder = new Folder(path).with("domain.yaml", DOMAIN);
    List<String> rows = table.lines().toList();
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = cells(rows.get(i));
      folder.rule("r" + i, cells.get(0), cells.get(1), cells.get(2));
    }
    return Authoring.in(path).check();
  }

  private static void assertEachIsFound(String table, List<Fault> faults) {
    List<String> rows = table.lines().toList();
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < rows.size(); i++) {
      String file = "rules/r" + i + ".drl";
      List<String> cells = cells(rows.get(i));
      softly
          .assertThat(
              faults.stream()
                  .filter(each -> each.file().equals(file))
                  .map(Fault::toString)
                  .collect(joining("\n")))
          .as(rows.get(i))
          .startsWith(file + ":" + cells.get(3) + ": ")
          .contains(cells.get(4))
          .hasLineCount(1);
    }
    softly.assertAll();
    assertThat(faults).hasSameSizeAs(rows);
  }

  private static List<String> cells(String row) {
    return Stream.of(row.split("#", -1)).map(cell -> cell.strip().replace('¶', '\n')).toList();
  }

  private static long lineOf(String text, String part) {
    return text.substring(0, text.indexOf(part) + 1).lines().count();
  }
}
