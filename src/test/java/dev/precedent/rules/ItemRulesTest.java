package dev.precedent.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ItemRulesTest {
  private static final String YAML =
      """
      format: 1
      problem:
        size: {type: number, range: [0, 10]}
        acid: {type: boolean, weight: 0}
      solution:
        steps: {type: list, open: true}
        tools: {type: set, values: [key, rag, rags, shield]}
      """;

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "$s.getSteps().add( 'x' ); ¦ Open the lid; fix [minutes=5]; close; x",
        "$s.getSteps().remove( 'open lid' ); ¦ fix [minutes=5]; close",
        "addBefore( $s.getSteps(), 'x', 'Fix' ); addAfter( $s.getSteps(), 'x', 'close' ); ¦ Open"
            + " the lid; x; fix [minutes=5]; close",
        "replaceItem( $s.getSteps(), 'fix', 'mend' ); ¦ Open the lid; mend [minutes=5]; close",
        "moveAfter( $s.getSteps(), 'Open *', 'fix' ); ¦ fix [minutes=5]; Open the lid; close",
        "setField( $s.getSteps(), 'close', 'minutes', 2 * fieldOf( $s.getSteps(), 'fix', 'minutes'"
            + " ) ); ¦ Open the lid; fix [minutes=5]; close [minutes=10]",
        "insert( new MustPrecede( 'close', 'fix' ) ); ¦ Open the lid; close; fix [minutes=5]",
        "addItem( $s.getSteps(), 'x' ); insert( new MustPrecede( 'x', '*' ) ); ¦ x; Open the lid;"
            + " fix [minutes=5]; close",
        "addFirst( $s.getSteps(), 'x' ); insert( new MustPrecede( '*', 'x' ) ); ¦ Open the lid; fix"
            + " [minutes=5]; close; x",
        "insert( new MustComeWith( 'fix', 'x' ) ); insert( new MustComeWith( 'x', 'y' ) ); ¦ Open"
            + " the lid; y; x; fix [minutes=5]; close",
        "insert( new MustComeWith( 'fix', 'x' ) ); insert( new MustPrecede( 'close', 'x' ) ); ¦"
            + " Open the lid; fix [minutes=5]; close; x",
        "addItem( $s.getSteps(), 'x' ); insert( new NeverTogether( 'x', 'fix' ) ); ¦ Open the lid;"
            + " close; x"
      })
  void aRuleEditsAPlanOrSaysWhatMustHold(String then, String plan) {
    Decision decision = folder("transform", then).solve(Map.of("size", 2, "acid", true));

    assertThat(decision.solution().get("steps")).hasToString(plan);
    assertThat(decision.reasons()).isEmpty();
    assertThat(decision.rules().get(0).changes()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "revise ¦ insert( new MustPrecede( 'close', 'fix' ) );",
        "transform ¦ insert( new MustPrecede( 'close', 'fix' ) ); insert( new MustPrecede( 'fix',"
            + " 'close' ) );",
        "transform ¦ insert( new NeverTogether( 'close', 'fix' ) );",
        "transform ¦ insert( new MustComeWith( 'fix', 'Test *' ) );"
      })
  void whatCannotBeRepairedIsReviewed(String group, String then) {
    Decision decision = folder(group, then).solve(Map.of("size", 2, "acid", true));

    assertThat(decision.solution().get("steps"))
        .hasToString("Open the lid; fix [minutes=5]; close");
    assertThat(decision.reasons())
        .singleElement()
        .asString()
        .startsWith("The answer breaks a rule");
  }

  @Test
  void aStepBringsItsToolAndAnAcceptedPlanKeepsTheRulesPartOutOfOtherAnswers() {
    try (Reasoner reasoner =
        folder(
                "transform",
                "$s.getSteps().add( 0, 'flush' ); insert( new MustComeWith( 'flush', 'shield' ) );")
            .open()) {
      Decision decision = reasoner.solve(Map.of("size", 2, "acid", true));
      reasoner.confirm(decision.id(), Map.of());

      assertThat(decision.items().get("tools"))
          .map(each -> each.value() + "/" + each.rule())
          .containsExactly("key/", "rags/", "shield/Edit");
      assertThat(reasoner.dryRun(Map.of("size", 2, "acid", true)).solution())
          .isEqualTo(decision.solution());
      assertThat(reasoner.dryRun(Map.of("size", 2, "acid", false)).solution())
          .hasToString("steps=Open the lid; fix [minutes=5]; close, tools=key; rags");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"removeItem( $s.getTools(), 'kee' );", "addItem( $s.getTools(), 'kee' );"})
  void anItemThatAClosedListLacksIsRefused(String then) {
    folder("transform", then);

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.message().contains("Did you mean \"key\"?"));
  }

  @Test
  void aRulesItemStaysOutOfTheCaseThoughThePersonRemovedWhatCalledForIt() {
    try (Reasoner reasoner =
        folder("transform", "insert( new MustComeWith( 'fix', 'shield' ) );").open()) {
      String id =
          reasoner
              .confirm(
                  reasoner.solve(Map.of("size", 2, "acid", true)).id(), Map.of("steps-", "fix"))
              .id();

      assertThat(reasoner.cases().get(id).basis().get("tools")).hasToString("key; rags");
    }
  }

  @Test
  void aConditionFindsAnItemInAnyWordingButTellsThoseOfAClosedListApart() {
    Folder folder =
        folder("transform", "")
            .rule(
                "Lid",
                "adapt",
                "Precedent( solution.steps contains \"open lid\", $s : solution )",
                "removeItem( $s.getSteps(), \"close\" );")
            .rule(
                "Rag",
                "revise",
                "Solution( tools contains \"rag\" )",
                "insert( new Review( \"Rag\" ) );");

    assertThat(folder.solve(Map.of("size", 2)).rules()).map(Firing::name).containsExactly("Lid");
  }

  private Folder folder(String group, String then) {
    return new Folder(path)
        .with("domain.yaml", YAML)
        .with(
            "cases.csv",
            "id,size,steps,tools\na,1,Open the lid; fix [minutes=5]; close,key; rags\n")
        .rule(
            "Edit",
            group,
            "Problem( acid == true ) $s : Solution( steps != null, tools != null )",
            then.replace('\'', '"'));
  }
}
