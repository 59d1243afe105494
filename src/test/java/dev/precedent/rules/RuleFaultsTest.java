package dev.precedent.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.RuleException;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFaultsTest {
  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "adapt # Problem( flwo > 1 ) # `` # rules/r.drl:4: no attribute \"flwo\" in Problem. Did"
            + " you mean \"flow\"?",
        "adapt # Precedent( problem.haed > 1 ) # `` # rules/r.drl:4: no attribute \"haed\" in"
            + " Problem. Did you mean \"head\"?",
        "adapt # Problem( power > 1 ) # `` # rules/r.drl:4: no attribute \"power\" in Problem. It"
            + " belongs to Solution.",
        "adapt # Problme() # `` # rules/r.drl:4: no fact \"Problme\". Did you mean \"Problem\"?",
        "adapt # Precedent( $s : solution ) # $s.setPowr( 1.0 ); # rules/r.drl:6: no attribute"
            + " \"powr\" in Solution. Did you mean \"power\"?",
        "adapt # Problem( flow > ) # `` # rules/r.drl:4: ",
        "adapt # Problem( fluid == \"Acid\" ) # `` # rules/r.drl:4: rule \"r\" compares fluid with"
            + " \"Acid\", which is not one of its values. Did you mean \"acid\"?",
        "adapt # not Precedent( solution.seal in ( \"single\", \"dubble\" ) ) # `` # Did you mean"
            + " \"double\"?",
        "revise # Problem( wear >= \"medium\" ) # `` # Write wear in ( \"medium\", \"high\" ).",
        "revise # $s : Solution() # $s.setPower( 999.0 ); # changed power while the answer is being"
            + " judged",
        "transform # $s : Solution() # $s.setPower( 30 ); # rules/r.drl:6: setPower takes a decimal"
            + " number",
        "adapt # Precedent( Integer.parseInt( id ) > 2 ) # `` # It threw"
            + " java.lang.NumberFormatException",
        "adpat # Problem() # `` # rules/r.drl:1: rule \"r\" is in ruleflow-group \"adpat\", which"
            + " no task runs. Did you mean \"adapt\"?",
        "transform # $s : Solution() # modify( $s ) { setPower( $s.getPower() + 1 ) } update( $s );"
            + " # rules/r.drl:1: rule \"r\" loops",
        "transform # Problem( $h : head ) $s : Solution() # $s.setPower( $h * 2 ); # $h = null",
        "transform # Problem( $f : flow ) # throw new IllegalStateException( \"too fast\" ); #"
            + " rules/r.drl:1: rule \"r\" threw java.lang.IllegalStateException: too fast. It met"
            + " $f = 200.0",
        "transform # Problem( flow < head * 2 ) # `` # failed in its condition flow < head * 2. It"
            + " met flow = 200 in the problem, head = null in the problem",
        "revise # Problem( hot ) # `` # hot = null in the problem",
        "transform # $s : Solution() # $s.setPower( 0.0 / 0 ); # rule \"r\" set power wrongly: NaN"
            + " is not a finite number",
        "transform # $s : Solution() # $s.setSeal( \"dubble\" ); # rule \"r\" set seal wrongly: no"
            + " value \"dubble\". Did you mean \"double\"?",
        "transform # Precedent( $s : solution ) # $s.setPower( 1.0 ); # changed a precedent after"
            + " the vote",
        "revise # Problem() # insert( new Ask( \"haed\" ) ); # Did you mean \"head\"?"
      })
  void aFaultyRuleIsNamedAndNothingIsStored(
      String group, String when, String then, String message) {
    try (Reasoner reasoner = Folder.pumps(path).rule("r", group, when, then).open()) {
      assertThatThrownBy(() -> reasoner.solve(Map.of("flow", 200)))
          .isInstanceOf(RuleException.class)
          .hasMessageStartingWith("rules/r.drl:")
          .hasMessageContaining(message);
      assertThat(reasoner.decisions().latest(1)).isEmpty();
    }
  }

  @Test
  void aRuleWithoutAGroupIsRefused() {
    assertThatThrownBy(
            () ->
                Folder.pumps(path)
                    .with("rules/r.drl", "\n\nrule loose when then end")
                    .solve(Map.of()))
        .hasMessageStartingWith("rules/r.drl:3: rule \"loose\" needs a ruleflow-group");
  }

  @Test
  void aSyntaxErrorIsNotBlamedOnAnotherFile() {
    assertThatThrownBy(
            () ->
                Folder.pumps(path)
                    .rule("r", "adapt", "Problem()", "")
                    .with("rules/y.drl", "junk")
                    .solve(Map.of()))
        .hasMessageStartingWith("rules/y.drl:1: ")
        .hasMessageNotContaining("r.drl");
  }

  @Test
  void aRuleFileSavedAsTextIsNotPassedOver() {
    assertThatThrownBy(Folder.pumps(path).with("rules/r.drl.txt", "")::open)
        .hasMessageContaining("Take .txt off");
  }

  @Test
  void twoRulesOfOneNameAreRefused() {
    Folder folder = Folder.pumps(path).rule("r", "adapt", "", "");
    assertThatThrownBy(() -> folder.with("rules/s.drl", folder.text("rules/r.drl")).solve(Map.of()))
        .isInstanceOf(RuleException.class)
        .hasMessageMatching("(?s)rules/[rs].drl:1: .*");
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
}
