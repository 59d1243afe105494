package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.support.Background;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, alone, in JVMs of its own. */
class JarIT {
  static final Path JAR = Path.of("target", "precedent.jar").toAbsolutePath();
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  /** The runs are too short to repay the optimising compiler. */
  static final String QUICK = "@" + Path.of("src/test/resources/quick.args").toAbsolutePath();

  @TempDir Path path;

  @BeforeEach
  void copyTheJarBesideADomain() throws IOException {
    Files.copy(JAR, path.resolve("precedent.jar"));
    Folder.pumps(path.resolve("pumps"))
        .with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}")
        .rule("Talk", "adapt", "Problem( flow == 399 )", "System.out.println( \"hello\" );");
  }

  @Test
  void aReviewIsFinishedInASecondJvm() {
    reviewAcrossJvms(JAVA);
  }

  @Test
  void compiledRulesServeTheNextCommandOfTheSameUserAlone() {
    Folder folder =
        new Folder(path.resolve("pumps"))
            .rule("Boost", "transform", "$s : Solution()", "$s.setPower( 77.0 );")
            .rule("Break", "adapt", "Problem( flow == 1 )", "int none = 0;\nint all = 1 / none;");
    BiFunction<String, Integer, Output> solve =
        (user, flow) ->
            Output.exec(
                path,
                Map.of("XDG_CACHE_HOME", path.resolve(user).toString()),
                JAVA,
                QUICK,
                "-Xlog:class+load:file=" + user + ".log",
                "-jar",
                "precedent.jar",
                "solve",
                "pumps",
                "flow=" + flow,
                "head=5",
                "--dry-run");
    Predicate<String> compiled =
        user -> new Folder(path).text(user + ".log").contains("org.eclipse.jdt");

    Output failure = solve.apply("one", 1);
    assertThat(failure.err()).contains("rules/Break.drl:7");
    assertThat(compiled.test("one")).isTrue();
    assertThat(solve.apply("one", 1)).isEqualTo(failure);
    assertThat(compiled.test("one")).isFalse();

    assertThat(solve.apply("other", 100).out()).contains("power = 77");
    assertThat(compiled.test("other")).isTrue();

    folder.rule("Boost", "transform", "$s : Solution()", "$s.setPower( 78.0 );");
    assertThat(solve.apply("other", 100).out()).contains("power = 78");

    Path kept = folder.path().resolve("precedent.db-cache/rules");
    assertThat(kept).isDirectoryContaining(file -> !file.endsWith("lock"));
    assertThat(Output.of("erase", folder.path(), "--case", "a").status()).isZero();
    assertThat(kept).isDirectoryNotContaining(file -> !file.endsWith("lock"));
  }

  @Test
  void theJarAlsoRunsOnJava25() {
    String home = System.getenv("JAVA25_HOME");
    Needs.require(home != null, "JAVA25_HOME to name a Java 25");
    reviewAcrossJvms(Path.of(home, "bin", "java"));
  }

  @Test
  void manyReportsAtOnceAllEndOnAServerWithTwoCores() throws IOException {
    Folder folder = new Folder(path.resolve("pumps"));
    folder.use(
        reasoner ->
            IntStream.range(0, 40)
                .mapToObj(
                    day ->
                        reasoner
                            .on(LocalDate.of(2027, 1, 1).plusDays(day))
                            .solve(Map.of("flow", day)))
                .toList());
    Process server =
        new ProcessBuilder(
                JAVA.toString(),
                QUICK,
                "-XX:ActiveProcessorCount=2",
                "-jar",
                JAR.toString(),
                "serve",
                folder.path().toString(),
                "--port",
                "0",
                "--json")
            .redirectError(path.resolve("log").toFile())
            .start();
    try {
      JsonNode said = Json.read(server.inputReader(UTF_8).readLine(), JsonNode.class);
      Api api =
          new Api(URI.create(said.get("address").asText()), "pumps", said.get("token").asText());
      List<Background<List<Integer>>> readers =
          Stream.generate(
                  () ->
                      Background.start(
                          () ->
                              Stream.generate(() -> api.call("GET monitoring?period=day").status())
                                  .limit(10)
                                  .toList()))
              .limit(8)
              .toList();
      assertThat(readers.stream().flatMap(each -> each.get().stream())).containsOnly(200);
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void commandsAtOnceShareANewStore() {
    List<Background<Output>> solving =
        IntStream.range(0, 3)
            .mapToObj(
                i -> Background.start(() -> run(JAVA, "solve", "pumps", "flow=399", "--json")))
            .toList();
    assertThat(solving.stream().map(output -> output.get().json().get("revision").asInt()))
        .containsExactly(1, 1, 1);
    assertThat(run(JAVA, "review", "list", "pumps", "--json").json()).hasSize(3);
  }

  @Test
  void aKilledImportLeavesNothing() throws Exception {
    Folder folder = new Folder(path.resolve("pumps"));
    assertThat(folder.cases()).hasSize(3);
    Path file =
        folder.file(
            "many.csv",
            IntStream.range(0, 1_000_000)
                .mapToObj(i -> i + ",single\n")
                .collect(joining("", "flow,seal\n", "")));
    Process importing =
        new ProcessBuilder(
                JAVA.toString(),
                QUICK,
                "-jar",
                JAR.toString(),
                "import",
                folder.path().toString(),
                file.toString())
            .start();
    while (importing.isAlive()
        && folder.path().resolve("precedent.db-wal").toFile().length() < 1 << 20) {
      Thread.sleep(5);
    }
    assertThat(importing.destroyForcibly().waitFor()).isNotZero();
    assertThat(folder.cases()).hasSize(3);
  }

  @Test
  void aKilledMaintenanceLeavesAllOrNothing() throws Exception {
    Folder folder = new Folder(path.resolve("pumps"));
    Path file =
        folder.file(
            "many.csv",
            IntStream.range(0, 30_000)
                .mapToObj(i -> i / 2 + ",single\n")
                .collect(joining("", "flow,seal\n", "")));
    long before = 3 + folder.use(reasoner -> reasoner.cases().importFile(file)).added();
    folder.with(
        "rules/maintain.drl",
        "rule j ruleflow-group \"maintain\" when Duplicate( $a : id, $b : other ) then insert( new"
            + " Join( $b, $a ) ); end");
    Process applying =
        new ProcessBuilder(
                JAVA.toString(),
                QUICK,
                "-jar",
                JAR.toString(),
                "maintain",
                folder.path().toString(),
                "--apply")
            .start();
    while (applying.isAlive()
        && folder.path().resolve("precedent.db-wal").toFile().length() < 1 << 19) {
      Thread.sleep(2);
    }
    applying.destroyForcibly().waitFor();
    List<Case> cases = folder.cases();
    assertThat((long) cases.size()).isIn(before, before - 15_000);
    assertThat(cases.stream().mapToLong(Case::standsFor).sum()).isEqualTo(before);
  }

  @Test
  void theStoreCanLiveElsewhereAndTheLocaleChangesNothing() {
    Output elsewhere =
        Output.exec(
            path,
            Map.of("PRECEDENT_DB", "jdbc:sqlite:other.db"),
            JAVA,
            QUICK,
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-jar",
            JAR,
            "solve",
            "pumps",
            "FLUID=OIL",
            "flow=60.5",
            "--dry-run");
    assertThat(path.resolve("other.db")).exists();
    assertThat(path.resolve("pumps/precedent.db")).doesNotExist();
    assertThat(elsewhere)
        .isEqualTo(run(JAVA, "solve", "pumps", "fluid=oil", "flow=60.5", "--dry-run"));
  }

  private void reviewAcrossJvms(Path java) {
    Output solved = run(java, "solve", "pumps", "flow=150", "head=50", "--json");
    String id = solved.json().get("id").asText();
    Output corrected = run(java, "review", "correct", "pumps", id, "seal=double", "--json");
    assertThat(corrected.json().get("steps"))
        .hasToString("[\"retrieve\",\"reuse\",\"revise\",\"review\",\"retain\"]");
    assertThat(solved.err() + corrected.err()).isEmpty();
    assertThat(
            run(java, "solve", "pumps", "flow=150", "head=50", "--json")
                .json()
                .at("/solution/seal")
                .asText())
        .isEqualTo("double");
  }

  private Output run(Path java, String... args) {
    return Output.exec(
        path,
        Map.of(),
        Stream.concat(
                Stream.of(
                    java,
                    java.equals(JAVA) ? QUICK : "-XX:TieredStopAtLevel=1",
                    "-jar",
                    "precedent.jar"),
                Stream.of(args))
            .toArray());
  }

  /** Starts a server on a free port. It prints its address as JSON, and logs into the folder. */
  static Process serve(Path folder, String database) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                JAVA.toString(),
                QUICK,
                "-jar",
                JAR.toString(),
                "serve",
                folder.toString(),
                "--port",
                "0",
                "--json")
            .redirectError(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    builder.environment().put("PRECEDENT_DB", database);
    return builder.start();
  }
}
