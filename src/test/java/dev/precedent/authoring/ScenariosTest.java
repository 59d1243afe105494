package dev.precedent.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Authoring;
import dev.precedent.cli.Main;
import dev.precedent.junit.Scenarios;
import dev.precedent.model.Note;
import dev.precedent.testing.Docs;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ScenariosTest {
  @TempDir Path path;

  @TestFactory
  Stream<DynamicTest> theCookbookWorksAndEveryRecipeFires() {
    new Folder(path)
        .with("domain.yaml", Docs.blocks("docs/knowledge/rules.md", "yaml").get(0))
        .with(
            "rules/cookbook.drl", String.join("\n", Docs.blocks("docs/knowledge/rules.md", "drl")))
        .with("tests/manual.yaml", Docs.blocks("docs/knowledge/authoring.md", "yaml").get(0))
        .with(
            "tests/recipes.yaml",
            new Folder(Path.of("src/test/resources/cookbook")).text("recipes.yaml"));

    assertThat(Authoring.in(path).check().warnings()).isEmpty();
    assertThat(Authoring.in(path).test().neverFired()).isEmpty();
    return Scenarios.in(path);
  }

  @TestFactory
  Stream<DynamicTest> theExamplesPassTheirOwnScenarios() {
    return Stream.of("pump-faults", "sore-throat", "design-blocks", "repair-plans", "warranty")
        .map(name -> new Folder(path.resolve(name)).copyOf(Path.of("examples", name)).path())
        .flatMap(Scenarios::in);
  }

  @Test
  void differencesAreShownWithTheirLinesAndWrittenAsJunitXml() throws Exception {
    Folder.pumps(path)
        .rule(
            "Acid",
            "transform",
            "Problem( fluid == \"acid\" ) $s : Solution()",
            "$s.setSeal( \"double\" );")
        .rule("Throws", "adapt", "Problem( flow == 1, $h : head )", "double a = $h;")
        .rule("Keep", "retain", "Confirmed( right == true )", "")
        .with(
            "tests/a.yml",
            """
            - name: "Near <enough> & \\a"
              problem: {flow: 100, "Head [m]": 50, fluid: Water, wear: low}
              expect: {solution: {power: 40.2}, within: 0.25}
            - name: Wrong
              cases: [{flow: 1, power: 3, seal: single}]
              problem: {flow: 2, fluid: oil}
              confirm: {power: 4}
              expect:
                status: abstained
                solution: {power: 3.001, seal: single}
                fired: [Acid, Keep]
                retained: false
            - problem: {flow: 1}
              expect: {status: solved}
            """);
    Path report = path.resolve("out/report.xml");

    Output output = Output.of("test", path, "--junit", report);

    assertThat(output.status()).isEqualTo(1);
    assertThat(output.out().lines().map(String::strip))
        .containsSubsequence(
            "FAIL  Wrong",
            "tests/a.yml:9: status: expected abstained, got solved.",
            "tests/a.yml:10: solution.power: expected 3.001, got 3.",
            "tests/a.yml:11: rule \"Acid\": expected fired, got not fired. rules/Acid.drl:4:"
                + " Problem( fluid == \"acid\" ) failed: it met fluid = \"oil\".",
            "tests/a.yml:11: rule \"Keep\": expected fired, got not fired. rules/Keep.drl:4:"
                + " Confirmed( right == true ) failed: it met right = false.",
            "tests/a.yml:12: retained: expected false, got true.",
            "FAIL  tests/a.yml:13",
            "Never fired:",
            "- Acid (rules/Acid.drl:1)",
            "1 passed, 2 failed.");
    var suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
        .containsExactly("3", "1", "1");
    assertThat(suite.getElementsByTagName("error").item(0).getTextContent())
        .startsWith("rules/Throws.drl:6: ");
    assertThat(path.resolve("precedent.db")).doesNotExist();
  }

  @Test
  void aMistakeOrAnEmptyFolderFailsInJunit() {
    Folder folder = Folder.pumps(path);
    assertThatThrownBy(Scenarios.in(path).findFirst().orElseThrow().getExecutable()::execute)
        .hasMessageContaining("holds no scenario");

    folder.with("tests/a.yaml", "problem: {flow: 1}\nexpect: {}");
    assertThatThrownBy(Scenarios.in(path).findFirst().orElseThrow().getExecutable()::execute)
        .hasMessageStartingWith("tests/a.yaml:2: the scenario expects nothing");
  }

  @Test
  void aDecisionBecomesAScenarioThatOutlastsTheCasesAndCatchesAnEdit() {
    Folder folder =
        Folder.pumps(path)
            .with(
                "domain.yaml",
                Folder.PUMPS.replace(
                    "solution:",
                    "  note: {type: string, weight: 0}\n"
                        + "  tags: {type: set, open: true, weight: 0}\n"
                        + "solution:"))
            .rule("Drop", "adapt", "$p : Precedent( id == \"c\" )", "delete( $p );")
            .rule("Third", "transform", "$s : Solution()", "$s.setPower( $s.getPower() / 3 );");
    folder.use(reasoner -> reasoner.cases().edit("b", Map.of("flow", "300..450", "head", "*")));
    folder.solve(
        Map.of(
            "flow",
            1200.5,
            "head",
            50,
            "fluid",
            "water",
            "wear",
            "low",
            "note",
            "a: \"b\"\n# {c}",
            "tags",
            List.of("x, y", "null")));

    JsonNode recorded =
        Output.of("scenario", path, "last", "--name", "A third: ../no path", "--json").json();

    assertThat(recorded.get("file").asText()).isEqualTo("tests/a-third-no-path.yaml");
    assertThat(recorded.get("ownCases").asBoolean()).isTrue();
    assertThat(Output.of("scenario", path, "last", "--name", "A third, no path").err())
        .contains("exists");
    folder.use(reasoner -> reasoner.cases().retire("a"));
    assertThat(Authoring.in(path).test().scenarios())
        .singleElement()
        .returns("", TestReport.Result::failure);
    folder.rule("Third", "transform", "$s : Solution()", "$s.setPower( $s.getPower() / 3.001 );");
    assertThat(Authoring.in(path).test().failed()).isEqualTo(1);
  }

  @Test
  void aCorrectedDecisionExpectsTheCorrection() {
    Folder folder =
        Folder.pumps(path).with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}");
    String id = folder.solve(Map.of("flow", 100, "head", 50, "fluid", "acid")).id();
    folder.use(reasoner -> reasoner.reviews().correct(id, Map.of("seal", "double"), Note.NONE));

    assertThat(Authoring.in(path).record(id, "", true).result().failure())
        .endsWith("solution.seal: expected double, got single.");

    folder.rule(
        "Acid",
        "transform",
        "Problem( fluid == \"acid\" ) $s : Solution()",
        "$s.setSeal( \"double\" );");
    assertThat(Authoring.in(path).test().passed()).isEqualTo(1);
  }

  @Test
  void aWatchRunsAgainOnEachSaveAndOutlivesAMissingFile() throws Exception {
    Folder folder = Folder.pumps(path);
    PipedWriter pipe = new PipedWriter();
    BufferedReader lines = new BufferedReader(new PipedReader(pipe, 100_000));
    Thread watch =
        new Thread(
            () ->
                Main.run(
                    new PrintWriter(pipe),
                    new PrintWriter(new StringWriter()),
                    "check",
                    path.toString(),
                    "--watch",
                    "--json"));
    watch.start();
    try {
      assertThat(lines.readLine()).startsWith("{\"problems\":[]");
      folder.rule("r", "adapt", "Problem( flwo > 1 )", "");
      assertThat(lines.readLine()).contains("flwo");
      Files.delete(path.resolve("domain.yaml"));
      assertThat(lines.readLine()).startsWith("{\"error\":");
      folder.with("domain.yaml", Folder.PUMPS.replace("flow", "flwo"));
      assertThat(lines.readLine()).startsWith("{\"problems\":[]");
    } finally {
      watch.interrupt();
      watch.join();
    }
  }
}
