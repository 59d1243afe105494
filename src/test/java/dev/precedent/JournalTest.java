package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change of the folder and the store together, cut short between the two. */
class JournalTest {
  @TempDir Path path;

  /**
   * Leaves the folder as a kill does, after the files are written and before the commit or after
   * it.
   */
  private Folder cutShort(boolean committed) {
    Folder folder = Folder.pumps(path);
    folder.cases();
    Map<String, byte[]> before = ServerEdits.read(path);
    Map<String, byte[]> after = new HashMap<>(before);
    after.put(
        "domain.yaml",
        Folder.PUMPS
            .replace("[single, double]", committed ? "[single, double, triple]" : "[one, two]")
            .getBytes(UTF_8));
    Function<Tables, Path> writing =
        tables -> {
          Journal.write(path, tables, before, after);
          return path;
        };
    try (Store store = Store.at(path.resolve(Store.FILE))) {
      assertThat((committed ? store.write(writing) : store.rehearse(writing)).resolve(".journal"))
          .exists();
    }
    return folder;
  }

  @Test
  void filesWithoutTheirCommitAreTakenBack() {
    Folder folder = cutShort(false);
    assertThat(folder.solve(Map.of("flow", 100, "head", 50)).solution().text("seal"))
        .contains("single");
    assertThat(folder.text("domain.yaml")).isEqualTo(Folder.PUMPS);
    assertThat(path.resolve(".journal")).doesNotExist();
  }

  @Test
  void filesWithTheirCommitStay() {
    Folder folder = cutShort(true);
    assertThat(Output.of("check", path).status()).isZero();
    assertThat(folder.text("domain.yaml")).contains("triple");
    assertThat(path.resolve(".journal")).doesNotExist();
  }

  @Test
  void anEditMadeSinceIsNotLost() {
    Folder folder = cutShort(false).with("domain.yaml", "# mine\n" + Folder.PUMPS);
    assertThat(folder.cases()).hasSize(3);
    assertThat(folder.text("domain.yaml")).startsWith("# mine");
  }

  @Test
  void aRenameAndItsUndoingCarryTheScenariosAlong() {
    String scenario =
        "# ours\n"
            + "- problem: {flow: 100, head: 50, fluid: water|oil}\n"
            + "  cases:\n"
            + "    a: {flow: 100, fluid: water, power: 40, seal: single}\n"
            + "  expect:\n"
            + "    solution: {seal: single}   # the usual\n";
    Folder folder = Folder.pumps(path).with("tests/a.yaml", scenario);
    assertThat(Output.of("vocabulary", "rename", path, "seal", "sealing").out())
        .contains("tests/a.yaml");
    Output.of("vocabulary", "rename-value", path, "fluid", "water", "aqua");
    assertThat(folder.text("tests/a.yaml"))
        .contains("# ours", "aqua|oil", "{sealing: single}   # the usual")
        .doesNotContain("water");
    assertThat(Output.of("test", path).status()).isZero();
    Output.of("undo", path);
    Output.of("undo", path);
    assertThat(folder.text("tests/a.yaml").replace("\"", "")).isEqualTo(scenario);
  }
}
