package dev.precedent.learning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Conversation;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Decision;
import dev.precedent.model.Interval;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import dev.precedent.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Confidence, review and questions where findings are missing. */
class MissingFindingsTest {
  @TempDir static Path made;
  @TempDir Path path;

  /**
   * A test settles the matter, a sign hints at it, and those who look well are often not tested.
   */
  private static Map<String, Object> patient(Random random, boolean ill) {
    return Map.of(
        "test",
        Math.round(10 * (ill ? 8 + random.nextDouble(4) : random.nextDouble(5))) / 10.0,
        "sign",
        random.nextDouble() < (ill ? 0.6 : 0.3) ? "marked" : "slight",
        "age",
        20 + random.nextInt(60),
        "pulse",
        55 + random.nextInt(40));
  }

  @BeforeAll
  static void makeAClinic() {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("test,sign,age,pulse,state\n");
    for (int i = 0; i < 600; i++) {
      boolean ill = i % 12 == 0;
      Map<String, Object> found = patient(random, ill);
      csv.append(
          "%s,%s,%s,%s,%s\n"
              .formatted(
                  !ill && i % 7 == 0 ? "" : found.get("test"),
                  found.get("sign"),
                  found.get("age"),
                  found.get("pulse"),
                  ill ? "ill" : "well"));
    }
    Reasoner.init(
        made.resolve("init"),
        InitOptions.of(new Folder(made).file("clinic.csv", csv.toString()), "state"));
    new Folder(made.resolve("learned"))
        .copyOf(made.resolve("init"))
        .with("cases.csv", csv.toString())
        .use(Reasoner::learn);
  }

  private Folder clinic(String stage) {
    return new Folder(path)
        .copyOf(made.resolve(stage))
        .with("cases.csv", new Folder(made).text("clinic.csv"));
  }

  private static Map<String, Object> without(Map<String, Object> problem, String... names) {
    Map<String, Object> rest = new HashMap<>(problem);
    rest.keySet().removeAll(List.of(names));
    return rest;
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "learned"})
  void notKnownYetIsNoEvidenceOfNeverOrdered(String stage) {
    Random random = new Random(2);
    try (Reasoner reasoner = clinic(stage).open()) {
      for (int i = 0; i < 20; i++) {
        Decision decision = reasoner.dryRun(without(patient(random, true), "test"));
        assertThat(decision)
            .returns(Status.NEEDS_INFORMATION, Decision::status)
            .returns(true, Decision::calibrated);
        assertThat(decision.questions().get(0))
            .returns("test", Question::attribute)
            .returns(true, Question::required);
      }
    }
  }

  @Test
  void theOneFindingThatSettlesItIsEnoughAndManyOthersAreNot() {
    try (Reasoner reasoner = clinic("learned").open()) {
      assertThat(reasoner.dryRun(Map.of("test", 1.2)).status()).isEqualTo(Status.SOLVED);
      assertThat(reasoner.dryRun(Map.of("sign", "slight", "age", 30, "pulse", 70)).status())
          .isEqualTo(Status.NEEDS_INFORMATION);
    }
  }

  @Test
  void aFindingThatCannotBeHadLeadsToReview() {
    try (Reasoner reasoner = clinic("learned").open()) {
      Map<String, Object> known = without(patient(new Random(3), true), "test");
      Decision asked = reasoner.solve(known);
      assertThat(reasoner.decisions().answer(asked.id(), Map.of("test", "*")).status())
          .isEqualTo(Status.NEEDS_REVIEW);
      Conversation talk = reasoner.converse(known, Conversation.SURE);
      while (talk.next().isPresent()) {
        talk.skip(talk.next().get().attribute());
      }
      assertThat(talk.decision().status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.dryRun(talk.problem()).status()).isEqualTo(Status.NEEDS_REVIEW);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "init, transform",
    "init, adapt",
    "init, weights",
    "init, damaged",
    "init, context",
    "init, removed",
    "init, few",
    "learned, transform",
    "learned, weights",
    "learned, context",
    "learned, removed"
  })
  void noAnswerWithoutACalibrationSkipsReviewInACalibratedDomain(String stage, String change) {
    Folder folder = clinic(stage);
    String yaml = folder.text(Domain.FILE);
    switch (change) {
      case "transform" ->
          folder.rule(
              "Old", "transform", "Problem( age > 50 ) $s : Solution()", "$s.setState( \"ill\" );");
      case "adapt" ->
          folder.rule(
              "Old",
              "adapt",
              "Problem( age > 50 ) Precedent( $s : solution )",
              "$s.setState( \"well\" );");
      case "weights" -> folder.with(Domain.FILE, yaml.replace("age: {", "age: {weight: 3, "));
      case "damaged" ->
          Stream.of(CalibrationFile.FILE, Learned.FILE)
              .forEach(file -> folder.with(file, folder.text(file).substring(0, 500)));
      case "context" -> folder.with(Domain.FILE, yaml + "contexts: {ward: {weights: {age: 2}}}");
      case "removed" -> folder.use(reasoner -> reasoner.vocabulary().remove("test"));
      default ->
          folder.with(
              "cases.csv", folder.text("cases.csv").lines().limit(100).collect(joining("\n")));
    }
    Random random = new Random(4);
    try (Reasoner general = folder.open()) {
      Reasoner reasoner = general.in(change.equals("context") ? "ward" : "");
      List<Decision> uncalibrated =
          Stream.generate(() -> new HashMap<>(patient(random, random.nextBoolean())))
              .limit(40)
              .map(
                  problem -> {
                    new TreeMap<>(problem)
                        .keySet().stream()
                            .filter(
                                name ->
                                    random.nextInt(4) == 0
                                        || reasoner.domain().vocabulary().find(name).isEmpty())
                            .forEach(problem::remove);
                    return reasoner.dryRun(problem);
                  })
              .filter(each -> !each.calibrated())
              .toList();
      assertThat(uncalibrated)
          .hasSizeGreaterThan(3)
          .noneMatch(each -> each.status() == Status.SOLVED);
      assertThat(uncalibrated)
          .anyMatch(each -> each.reasons().toString().contains("not calibrated: "));
    }
  }

  @Test
  void theCalibrationOfInitServesAgainOnceWhatWasLearnedIsGone() throws IOException {
    Map<String, Object> problem = patient(new Random(5), false);
    Folder first = clinic("init");
    Files.delete(path.resolve(Learned.FILE));
    double before = first.solve(problem).confidence();
    Folder folder = clinic("learned");
    assertThat(folder.solve(problem).confidence()).isNotEqualTo(before);
    Files.delete(path.resolve(Learned.FILE));
    assertThat(folder.solve(problem))
        .returns(before, Decision::confidence)
        .returns(true, Decision::calibrated);
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "learned"})
  void aCalibrationFollowsARenamingAndItsUndoing(String stage) {
    Map<String, Object> problem = without(patient(new Random(6), true), "test");
    try (Reasoner reasoner = clinic(stage).open()) {
      double before = reasoner.dryRun(problem).confidence();
      reasoner.vocabulary().renameValues("state", List.of("well"), "healthy");
      reasoner.vocabulary().rename("test", "assay");
      assertThat(reasoner.dryRun(problem))
          .returns(before, Decision::confidence)
          .returns(List.of("Knowing assay could well change the answer"), Decision::reasons);
      reasoner.maintenance().undo();
      assertThat(reasoner.dryRun(problem))
          .returns(before, Decision::confidence)
          .returns(List.of(), Decision::warnings);
    }
  }

  @Test
  void anyCutOfTheCalibrationIsSetAsideOrUsedButNeverACrash() {
    Folder folder = clinic("init");
    String whole = folder.text(CalibrationFile.FILE);
    for (int length = 0; length < whole.length(); length += 11) {
      folder.with(CalibrationFile.FILE, whole.substring(0, length));
      Policy policy = Knowledge.read(path).policy();
      assertThat(policy.calibration().isPresent() || !policy.warnings().isEmpty()).isTrue();
      assertThat(policy.thresholds().reviewUncalibrated()).isTrue();
    }
  }

  @Test
  void aScenarioWithCasesOfItsOwnIsNotHeldToTheCalibration() {
    clinic("learned")
        .with(
            "tests/own.yaml",
            "- cases: [{test: 1, age: 30, state: well}]\n"
                + "  problem: {test: 1, age: 31}\n"
                + "  expect: {status: solved}\n");
    assertThat(Output.of("test", path).status()).isZero();
  }

  @Test
  void evaluationTellsHowSafeFewerFindingsAre() {
    clinic("init");
    JsonNode result = Output.of("evaluate", path, "--folds", "3", "--json").json();
    assertThat(result.get("method").asText()).endsWith("learning in each as init does");
    assertThat(result.get("partial").valueStream().map(each -> each.get("findings").asDouble()))
        .containsExactly(1.0, 0.9, 0.6, 0.3);
    assertThat(
            result
                .get("partial")
                .valueStream()
                .map(each -> -each.get("unreviewed").asDouble())
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(result.get("partial"))
        .allSatisfy(each -> assertThat(each.path("error").asDouble()).isLessThan(0.05))
        .allSatisfy(each -> assertThat(each.get("calibrationError").asDouble()).isLessThan(0.05));
  }

  @Test
  void aNumbersIntervalWidensAsFindingsGoAndStillHolds() {
    try (Reasoner reasoner = Machines.wearing(path, 300).open()) {
      reasoner.learn();
      Random random = new Random(7);
      int held = 0;
      for (int i = 0; i < 100; i++) {
        double speed = random.nextDouble(10);
        double load = random.nextDouble(10);
        Decision decision = reasoner.dryRun(without(Machines.problem(speed, load), "speed"));
        assertThat(decision.status()).isNotEqualTo(Status.SOLVED);
        Interval span = reasoner.dryRun(decision.givingUp().known()).intervals().get("wear");
        held += span.low() <= 3 * speed + 5 * load && 3 * speed + 5 * load <= span.high() ? 1 : 0;
      }
      assertThat(held).isGreaterThan(80);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 150})
  void aDescriptionAloneGetsCandidatesFromItsText(int cases) {
    Random random = new Random(8);
    String csv =
        IntStream.range(0, cases)
            .mapToObj(
                i ->
                    (i % 2 == 0 ? "oil drips from the seal " : "bearing grinds and runs hot ")
                        + Samples.text(random)
                        + " unit "
                        + i
                        + random.ints(6, 0, 100).mapToObj(x -> "," + x).collect(joining())
                        + (i % 2 == 0 ? ",leak\n" : ",wear\n"))
            .collect(joining("", "note,a,b,d,e,g,h,fault\n", ""));
    Reasoner.init(
        path.resolve("d"), InitOptions.of(new Folder(path).file("notes.csv", csv), "fault"));
    Decision decision = new Folder(path.resolve("d")).solve(Map.of("note", "seal drips oil"));
    assertThat(decision.solution()).hasToString("fault=leak");
    assertThat(decision.calibrated()).isEqualTo(cases > 100);
    assertThat(decision.calibrated() || decision.status() == Status.NEEDS_REVIEW).isTrue();
  }
}
