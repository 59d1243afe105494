package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Decision;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnowledgeHistoryTest {
  private static final Map<String, Object> PROBLEM = Map.of("flow", 100, "head", 50);

  @TempDir Path path;

  @Test
  void eachChangeOfVersionIsAStepWithADiff() {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "contexts: {north: {}}")
            .rule("r", "revise", "Problem( flow > 1 )", "");
    folder.solve(PROBLEM);
    Decision north = folder.use(reasoner -> reasoner.in("north").solve(PROBLEM));
    folder.rule("r", "revise", "Problem( flow > 2 )", "").solve(PROBLEM);
    folder.rule("r", "revise", "Problem( flow > 1 )", "").solve(PROBLEM);
    KnowledgeHistory history = Authoring.in(path).history();

    assertThat(history.list())
        .map(step -> step.use().action() + step.files() + step.current())
        .containsExactly("import[]true", "solve[rules/r.drl]false", "solve[rules/r.drl]true");
    assertThat(history.diff(north.knowledge().substring(0, 6), "2"))
        .singleElement()
        .satisfies(
            change ->
                assertThat(change.diff()).contains("-Problem( flow > 1 )", "+Problem( flow > 2 )"));
    assertThat(history.diff("", "")).isEmpty();
    assertThatThrownBy(() -> history.diff("9", "")).hasMessageStartingWith("no version \"9\"");
  }

  @Test
  void goingBackLosesNothingNotEvenABrokenDraft() {
    Folder folder = Folder.pumps(path).rule("old", "revise", "", "").with("tests/a.yaml", "kept");
    Decision first = folder.solve(PROBLEM);
    folder
        .with("domain.yaml", "format: [")
        .with("rules/Revise.drl", "// mine")
        .with("rules/old.drl", "junk")
        .with("rules/sub/new.drl", "draft");
    Map<String, byte[]> draft = KnowledgeFiles.read(path);

    assertThat(Output.of("knowledge", "save", path).status()).isEqualTo(2);
    assertThat(Output.of("knowledge", "restore", path, "1").out())
        .contains("knowledge restore " + path + " 2");

    assertThat(folder.solve(PROBLEM).knowledge()).isEqualTo(first.knowledge());
    assertThat(KnowledgeFiles.locate(path)).containsOnlyKeys("domain.yaml", "rules/old.drl");
    assertThat(folder.text("tests/a.yaml")).isEqualTo("kept");
    Authoring.in(path).history().restore("2");
    assertThat(KnowledgeFiles.version(KnowledgeFiles.read(path)))
        .isEqualTo(KnowledgeFiles.version(draft));
  }

  @Test
  void aVersionThatTheCasesHaveOutgrownIsRefused() {
    Folder folder = Folder.pumps(path);
    folder.cases();
    String wider = Folder.PUMPS.replace("acid]", "acid, gas]");
    folder
        .with("domain.yaml", wider)
        .use(reasoner -> reasoner.cases().edit("a", Map.of("fluid", "gas")));

    assertThatThrownBy(() -> Authoring.in(path).history().restore("1"))
        .hasMessageContaining("cannot go back to version 1")
        .hasMessageContaining("gas");
    assertThat(folder.text("domain.yaml")).isEqualTo(wider);
  }
}
