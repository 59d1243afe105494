package dev.precedent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's own commands, from a folder that is not the checkout. */
class ReadmeIT {
  private static final Path ROOT = Path.of("").toAbsolutePath();
  private static final String README = new Folder(ROOT).text("README.md");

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
            .map(command -> Output.exec(path, Map.of("COLUMNS", "100"), "sh", "-c", command))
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
    Output output = Output.exec(path, Map.of(), JarIT.JAVA, "-cp", JarIT.JAR, file);
    assertThat(output.out()).as(output.err()).startsWith("fault=cavitation");
  }

  @Test
  void theRulesInTheDocsCompile() {
    String rules = blocks(new Folder(ROOT).text("docs/rules.md"), "drl").collect(joining("\n"));
    String domain =
        blocks(new Folder(ROOT).text("docs/domain.md"), "yaml").findFirst().orElseThrow();
    Decision decision =
        new Folder(path.resolve("docs"))
            .with("domain.yaml", domain)
            .with("rules/docs.drl", rules)
            .solve(Map.of("flow", 100, "head", 50));
    assertThat(decision.rules()).extracting(Firing::file).contains("rules/docs.drl");
  }

  @Test
  void theSettingsAndMaintenanceRulesInTheDocsWork() {
    Function<String, String> page = name -> new Folder(ROOT).text("docs/" + name + ".md");
    assertThat(
            Domain.parse(blocks(page.apply("confidence"), "yaml").findFirst().orElseThrow(), "")
                .budget()
                .stated())
        .isTrue();
    Folder.pumps(path.resolve("d"))
        .with(
            "domain.yaml",
            Stream.of("domain", "maintenance")
                .flatMap(name -> blocks(page.apply(name), "yaml"))
                .collect(joining()))
        .with("rules/docs.drl", blocks(page.apply("maintenance"), "drl").collect(joining()))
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
    String page = new Folder(ROOT).text("docs/similarity.md");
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
    return blocks(README, language);
  }

  private static Stream<String> blocks(String markdown, String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(markdown)
        .results()
        .map(found -> found.group(1));
  }
}
