package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.formats.ExportFormat;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Picture;
import dev.precedent.model.Precedent;
import dev.precedent.model.Raster;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Samples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ContentTest {
  @TempDir Path path;
  private final Random random = new Random(2);

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void anExportImportsAsTheSameCases(ExportFormat format) {
    Folder folder = Samples.folder(path.resolve("a"), 6);
    StringWriter out = new StringWriter();
    Picture large = Samples.disc(600, 0.5);
    try (Reasoner reasoner = folder.open()) {
      reasoner
          .cases()
          .edit(
              "c0",
              Map.of("photo", large, "note", "=1+1\n\"NA\" | *", "trace", List.of(-1.234, 1e-30)));
      reasoner.cases().export(out, format);
    }
    Folder copy =
        new Folder(path.resolve("b"))
            .with("domain.yaml", Samples.DOMAIN)
            .with("cases." + format.name().toLowerCase(Locale.ROOT), out.toString());

    assertThat(copy.cases())
        .extracting(Case::problem)
        .containsExactlyInAnyOrderElementsOf(folder.cases().stream().map(Case::problem).toList());
    Picture stored = (Picture) copy.use(reasoner -> reasoner.cases().get("c0")).get("photo");
    assertThat(stored.bytes()).isEqualTo(large.bytes());
    assertThat(stored.pixels().width()).isEqualTo(Picture.PREVIEW);
  }

  @Test
  void aDecisionKeepsItsScoresWhenNewTextsChangeWhatIsRare() {
    try (Reasoner reasoner = Samples.folder(path, 12).open()) {
      Map<String, Value> problem = Samples.problem(random);
      Decision decision = reasoner.solve(problem);
      String nearest = decision.precedents().get(0).id();
      reasoner.confirm(
          reasoner.solve(Map.of("note", problem.get("note"), "hours", 1)).id(),
          Map.of("fault", "leak"));

      assertThat(
              reasoner.retriever(Search.DEFAULT).compare(nearest, problem).precedent().similarity())
          .isNotEqualTo(decision.precedents().get(0).similarity());
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
    }
  }

  @Test
  void anErasedCaseLeavesNoWordInTheDecisionsThatCitedIt() throws IOException {
    Folder folder = new Folder(path).with("domain.yaml", Samples.DOMAIN);
    folder.use(
        reasoner ->
            reasoner
                .cases()
                .importFile(
                    folder.file(
                        "in.csv", "id,note,fault\na,leaks at Qwertzuiop,leak\nb,worn,wear")));
    assertThat(Json.write(folder.solve(Map.of("note", "qwert", "hours", 2))))
        .contains("Qwertzuiop");

    assertThat(Output.of("erase", path, "--case", "a").status()).isZero();

    assertThat(new String(Files.readAllBytes(path.resolve("precedent.db")), UTF_8))
        .doesNotContainIgnoringCase("tzuiop");
  }

  @Test
  void rulesReadEachKindAndTheTerminalExplainsEach() {
    Folder folder =
        Samples.folder(path, 12)
            .rule(
                "Spike",
                "revise",
                "Problem( trace != null, trace.max > 1.5, piping != null, piping.nodes.size() == 2,"
                    + " note contains \"seal\", photo != null )",
                "insert( new Review( \"A spike\" ) );")
            .with("photo.png", Samples.disc(8, 0.5).bytes())
            .with("trace.csv", "reading\n0\n1.9\n0\n");

    Output output =
        Output.of(
            "solve",
            path,
            "note=seal leaks",
            "trace=" + path.resolve("trace.csv"),
            "photo=" + path.resolve("photo.png"),
            "embedding=1,0,0",
            "piping={\"nodes\": [\"pump\", \"valve\"], \"edges\": [[0, 1]]}");

    assertThat(output.out())
        .as(output.err())
        .contains(
            "A spike", "note: the matching words", "trace: x the problem, o c", "0:pump", "@@@")
        .doesNotContain("base64");
    assertThat(Output.of("cases", "show", folder.path(), "c0").out())
        .contains("picture ")
        .doesNotContain("base64");
  }

  @Test
  void learningFindsTheTellingAttributeItsMeasureAndItsTopicsAndSurvivesARename() {
    Folder folder = Samples.folder(path, 80);
    try (Reasoner reasoner = folder.open()) {
      LearnReport report = reasoner.learn();
      assertThat(report.weights().keySet()).first().isEqualTo("note");
      assertThat(report.method().topics()).isTrue();
      assertThat(report.after().accuracy())
          .isGreaterThan(0.9)
          .isGreaterThan(report.before().accuracy());
    }
    List<Precedent> before = folder.use(reasoner -> reasoner.retrieve(Map.of("note", "dripping")));

    assertThat(Output.of("vocabulary", "rename", path, "note", "remark").status()).isZero();

    List<Precedent> after = folder.use(reasoner -> reasoner.retrieve(Map.of("remark", "dripping")));
    assertThat(after)
        .extracting(Precedent::similarity)
        .isEqualTo(before.stream().map(Precedent::similarity).toList());
    assertThat(before.get(0).attributes().get("note").matches())
        .anyMatch(pair -> pair.query().isEmpty());
  }

  @Test
  void maintenanceNeverTradesAPictureForAny() {
    Map<String, Value> problem = Samples.problem(random);
    Values leak = new Values(Map.of("fault", new Value.Symbol("leak")));
    Folder folder =
        new Folder(path)
            .with("domain.yaml", Samples.DOMAIN.replace("type: image", "type: image, weight: 0.1"))
            .with(
                "cases.jsonl",
                Stream.of(4, 6)
                    .map(
                        size ->
                            Json.write(
                                new Case(
                                    "c" + size,
                                    new Values(problem)
                                        .with(Map.of("photo", Samples.disc(8, size / 10.0))),
                                    leak)))
                    .collect(joining("\n")));

    assertThat(Output.of("maintain", folder.path(), "--json").json().get("proposals")).isEmpty();
  }

  @Test
  void aRemoteCallerSendsContentAndNeverNamesAFile() {
    Folder folder =
        Samples.folder(path, 6)
            .with("secret.png", Samples.disc(8, 0.3).bytes())
            .with("secret.csv", "1\n2\n");
    Picture large = Picture.of(new Raster(1100, 1100, random.doubles(1100 * 1100).toArray()));
    try (Service service = Service.open(folder.path());
        Server server =
            new Server(
                List.of(service),
                ServerOptions.DEFAULT.onPort(0),
                new PrintWriter(new StringWriter()))) {
      Api api =
          new Api(
              server.address(), "mixed", service.tokens().create("desk", Role.CALLER, "").token());
      BiFunction<String, Object, Api.Reply> ask =
          (name, value) ->
              api.call("POST decisions", Json.write(Map.of("problem", Map.of(name, value))));

      assertThat(ask.apply("photo", path.resolve("secret.png").toString()).text())
          .contains("no file is read here");
      assertThat(ask.apply("trace", path.resolve("secret.csv").toString()).text())
          .contains("no file is read here");
      assertThat(
              ask.apply("trace", List.of(0.5, 1)).json().at("/precedents/0/attributes/trace/query"))
          .hasToString("[0.5,1.0]");
      assertThat(
              ask.apply(
                      "photo",
                      Map.of("image", large.toString(), "preview", Samples.disc(8, 1).toString()))
                  .json()
                  .at("/precedents/0/attributes/photo/query/image")
                  .asText())
          .isEqualTo(large.preview().toString());
    }
  }
}
