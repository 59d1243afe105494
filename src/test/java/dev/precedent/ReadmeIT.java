package dev.precedent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.testing.Docs;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's own commands, from a folder that is not the checkout. */
class ReadmeIT {
  private static final Path ROOT = Path.of("").toAbsolutePath();

  @TempDir Path path;

  @BeforeEach
  void linkTheLauncherAndCopyTheExamples() throws IOException {
    Files.createSymbolicLink(path.resolve("precedent"), ROOT.resolve("precedent"));
    new Folder(path.resolve("examples")).copyOf(ROOT.resolve("examples"));
  }

  @Test
  void everyCommandRunsAndTheFirstPrintsWhatIsShown() {
    List<String> commands =
        blocks("sh")
            .flatMap(block -> block.replace("\\\n", "").lines())
            .filter(line -> line.startsWith("./precedent"))
            .toList();
    List<Output> outputs =
        commands.stream()
            .map(
                command ->
                    Output.exec(
                        path,
                        Map.of("COLUMNS", "100", "JAVA_OPTS", JarIT.QUICK),
                        "sh",
                        "-c",
                        command))
            .toList();
    assertThat(outputs)
        .hasSizeGreaterThan(4)
        .allSatisfy(
            output -> {
              assertThat(output.status()).as(output.err()).isZero();
              assertThat(output.err()).isEmpty();
            });
    assertThat(outputs.get(0).out().lines())
        .containsSubsequence(
            blocks("text")
                .findFirst()
                .orElseThrow()
                .lines()
                .filter(line -> !line.equals("..."))
                .toList());
  }

  @Test
  void theLibraryExampleCompilesAndRuns() {
    String source =
        """
        import dev.precedent.Reasoner;
        import dev.precedent.model.Decision;
        import java.nio.file.Path;
        import java.util.Map;
        class Example { public static void main(String[] args) { %s } }
        """;
    Path file =
        new Folder(path)
            .file("Example.java", source.formatted(blocks("java").findFirst().orElseThrow()));
    Output output = Output.exec(path, Map.of(), JarIT.JAVA, JarIT.QUICK, "-cp", JarIT.JAR, file);
    assertThat(output.out()).as(output.err()).startsWith("fault=cavitation");
  }

  @Test
  void theSettingsAndMaintenanceRulesInTheDocsWork() {
    UnaryOperator<String> page = name -> "docs/" + name + ".md";
    assertThat(
            Domain.parse(
                    blocks(page.apply("knowledge/content"), "yaml").findFirst().orElseThrow(), "")
                .similarity()
                .criteria())
        .hasSize(5);
    assertThat(
            Domain.parse(
                    blocks(page.apply("diagnosis/confidence"), "yaml").findFirst().orElseThrow(),
                    "")
                .budget()
                .stated())
        .isTrue();
    assertThat(
            Stream.concat(
                    blocks(page.apply("knowledge/domain"), "yml"),
                    blocks(page.apply("diagnosis/subjects"), "yaml"))
                .map(yaml -> Domain.parse(yaml, "docs")))
        .hasSize(2);
    Folder.pumps(path.resolve("d"))
        .with(
            "domain.yaml",
            Stream.of("knowledge/domain", "diagnosis/maintenance", "diagnosis/statistics")
                .flatMap(name -> blocks(page.apply(name), "yaml"))
                .collect(joining()))
        .with(
            "rules/docs.drl", blocks(page.apply("diagnosis/maintenance"), "drl").collect(joining()))
        .use(reasoner -> reasoner.cases().edit("a", Map.of("flow", 10)));
    assertThat(
            Output.of("maintain", path.resolve("d"), "--json")
                .json()
                .at("/proposals/0/operation")
                .asText())
        .isEqualTo("generalize");
  }

  @Test
  void theMeasuresInTheDocsLoadAndTheLauncherFindsAUsersOwn() {
    String page = "docs/knowledge/similarity.md";
    String imports =
        "import dev.precedent.model.Type; import dev.precedent.similarity.*; import"
            + " java.util.Map;\n";
    Folder own =
        new Folder(path.resolve("own"))
            .with("META-INF/services/dev.precedent.similarity.MeasureProvider", "Prefix");
    Path source = own.file("Prefix.java", imports + blocks(page, "java").findFirst().orElseThrow());
    assertThat(
            Output.exec(
                    path, Map.of(), JarIT.JAVA.resolveSibling("javac"), "-cp", JarIT.JAR, source)
                .status())
        .isZero();
    new Folder(path.resolve("d"))
        .with(
            "domain.yaml",
            blocks(page, "yaml")
                .findFirst()
                .orElseThrow()
                .replace("measure: edit-distance", "measure: {custom: {name: prefix, length: 2}}"))
        .with("cases.csv", "model,price,fluid,fault\nAB-1,900,acid,worn");
    Output output =
        Output.exec(
            path,
            Map.of("PRECEDENT_CLASSPATH", "own"),
            "sh",
            "-c",
            "./precedent retrieve d model=AB-77 price=5000 fluid=water --json");
    assertThat(output.json().at("/precedents/0/attributes").findValuesAsText("similarity"))
        .containsExactly("1.0", "0.8", "1.0");
  }

  private static Stream<String> blocks(String language) {
    return blocks("README.md", language);
  }

  private static Stream<String> blocks(String page, String language) {
    return Docs.blocks(page, language).stream();
  }
}
