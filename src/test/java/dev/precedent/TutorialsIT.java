package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.testing.Docs;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows each tutorial in one shell, and looks for the output that it shows. */
class TutorialsIT {
  private static final Path ROOT = Path.of("").toAbsolutePath();

  /** Stops at the first failure, and in any case ends the servers that the page started. */
  private static final String STRICT =
      """
      set -euo pipefail
      trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
      """;

  @TempDir Path path;

  @Test
  void aSpreadsheetBecomesAReviewedDiagnosis() throws IOException {
    follow("docs/tutorials/diagnosis.md");
  }

  @Test
  void aFirstRulePassesItsScenarios() throws IOException {
    follow("docs/tutorials/first-rule.md");
  }

  @Test
  void aProcessCallsTheServer() throws IOException {
    Needs.program("curl");
    Needs.program("jq");
    follow("docs/tutorials/own-process.md");
  }

  private void follow(String page) throws IOException {
    Files.createSymbolicLink(path.resolve("precedent"), ROOT.resolve("precedent"));
    new Folder(path.resolve("examples")).copyOf(ROOT.resolve("examples"));
    Output output =
        Output.exec(
            path,
            Map.of("COLUMNS", "100", "JAVA_OPTS", JarIT.QUICK, "no_proxy", "127.0.0.1"),
            "bash",
            "-c",
            STRICT + String.join("", Docs.blocks(page, "sh")));
    assertThat(output.status()).as("%s%s", output.out(), output.err()).isZero();
    assertThat(output.out()).containsSubsequence(shown(page));
  }

  /** The page's output in order, cut wherever three dots stand for something left out. */
  private static List<String> shown(String page) {
    return Docs.blocks(page, "text").stream()
        .flatMap(block -> Stream.of(block.split("\\.{3}")))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
