package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VocabularyEditorTest {
  private static final String MORE =
      """
      retrieval:
        groups:
          size:
            attributes:
            - flow   # first
            - wear
      contexts:
        north: {weights: {flow: 3}, values: {fluid: [oil, acid]}, cases: "flow < 450 and fluid != oil"}
      """;

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void declare() {
    folder = Folder.pumps(path).with("domain.yaml", "# ours\n" + Folder.PUMPS + MORE);
  }

  @Test
  void aRenameCarriesCasesFormulasGroupsAndContextsAndListsTheRules() {
    double before = folder.solve(Map.of("flow", 120, "head", 60)).precedents().get(0).similarity();
    folder.rule("Large", "revise", "Problem( flow > 300 )", "insert( new Review( \"large\" ) );");
    assertThat(Output.of("vocabulary", "rename", path, "flow", "rate").out())
        .contains("3 cases", "rules/Large.drl:4");
    assertThat(folder.text("domain.yaml"))
        .startsWith("# ours")
        .contains("rate * head", "- rate   # first", "{rate: 3}", "rate < 450")
        .doesNotContain("flow");
    folder.with("rules/Large.drl", "");
    assertThat(folder.solve(Map.of("rate", 120, "head", 60)).precedents().get(0).similarity())
        .isEqualTo(before);
  }

  @Test
  void mergedValuesLeaveTheListAndTheTable() {
    folder.use(
        reasoner ->
            reasoner.vocabulary().renameValues("fluid", List.of("OIL", "acid"), "other: one"));
    assertThat(folder.text("domain.yaml"))
        .contains("[water, \"other: one\"]", "{water: {\"other: one\": 0.4}}");
    assertThat(folder.cases().get(2).get("fluid")).hasToString("other: one");
    assertThat(
            Output.of("retrieve", path, "flow=1", "--context", "north", "--json")
                .json()
                .findValuesAsText("id"))
        .containsExactly("a", "b");
    folder.use(
        reasoner -> reasoner.vocabulary().renameValues("fluid", List.of("other: one"), "Water"));
    assertThat(folder.cases())
        .extracting(each -> each.get("fluid").toString())
        .containsOnly("water");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rename seal gasket",
        "remove wear",
        "rename-value seal single simple",
        "merge-values wear low medium",
        "add speed type:\u00a0boolean --value yes"
      })
  void undoRestoresTheFileAndTheCases(String command) {
    String before =
        folder.text("domain.yaml") + Output.of("export", path, "--format", "jsonl").out();
    List<Object> words = new ArrayList<>(List.of(("vocabulary " + command).split(" ", -1)));
    words.add(2, path);
    assertThat(Output.of(words.toArray()).err()).isEmpty();
    assertThat(folder.solve(Map.of("flow", 120, "head", 60)).precedents()).hasSize(3);
    assertThat(Output.of("undo", path).status()).isZero();
    assertThat(folder.text("domain.yaml") + Output.of("export", path, "--format", "jsonl").out())
        .isEqualTo(before);
  }

  @Test
  void aValueIsRenamedOnlyWhereItsOwnAttributeIsCompared() {
    String scale = "{type: ordinal, values: [none, mild, severe]}";
    Folder shared =
        new Folder(path.resolve("shared"))
            .with(
                "domain.yaml",
                "format: 1\nproblem:\n  pain: %s\n  fever: %1$s\n  alarm: {type: boolean, formula: 'pain == severe or fever == severe'}\nsolution: {flu: {type: boolean}}"
                    .formatted(scale));
    assertThat(
            Output.of("vocabulary", "merge-values", shared.path(), "pain", "none", "severe").err())
        .contains("neighbouring");
    assertThat(
            Output.of("vocabulary", "merge-values", shared.path(), "pain", "severe", "mild").out())
        .contains("Check", "pain == \"mild\" or fever == severe");
  }

  @Test
  void aDecisionUnderUndoneNamesIsRetainedUnderTheOldOnesAndWasStillRight() {
    try (Reasoner reasoner = folder.open()) {
      reasoner.vocabulary().rename("head", "lift");
      reasoner.vocabulary().renameValues("seal", List.of("single"), "simple");
      String id = reasoner.solve(Map.of("flow", 100, "lift", 51)).id();
      reasoner.maintenance().undo();
      reasoner.maintenance().undo();
      assertThat(reasoner.confirm(id, Map.of()).outcome().orElseThrow().corrects()).isFalse();
      Case retained = reasoner.cases().find(id).orElseThrow();
      assertThat(retained.problem() + " " + retained.get("seal"))
          .isEqualTo("flow=100, head=51 single");
    }
  }

  @Test
  void whatWouldBreakTheDomainChangesNothing() {
    assertThat(Output.of("vocabulary", "remove", path, "head").err()).contains("flow * head");
    assertThat(Output.of("vocabulary", "rename", path, "head", "Wear").err())
        .contains("already names");
    assertThat(Output.of("vocabulary", "add", path, "speed", "type: number").err())
        .contains("nothing was changed", "range");
    assertThat(Output.of("vocabulary", "rename-value", path, "fluid", "beer", "ale").err())
        .contains("nothing was changed");
    assertThat(folder.text("domain.yaml")).isEqualTo("# ours\n" + Folder.PUMPS + MORE);
  }

  @Test
  void aRenameByHandIsCaughtAndCanBeFinished() {
    folder.cases();
    folder.with("domain.yaml", folder.text("domain.yaml").replace("wear", "erosion"));
    assertThat(Output.of("solve", path, "flow=1").err()).contains("vocabulary rename");
    assertThat(Output.of("vocabulary", "rename", path, "wear", "erosion").status()).isZero();
    assertThat(folder.cases().get(2).get("erosion")).hasToString("high");
  }

  @Test
  void anEarlierDecisionIsExplainedAsItWasAndRetainedUnderTheNewNames() {
    Decision decision = folder.solve(Map.of("flow", 120, "head", 60, "fluid", "oil"));
    try (Reasoner reasoner = folder.open()) {
      reasoner.vocabulary().rename("head", "lift");
      reasoner.vocabulary().renameValues("fluid", List.of("oil"), "lube");
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      reasoner.confirm(decision.id(), Map.of());
      assertThat(reasoner.cases().find(decision.id()).orElseThrow().problem())
          .hasToString("flow=120, lift=60, fluid=lube");
    }
  }

  @Test
  void whatWasLearnedFollowsARenameAndIsTrimmedByARemoval() {
    Folder machines = Machines.wearing(path.resolve("m"), 150);
    try (Reasoner reasoner = machines.open()) {
      assertThat(reasoner.learn().rules()).isNotEmpty();
      Decision before = reasoner.dryRun(Machines.problem(4, 6));
      reasoner.vocabulary().rename("speed", "pace");
      reasoner.vocabulary().rename("wear", "loss");
      reasoner.vocabulary().renameValues("paint", List.of("red"), "rot");
      Decision after =
          reasoner.dryRun(
              Map.of("pace", 4, "load", 6, "age", 5, "dust", 5, "paint", "rot", "spare", true));
      assertThat(after.solution().number("loss").orElseThrow())
          .isCloseTo(before.solution().number("wear").orElseThrow(), within(1e-9));
      assertThat(after.intervals().keySet()).containsExactly("loss");
      assertThat(reasoner.vocabulary().remove("load").notes())
          .first()
          .asString()
          .contains("Run learn again");
      assertThat(reasoner.dryRun(Map.of("pace", 4)).warnings())
          .singleElement()
          .asString()
          .contains("No answer skips review");
    }
  }
}
