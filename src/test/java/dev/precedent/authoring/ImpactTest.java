package dev.precedent.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Authoring;
import dev.precedent.ImpactOptions;
import dev.precedent.ImportOptions;
import dev.precedent.model.Progress;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImpactTest {
  /**
   * Left out, each case is answered by its nearer neighbour. Only e, the one acid pump, is wrong.
   */
  private static final String CASES =
      """
      id,flow,fluid,power,seal
      a,100,water,10,single
      b,110,water,10,single
      c,300,oil,50,single
      d,310,oil,50,single
      e,120,acid,10,double
      """;

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void storeAVersion() {
    folder =
        new Folder(path.resolve("now"))
            .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}")
            .with("cases.csv", CASES);
    folder.cases();
  }

  @Test
  void answersAreFixedBrokenAndChangedByRuleAndNothingIsWritten() throws IOException {
    String open = folder.solve(Map.of("flow", 305, "fluid", "oil")).id();
    folder
        .rule(
            "Acid",
            "adapt",
            "Problem( fluid == \"acid\" ) Precedent( $s : solution )",
            "$s.setSeal( \"double\" );")
        .rule(
            "Oil",
            "transform",
            "Problem( fluid == \"oil\", flow > 300 ) $s : Solution()",
            "$s.setPower( 90.0 );")
        .rule("Idle", "revise", "Problem()", "");
    byte[] store = Files.readAllBytes(folder.path().resolve("precedent.db"));

    Impact impact = impact();

    assertThat(impact.decisions()).isEqualTo(new Impact.Tally(1, 0, 0, 1));
    assertThat(impact.cases()).isEqualTo(new Impact.Tally(5, 1, 1, 0));
    assertThat(impact.differences())
        .map(each -> each.kind() + " " + each.id())
        .containsExactly("broken d", "fixed e", "changed " + open);
    assertThat(impact.rules())
        .contains(
            new Impact.ByRule("Oil", "added", 0, 1, 1), new Impact.ByRule("Acid", "added", 1, 0, 0))
        .hasSize(2);
    assertThat(impact.errors()).containsEntry("power", new Impact.Shift(0, 8));
    assertThat(impact.redundant()).containsExactly("e");
    assertThat(
            Stream.of("broken", "worse", "changed")
                .map(gate -> Output.of("impact", folder.path(), "--fail-on", gate).status()))
        .containsExactly(1, 0, 1);
    assertThat(folder.path().resolve("precedent.db")).hasBinaryContent(store);
  }

  @Test
  void aConfirmedDecisionIsAnsweredWithoutItsOwnCaseAndAWithheldAnswerIsBroken() {
    String id = folder.solve(Map.of("flow", 200, "fluid", "water")).id();
    folder.use(reasoner -> reasoner.confirm(id, Map.of("power", 30)));
    folder
        .rule(
            "More",
            "transform",
            "Problem( flow == 200 ) $s : Solution()",
            "$s.setPower( $s.getPower() + 20 );")
        .rule("Drop", "adapt", "Problem( fluid == \"oil\" ) $p : Precedent()", "delete( $p );");

    Impact impact = impact();

    assertThat(impact.decisions().fixed()).isEqualTo(1);
    assertThat(impact.cases().broken()).isEqualTo(2);
    assertThat(impact.pivotal()).containsExactly("c", "d");
  }

  @Test
  void anEditOfAFunctionIsPutDownToTheRulesThatCallIt() {
    String functions =
        "function double outer() { return inner(); }\nfunction double inner() { return %d; }";
    folder
        .rule(
            "Scale",
            "transform",
            "$s : Solution( power != null )",
            "$s.setPower( $s.getPower() * outer() );")
        .with("rules/f.drl", functions.formatted(1));
    Authoring.in(folder.path()).history().save();
    folder.with("rules/f.drl", functions.formatted(9));

    assertThat(impact().rules()).containsExactly(new Impact.ByRule("Scale", "edited", 0, 4, 1));
  }

  @Test
  void aRuleThatNowFailsFailsTheCommand() {
    folder.rule("Throws", "adapt", "Problem( flow == 100, $h : head )", "double a = $h;");

    Output output = Output.of("impact", folder.path());

    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out())
        .containsPattern("Throws +added +0 +1 +0")
        .contains("rules/Throws.drl:6");
  }

  @Test
  void aCheckoutWithoutAStoreIsComparedWithAnotherFolder() {
    Folder fresh =
        new Folder(path.resolve("fresh"))
            .copyOf(folder.path())
            .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}\nrevise: {minSimilarity: 0.99}");

    assertThat(Output.of("impact", fresh.path()).err())
        .contains("no version of the knowledge is stored");
    JsonNode json = Output.of("impact", fresh.path(), "--against", folder.path(), "--json").json();

    assertThat(json.get("broken").asInt()).isEqualTo(4);
    assertThat(json.at("/rules/0/rule").asText()).isEmpty();
    assertThat(fresh.path().resolve("precedent.db")).doesNotExist();
  }

  @Test
  void aCaseWithAValueThatTheEarlierVersionLacksIsLeftOutAndCounted() {
    assertThat(impact().files()).isEmpty();
    folder.use(
        reasoner ->
            reasoner
                .cases()
                .importFile(
                    folder.file("more.csv", "flow,fluid,seal\n105,gas,single"),
                    ImportOptions.DEFAULT.extending()));

    assertThat(impact())
        .returns(5L, each -> each.cases().tried())
        .extracting(Impact::notes)
        .asString()
        .contains("1 problem", "1 case");
  }

  private Impact impact() {
    return Authoring.in(folder.path()).impact(ImpactOptions.DEFAULT, Progress.NONE);
  }
}
