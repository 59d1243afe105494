package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.learning.LearnReport;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.history.Subject;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.testing.Api;
import dev.precedent.testing.Docs;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The patient or machine that a case belongs to. */
class SubjectsTest {
  private static final String PLANT =
      """
      format: 1
      name: plant
      subject: pump
      problem:
        pump:  {type: string}
        seen:  {type: date, weight: 0}
        noise: {type: number, range: [0, 10]}
      solution:
        fault: {type: category, values: [seal, bearing]}
      """;

  @TempDir Path path;

  private Folder plant() {
    return new Folder(path)
        .with("domain.yaml", PLANT)
        .with(
            "cases.csv",
            """
            id,pump,seen,noise,fault
            a,Kühler-7,2026-01-10,2,seal
            b,Kühler-7,2026-05-02,2,seal
            c,kühler-7,2026-06-01,2,seal
            d,Kühler-70,2026-06-01,2.5,seal
            e,Kühler-70,2026-06-02,9,bearing
            """);
  }

  /** Eighty subjects of four like rows each, whose answer is a coin's toss. */
  private Path visits(String header, IntFunction<Object> name, double wobble) {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder(header + ",p,q,r,y\n");
    for (int subject = 0; subject < 80; subject++) {
      double[] own = random.doubles(3).toArray();
      String answer = random.nextBoolean() ? "a" : "b";
      for (int visit = 0; visit < 4; visit++) {
        csv.append(name.apply(subject));
        DoubleStream.of(own)
            .forEach(
                x ->
                    csv.append(",")
                        .append(Math.round(1e4 * (x + wobble * random.nextDouble())) / 1e4));
        csv.append(",").append(answer).append("\n");
      }
    }
    return new Folder(path).file("visits.csv", csv.toString());
  }

  private Optional<String> subjectIn(Path file) {
    return Reasoner.init(path.resolve("d"), InitOptions.of(file, "y")).attributes().stream()
        .filter(InitResult.Column::subject)
        .map(InitResult.Column::column)
        .findAny();
  }

  @ParameterizedTest
  @CsvSource({
    "patient_no, '', 5, true",
    "Patient ID, P, 5, true",
    "machineId, M-, 5, true",
    "subject#, '', 5, true",
    "engine, '', 5, true",
    "batch_no, '', 0.02, true",
    "who, K, 0.02, true",
    "col, '', 0.02, true",
    "batch_no, '', 5, false",
    "who, K, 5, false",
    "fault_code, E, 0.02, false",
    "model, M, 0.02, false"
  })
  void initFindsTheSubjectByItsNameOrByHowItsRowsCluster(
      String header, String prefix, double wobble, boolean found) {
    assertThat(subjectIn(visits(header, i -> prefix + (i + 1), wobble)))
        .isEqualTo(Optional.of(header).filter(any -> found));
  }

  @Test
  void theUserMayNameTheSubjectOrSayThatThereIsNone() {
    Path file = visits("model", i -> "M" + i, 0.02);
    assertThat(
            Output.of(
                    "init",
                    path.resolve("a"),
                    "--from",
                    file,
                    "--solution",
                    "y",
                    "--subject",
                    "MODEL")
                .status())
        .isZero();
    assertThat(new Folder(path.resolve("a")).text("domain.yaml"))
        .contains("\nsubject: model")
        .doesNotContain("M7");
    Reasoner.init(
        path.resolve("b"), InitOptions.of(visits("patient", i -> i, 0.02), "y").withSubject(""));
    assertThat(new Folder(path.resolve("b")).text("domain.yaml")).doesNotContain("\nsubject:");
  }

  @ParameterizedTest
  @CsvSource({"patient, 0.02", "site, 0"})
  void repeatedVisitsAndCopiesOfARowMakeNoSkillOfCoinTosses(String header, double wobble) {
    InitResult made =
        Reasoner.init(
            path.resolve("d"),
            InitOptions.of(visits(header, i -> wobble > 0 ? i : 1, wobble), "y"));
    assertThat(made.classes()).allMatch(each -> each.recall() < 0.7);
    try (Reasoner reasoner = Reasoner.open(path.resolve("d"))) {
      assertThat(reasoner.evaluate(Folds.of(5)).accuracy()).isBetween(0.3, 0.7);
      assertThat(reasoner.evaluate(Folds.leaveOneOut()).accuracy()).isBetween(0.3, 0.7);
      assertThat(
              reasoner
                  .maintenance()
                  .condense(Condensing.IB2, Maintenance.Mode.PREVIEW)
                  .effect()
                  .before()
                  .accuracy())
          .isLessThan(0.7);
      LearnReport report = reasoner.learn();
      assertThat(report.after().accuracy()).isLessThan(0.7);
      assertThat(report.review().unreviewed()).isZero();
    }
  }

  @Test
  void foldsThatPartASubjectSaySo() {
    Folds folds = Folds.read(plant().file("folds.txt", "0\n1\n0\n1\n1\n"));
    assertThat(plant().use(reasoner -> reasoner.evaluate(folds)).notes())
        .singleElement()
        .asString()
        .contains("same pump", "too good");
  }

  @Test
  void equalProblemsThatChanceExplainsAreNoCopies() {
    Random random = new Random(2);
    String csv =
        IntStream.range(0, 200)
            .map(any -> random.nextInt(8))
            .mapToObj(
                bits ->
                    "%d,%d,%d,%s\n"
                        .formatted(
                            bits % 2,
                            bits / 2 % 2,
                            bits / 4,
                            Integer.bitCount(bits) % 2 == 0 ? "even" : "odd"))
            .collect(joining("", "p,q,r,y\n", ""));
    Reasoner.init(path.resolve("d"), InitOptions.of(new Folder(path).file("parity.csv", csv), "y"));
    assertThat(
            new Folder(path.resolve("d"))
                .use(reasoner -> reasoner.evaluate(Folds.of(3)))
                .accuracy())
        .isEqualTo(1);
  }

  @Test
  void theSubjectIsNeverComparedAndItsOwnPrecedentsAreMarked() {
    try (Reasoner reasoner = plant().open()) {
      Decision decision = reasoner.solve(Map.of("pump", "KÜHLER-7", "noise", 2.4));
      assertThat(decision.precedents().get(0).attributes()).containsOnlyKeys("noise");
      assertThat(decision.precedents().stream().filter(Precedent::sameSubject))
          .extracting(Precedent::id)
          .containsExactly("a", "b", "c");
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      assertThat(reasoner.dryRun(Map.of("noise", 2)).precedents())
          .noneMatch(Precedent::sameSubject);
    }
    assertThat(Output.of("solve", path, "pump=kühler-70", "noise=9").out())
        .contains("same subject");
    assertThatThrownBy(() -> Domain.parse(PLANT.replace("string}", "string, weight: 2}"), "d"))
        .hasMessageContaining("never compared");
  }

  @Test
  void aRuleReadsTheEarlierCasesAndMaintenanceLeavesThem() {
    String recipe = Docs.blocks("docs/diagnosis/subjects.md", "drl").get(0);
    try (Reasoner reasoner = plant().with("rules/history.drl", recipe).open()) {
      BiFunction<String, String, Status> status =
          (pump, seen) -> reasoner.dryRun(Map.of("pump", pump, "seen", seen, "noise", 2)).status();
      assertThat(status.apply("Kühler-7", "2026-07-01")).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(status.apply("Kühler-7", "2026-08-15")).isEqualTo(Status.SOLVED);
      assertThat(status.apply("Kühler-7", "2026-05-10"))
          .as("a later case is no earlier one")
          .isEqualTo(Status.SOLVED);
      assertThat(status.apply("Kühler-9", "2026-07-01")).isEqualTo(Status.SOLVED);
      assertThat(status.apply("Kühler-7", "")).isEqualTo(Status.NEEDS_INFORMATION);
      reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
      reasoner.maintenance().condense(Condensing.IB2, Maintenance.Mode.APPLY);
      assertThat(reasoner.subject("Kühler-7").cases()).hasSize(3);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void allOfASubjectIsListedAndErasedAndNothingOfAnother(boolean postgres) {
    String url = postgres ? Needs.postgres() : "jdbc:sqlite:" + path.resolve("store.db");
    plant();
    String mistyped;
    try (Reasoner reasoner = Reasoner.open(path, url)) {
      reasoner.confirm(reasoner.solve(Map.of("pump", "Kühler-7", "noise", 3)).id(), Map.of());
      reasoner.solve(Map.of("pump", "KÜHLER-7"));
      mistyped = reasoner.solve(Map.of("pump", "Kühler-7", "noise", 8)).id();
      reasoner.decisions().answer(mistyped, Map.of("pump", "Kühler-70"));
      reasoner.cases().retire("a");
      reasoner.cases().edit("b", Map.of("pump", "Kühler-70"));
      reasoner.vocabulary().rename("pump", "asset");
      Subject subject = reasoner.subject(" kühler-7");
      assertThat(subject.cases()).hasSize(2);
      assertThat(subject.retired()).extracting(Case::id).containsExactly("a");
      assertThat(subject.decisions()).hasSize(2);
      assertThat(subject.reassigned()).containsExactly("b", mistyped);
    }
    try (Service service = Service.open(path, url)) {
      Erasure done = service.eraseSubject("Kühler-7", "admin");
      assertThat(done.decisions()).hasSize(2);
      assertThat(done.reassigned()).containsExactly("b", mistyped);
      assertThat(done.files()).containsExactly("cases.csv");
    }
    try (Reasoner reasoner = Reasoner.open(path, url)) {
      assertThat(reasoner.cases().list(0, 9)).extracting(Case::id).containsExactly("b", "d", "e");
      assertThat(reasoner.subject("Kühler-7").ids()).isEmpty();
      assertThat(reasoner.decisions().latest(9))
          .allSatisfy(
              each -> assertThat(reasoner.decisions().get(each.id()).precedents()).isNotEmpty());
    }
  }

  @Test
  void theCommandLineAndTheApiListAndEraseASubject() throws IOException {
    plant();
    assertThat(Output.of("subject", path, "Kühler-7").out())
        .contains("has 3 cases and 0 decisions");
    assertThat(Output.of("erase", path, "--subject", "Kühler-7", "--case", "d").status())
        .isEqualTo(2);
    assertThat(
            Output.of("erase", path, "--subject", "Kühler-7", "--json")
                .json()
                .get("states")
                .asInt())
        .isEqualTo(3);
    assertThat(new String(Files.readAllBytes(path.resolve("precedent.db")), UTF_8))
        .doesNotContain("hler-7\"");
    try (Service service = Service.open(path)) {
      service.publisher().publish("admin");
      try (Server server =
          new Server(
              List.of(service),
              ServerOptions.DEFAULT.onPort(0),
              new PrintWriter(new StringWriter()))) {
        Function<Role, Api> as =
            role ->
                new Api(
                    server.address(),
                    "plant",
                    service.tokens().create(role.toString(), role, "").token());
        Api admin = as.apply(Role.ADMIN);
        assertThat(admin.call("GET subjects/K%C3%BChler-70").json().get("cases")).hasSize(2);
        assertThat(as.apply(Role.CALLER).call("GET subjects/K%C3%BChler-70").status())
            .isEqualTo(403);
        assertThat(
                admin
                    .call("POST erasures", "{'subject': 'Kühler-70'}")
                    .json()
                    .get("states")
                    .asInt())
            .isEqualTo(2);
        assertThat(admin.call("GET subjects/K%C3%BChler-70").status()).isEqualTo(404);
      }
    }
  }
}
