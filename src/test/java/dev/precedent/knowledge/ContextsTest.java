package dev.precedent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextsTest {
  private static final String CONTEXTS =
      """
      contexts:
        Plant:
          weights: {flow: 9, head: 4}
          values: {fluid: [water, oil], flow: [0, 450]}
          cases: "power < 100"
        line-2:
          extends: plant
          weights: {head: 0}
          values: {seal: [double]}
      """;
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 100, "head", 120, "fluid", "oil");

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void declare() {
    folder = Folder.pumps(path).with("domain.yaml", Folder.PUMPS + CONTEXTS);
  }

  @Test
  void eachLayerOverridesWeightsAndHidesCases() {
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.retrieve(PROBLEM)).hasSize(3);
      assertThat(reasoner.in("plant").retrieve(PROBLEM))
          .extracting(Precedent::id)
          .containsExactlyInAnyOrder("a", "c");
      Decision decision = reasoner.in("line-2").solve(PROBLEM);
      assertThat(decision.context()).isEqualTo("line-2");
      assertThat(decision.precedents()).extracting(Precedent::id).containsExactly("c");
      assertThat(decision.precedents().get(0).attributes()).doesNotContainKey("head");
      assertThat(decision.precedents().get(0).attributes().get("flow").weight()).isEqualTo(9);
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
    }
  }

  @Test
  void aValueThatIsNotAllowedIsRefusedInAProblemAndNeverAnswered() {
    assertThat(Output.of("solve", path, "fluid=acid", "--context", "line-2").err())
        .contains("fluid = acid is not allowed in context line-2");
    assertThat(Output.of("retrieve", path, "flow=480", "--context", "plant").status()).isEqualTo(2);
    folder.rule("Single", "transform", "$s : Solution()", "$s.setSeal( \"single\" );");
    Decision decision = folder.use(reasoner -> reasoner.in("line-2").dryRun(PROBLEM));
    assertThat(decision.status()).isEqualTo(Status.ABSTAINED);
    assertThat(decision.reasons())
        .singleElement()
        .asString()
        .contains("seal = single is not allowed");
  }

  @Test
  void aContextsRuleFileReplacesTheOuterOneOfItsNameAndItsReviewFinishes() {
    String rule =
        "rule \"Sign\" ruleflow-group \"revise\" when Solution() then insert( new Review( \"%s\" )"
            + " ); end";
    folder
        .with("rules/sign.drl", rule.formatted("general"))
        .with("contexts/Plant/rules/sign.drl", rule.formatted("plant"));
    assertThat(folder.solve(PROBLEM).reasons()).contains("general").doesNotContain("plant");
    Decision decision = folder.use(reasoner -> reasoner.in("line-2").solve(PROBLEM));
    assertThat(decision.reasons()).containsExactly("plant");
    assertThat(folder.use(reasoner -> reasoner.reviews().accept(decision.id(), Note.NONE)).status())
        .isEqualTo(Status.SOLVED);
  }

  @Test
  void mistakesAreNamed() {
    assertThat(Output.of("solve", path, "flow=1", "--context", "plnt").err())
        .contains("no context", "Plant");
    assertThatThrownBy(
            () -> Domain.parse(Folder.PUMPS + CONTEXTS.replace("head: 0", "haed: 0"), ""))
        .hasMessageContainingAll("domain.yaml:18", "haed");
    assertThatThrownBy(() -> folder.with("contexts/plnat/rules/a.drl", "").open())
        .hasMessageContaining("contexts/plnat/rules/a.drl");
  }
}
