package dev.precedent.rules.drools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures that show only in a run. */
class RuleFaultsTest {
  /** Group # condition # consequence # line # message. Each rule waits for a flow of its own. */
  private static final String FAILING =
      """
      revise # $s : Solution() # Object o = $s; o.getClass().getMethod( "setPower", Double.class ).invoke( o, 999.0 ); # 1 # changed power while the answer is being judged
      adapt # Precedent( Integer.parseInt( id ) > $flow ) # # 4 # It threw java.lang.NumberFormatException
      transform # $s : Solution() # modify( $s ) { setPower( $s.getPower() + 1 ) } update( $s ); # 1 # " loops
      transform # Problem( $h : head ) $s : Solution() # int a = 1;¶$s.setPower( $h * 2 ); # 7 # $h = null
      transform # # throw new IllegalStateException( "too fast" ); # 6 # threw java.lang.IllegalStateException: too fast. It met $flow = 4.0
      transform # Problem( $flow < head * 2 ) # # 4 # failed in its condition $flow < head * 2. It met flow = 5 in the problem, head = null
      adapt # Problem( $h : head ) eval( $h * $flow > 1 ) # # 4 # has a condition that threw java.lang.NullPointerException
      transform # $s : Solution() # $s.setPower( 0.0 / 0 ); # 1 # set power wrongly: NaN is not a finite number
      transform # $s : Solution() # $s.setPower( 1.0 / 0 ); # 1 # set power wrongly: Infinity is not a finite number
      transform # $s : Solution() # $s.setSeal( "dub" + "ble" ); # 1 # set seal wrongly: no value "dubble". Did you mean "double"?
      revise # # insert( new Ask( "ha" + "ed" ) ); # 6 # Did you mean "head"?
      transform # # int a = 1;¶while ( true ) { a++; } # 7 # did not end within 0.3 s
      transform # # for ( ;; ) ; # 6 # did not end within
      transform # # int a = 0; do a++; while ( a != 0.5 ); # 6 # did not end within
      transform # # while ( true ) { try { Thread.sleep( 100000 ); } catch ( Throwable e ) {} } # 6 # did not end within
      transform # # new java.util.concurrent.CountDownLatch( 1 ).await(); # 6 # did not end within
      transform # # fibonacci( 500 ); # 6 # did not end within
      transform # eval( fibonacci( $flow + 500 ) > 0 ) # # 4 # has a condition that did not end within
      """;

  @TempDir Path path;

  @Test
  void aFailingRuleIsNamedNothingIsStoredAndTheNextDecisionWorks() throws InterruptedException {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "rules: {timeLimit: 0.3}")
            .with(
                "rules/f.drl",
                "function double fibonacci( double n ) { return n < 2 ? n : fibonacci( n - 1 ) +"
                    + " fibonacci( n - 2 ); }");
    List<List<String>> rows =
        FAILING
            .lines()
            .map(
                row ->
                    Stream.of(row.split("#", -1))
                        .map(cell -> cell.strip().replace('¶', '\n'))
                        .toList())
            .toList();
    for (int i = 0; i < rows.size(); i++) {
      List<String> row = rows.get(i);
      folder.rule(
          "r" + i, row.get(0), "Problem( $flow : flow == " + i + " ) " + row.get(1), row.get(2));
    }

    try (Reasoner reasoner = folder.open()) {
      SoftAssertions softly = new SoftAssertions();
      for (int i = 0; i < rows.size(); i++) {
        Map<String, Integer> problem = Map.of("flow", i);
        softly
            .assertThatThrownBy(() -> reasoner.solve(problem))
            .as(rows.get(i).toString())
            .isInstanceOf(RuleException.class)
            .hasMessageStartingWith("rules/r%d.drl:%s: rule \"r%1$d\" ", i, rows.get(i).get(3))
            .hasMessageContaining(rows.get(i).get(4));
      }
      softly.assertAll();
      assertThat(reasoner.decisions().latest(1)).isEmpty();
      assertThat(reasoner.solve(Map.of("flow", 100)).status()).isEqualTo(Status.SOLVED);
    }
    while (isAnyRuleRunning()) {
      Thread.sleep(10); // the test's timeout ends this if a loop was not stopped
    }
  }

  @Test
  void loopsThatEndGiveTheirResultUnderTheLeash() {
    Decision decision =
        Folder.pumps(path)
            .with(
                "rules/f.drl",
                "function int first( int n ) { while ( true ) { if ( n++ > 2 ) return n; } }")
            .rule(
                "Loops",
                "transform",
                "$s : Solution()",
                """
                int n = 0;
                for ( int i = 0; i < 3; i++ ) if ( i == 1 ) n += 1; else n += 10;
                do { n += 100; } while ( n < 150 );
                while ( n++ < 225 );
                for ( String each : "while ( a ) {".split( " " ) ) n += 1000; // for ( ;; )
                $s.setPower( (double) n + first( 0 ) * 10000 );
                """)
            .solve(Map.of("flow", 100));

    assertThat(decision.solution().number("power")).hasValue(45_226);
  }

  @Test
  void twoRulesThatUndoEachOtherAreBothNamed() {
    Folder folder =
        Folder.pumps(path)
            .rule(
                "up",
                "transform",
                "$s : Solution( seal == \"single\" )",
                "modify( $s ) { setSeal( \"double\" ) }")
            .rule(
                "down",
                "transform",
                "$s : Solution( seal == \"double\" )",
                "modify( $s ) { setSeal( \"single\" ) }");

    assertThatThrownBy(() -> folder.solve(Map.of("flow", 200)))
        .hasMessageContainingAll("\"up\"", "\"down\"", "loops with");
  }

  @Test
  void aConditionOfAnotherGroupCannotBlockAConfirmation() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", Folder.PUMPS)
            .rule("r", "transform", "Solution( power * 2 > 5 )", "");
    String id = folder.solve(Map.of("flow", 200)).id();

    assertThat(
            folder
                .use(reasoner -> reasoner.confirm(id, Map.of("seal", "single")))
                .outcome()
                .orElseThrow()
                .retained())
        .isEqualTo(id);
  }

  private static boolean isAnyRuleRunning() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(frame -> frame.getClassName().startsWith("precedent.rules."));
  }
}
