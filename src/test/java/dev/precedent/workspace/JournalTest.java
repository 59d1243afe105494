package dev.precedent.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.store.Store;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change of the folder and the store together, cut short between the two. */
class JournalTest {
  @TempDir Path path;

  /** Writes the files, commits or not, says so, and waits to be killed. */
  static final class Writer {
    public static void main(String[] arguments) {
      Path path = Path.of(arguments[0]);
      boolean commits = Boolean.parseBoolean(arguments[1]);
      Map<String, byte[]> before = KnowledgeFiles.withScenarios(path);
      Map<String, byte[]> after = new HashMap<>(before);
      after.put(
          "domain.yaml",
          Folder.PUMPS
              .replace("[single, double]", commits ? "[single, double, triple]" : "[one, two]")
              .getBytes(UTF_8));
      try (Store store = Store.at(path.resolve(Store.FILE))) {
        store.write(
            tables -> {
              Journal.write(path, tables, before, after);
              return commits || awaitTheKill();
            });
        awaitTheKill();
      }
    }

    private static boolean awaitTheKill() {
      System.out.println("written");
      return new Scanner(System.in, UTF_8).hasNext();
    }
  }

  /** Kills a process after it has written the files, and before its commit or after it. */
  private Folder cutShort(boolean committed) throws IOException {
    Folder folder = Folder.pumps(path);
    folder.cases();
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Writer.class.getName(),
                path.toString(),
                String.valueOf(committed))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String said = process.inputReader(UTF_8).readLine();
    process.toHandle().destroyForcibly();
    process.onExit().join();
    assertThat(said).isEqualTo("written");
    assertThat(path.resolve(".journal")).exists();
    return folder;
  }

  @Test
  void filesWithoutTheirCommitAreTakenBack() throws IOException {
    Folder folder = cutShort(false);
    assertThat(folder.solve(Map.of("flow", 100, "head", 50)).solution().text("seal"))
        .contains("single");
    assertThat(folder.text("domain.yaml")).isEqualTo(Folder.PUMPS);
    assertThat(path.resolve(".journal")).doesNotExist();
  }

  @Test
  void filesWithTheirCommitStay() throws IOException {
    Folder folder = cutShort(true);
    assertThat(Output.of("check", path).status()).isZero();
    assertThat(folder.text("domain.yaml")).contains("triple");
    assertThat(path.resolve(".journal")).doesNotExist();
  }

  @Test
  void anEditMadeSinceIsNotLost() throws IOException {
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
