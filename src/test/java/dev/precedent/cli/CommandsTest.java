package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.cli.output.Widths;
import dev.precedent.model.Json;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void makeADomain() {
    folder = Folder.pumps(path);
  }

  @Test
  void aDecisionHasTheDocumentedShape() {
    JsonNode decision = Output.of("solve", path, "flow=200", "Head [m]=50", "--json").json();
    assertThat(decision.fieldNames())
        .toIterable()
        .contains(
            "id",
            "status",
            "solution",
            "confidence",
            "calibrated",
            "coverage",
            "novelty",
            "candidates",
            "precedents",
            "rules",
            "reasons",
            "questions",
            "steps",
            "knowledge",
            "revision");
    assertThat(decision.at("/precedents/0/attributes/flow"))
        .hasToString("{\"query\":200.0,\"case\":100.0,\"similarity\":0.8,\"weight\":2.0}");
    assertThat(Output.of("explain", path, decision.get("id").asText(), "--json").json())
        .isEqualTo(decision);
    assertThat(Output.of("solve", path, "--json").json().get("solution").isNull()).isTrue();
  }

  @Test
  void retrieveGivesNoShareAndTheTopKIsAPrefixOfMore() {
    JsonNode two =
        Output.of("retrieve", path, "wear=medium", "-k", 2, "--scan", "--json")
            .json()
            .get("precedents");
    assertThat(two.findValuesAsText("id")).containsExactly("a", "b");
    assertThat(two.get(0).has("share") || two.get(0).has("adapted")).isFalse();
  }

  @Test
  void aBadQueryGetsAnErrorInItsPlace() {
    Path queries =
        folder.file(
            "q.jsonl",
            "{\"id\": 1, \"flow\": 100, \"seal\": \"ignored\"}\n"
                + "{\"flow\": \"x\"}\n"
                + "{oops\n"
                + "{\"flwo\": 1}\n"
                + "{\"flow\": 400}");
    Output output = Output.of("solve", path, "--queries", queries, "--dry-run", "--json");
    assertThat(output.status()).isEqualTo(2);
    assertThat(
            output
                .out()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .map(line -> line.has("error") ? "error" : line.at("/precedents/0/id").asText()))
        .containsExactly("a", "error", "error", "error", "b");
  }

  @Test
  void aRuleThatThrowsSpoilsOnlyItsQuery() {
    folder.rule("r", "adapt", "Problem( flow == 1 )", "throw new RuntimeException();");
    Output output =
        Output.of("solve", path, "--queries", folder.file("q.csv", "flow\n1\n2,5"), "--json");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("{\"error\""),
            line -> assertThat(line).contains("\"flow\":2.5"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "solve DIR flwo=1; Did you mean \"flow\"?",
        "solve DIR fluid=oyl; Did you mean \"oil\"?",
        "solve DIR flow; NAME=VALUE",
        "solve DIR flow=1 FLOW=2; given twice",
        "solve DIR flow=1,234; could be",
        "solve DIR seal=single; part of the solution",
        "solve DIR duty=1; is computed",
        "solve DIR/none; not a domain",
        "solve DIR --dryrun; Did you mean --dry-run",
        "slove DIR; Did you mean",
        "retrieve DIR flow=1 -k 0; k must be",
        "retrieve DIR hot=yes; nothing to compare",
        "explain DIR x; no decision \"x\"",
        "import DIR missing.csv; no such file",
        "cases retire DIR z; no case \"z\"",
        "evaluate DIR --folds 1; 2 folds or more",
        "review; subcommand"
      })
  void badInputGetsAMessageAndStatusTwo(String command, String message) {
    Output output =
        Output.of(
            Stream.of(command.split(" ", -1))
                .map(word -> word.replace("DIR", path.toString()))
                .toArray());
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains(message).doesNotContain("Exception", "\tat ");
    assertThat(output.out()).isEmpty();
  }

  @Test
  void aBadRuleFailsSolvingButNotExport() {
    folder.rule("r", "adapt", "Problem( flwo > 1 )", "");
    Output output = Output.of("solve", path, "flow=1");
    assertThat(output.status()).isEqualTo(1);
    assertThat(output.err()).startsWith("rules/r.drl:4: ").hasLineCount(1);
    assertThat(Output.of("export", path).out()).hasLineCount(4);
  }

  @Test
  void everyViewFitsTheTerminalAndShowsTextAsText() {
    folder.with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}");
    String note = "\u001B[31m" + "很长的 text ".repeat(30);
    List<Output> outputs =
        List.of(
            Output.of("cases", "edit", path, "a", "flow=101", "--explanation", note),
            Output.of("solve", path, "flow=100", "fluid=oil"),
            Output.of("review", "list", path),
            Output.of("review", "correct", path, "last", "power=1", "--reason", note),
            Output.of("explain", path, "last"),
            Output.of("decisions", path),
            Output.of("cases", "list", path),
            Output.of("retrieve", path, "flow=5"),
            Output.of("evaluate", path, "--folds", "loo"),
            Output.of("cases", "retire", path, "a"),
            Output.of("cases", "show", path, "a"));
    for (Output output : outputs) {
      assertThat(output.status()).as(output.err()).isZero();
      assertThat(output.out()).isNotBlank().doesNotContain("\u001B");
      assertThat(output.out().lines())
          .allMatch(line -> line.startsWith("  precedent ") || Widths.of(line) <= Terminal.width());
    }
    assertThat(outputs.get(10).out()).contains("retired at revision", "flow 100 → 101");
  }

  @Test
  void aWideTableContinuesInBlocks() {
    TextTable table = new TextTable("name", "first one", "second one").repeating(1);
    table.row("温度", "1", "2");
    assertThat(table.render(24))
        .containsExactly(
            "name  first one",
            "----  ---------",
            "温度  1",
            "",
            "name  second one",
            "----  ----------",
            "温度  2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "init",
        "import",
        "export",
        "retrieve",
        "solve",
        "review",
        "review correct",
        "confirm",
        "explain",
        "decisions",
        "evaluate",
        "cases",
        "cases edit"
      })
  void eachCommandHasHelpWithAnExampleAndCompletion(String command) {
    assertThat(Output.of((Object[]) (command + " --help").split(" ", -1)).out())
        .contains("Examples:", "  precedent " + command + " ");
    assertThat(Output.of("completion").out())
        .contains("_picocli_precedent_" + command.replace(' ', '_'));
  }
}
