package dev.precedent.cycle.revise;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Note;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code required}, {@code valid}, {@code step}, new values, and values far outside the cases. */
class ChecksTest {
  private static final String DOMAIN =
      """
      format: 1
      problem:
        tsh:  {type: number, range: [0, 50], valid: [0, 1000], required: true}
        kg:   {type: number, range: [40, 120], valid: [0, null]}
        seen: {type: date, weight: 0, valid: [2020-01-01, null]}
        scan: {type: category, values: [normal, enlarged], inferred: true}
        sex:  {type: category, values: [female, male]}
      solution:
        dose: {type: number, step: 12.5, valid: [10, 300]}
      """;

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void makeADomain() {
    folder =
        new Folder(path)
            .with("domain.yaml", DOMAIN)
            .with(
                "cases.csv",
                "id,tsh,kg,scan,sex,dose\na,10,60,normal,female,50\nb,14,70,normal,female,70\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5..9", "*", "5|9"})
  void aRequiredFindingNeedsASingleValueWhateverTheRules(String tsh) {
    for (Folder each :
        List.of(
            folder,
            new Folder(path.resolve("bare"))
                .copyOf(path)
                .with("rules/revise.drl", Folder.IDLE_RULE))) {
      Decision decision = each.solve(Map.of("tsh", tsh, "kg", 119, "sex", "male"));
      assertThat(decision.status()).isEqualTo(Status.NEEDS_INFORMATION);
      assertThat(decision.questions().get(0))
          .returns("tsh", Question::attribute)
          .returns(true, Question::required);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tsh=-1", "tsh=1001", "tsh=-5..5", "tsh=5|2000", "kg=..-1", "seen=2019-12-31"})
  void anInvalidValueIsRefusedAndNothingIsStored(String given) {
    Output output = Output.of("solve", path, given);
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains(given.split("=", -1)[0] + ": ", "is not valid");
    assertThat(Output.of("decisions", path, "--json").json()).isEmpty();
  }

  @Test
  void importsEditsAndCorrectionsAreCheckedTooButStoredCasesStillServe() {
    assertThat(Output.of("import", path, folder.file("more.csv", "tsh,dose\n5,50\n-2,50\n")).err())
        .contains("row 3", "from 0 to 1000");
    try (Reasoner reasoner = folder.open()) {
      assertThatThrownBy(() -> reasoner.cases().edit("a", Map.of("kg", -1)))
          .hasMessageContaining("at least 0");
      String id = reasoner.solve(Map.of("tsh", 11)).id();
      assertThatThrownBy(() -> reasoner.confirm(id, Map.of("dose", 5000)))
          .hasMessageContaining("from 10 to 300");
    }
    folder.with("domain.yaml", DOMAIN.replace("[0, 1000]", "[12, 1000]"));
    assertThat(folder.solve(Map.of("tsh", 13)).precedents()).hasSize(2);
  }

  @Test
  void anAnswerIsAMultipleOfItsStepBeforeItIsJudged() {
    assertThat(folder.solve(Map.of("tsh", 12)).solution()).hasToString("dose=62.5");
    folder
        .rule(
            "By weight",
            "transform",
            "Problem( kg != null, $kg : kg ) $s : Solution()",
            "$s.setDose( 1.6 * $kg );")
        .rule("Large", "revise", "Solution( dose >= 100 )", "insert( new Review( \"Large\" ) );");
    assertThat(folder.solve(Map.of("tsh", 12, "kg", 61)))
        .returns("dose=100", each -> each.solution().toString())
        .returns(List.of("Large"), Decision::reasons);
  }

  @Test
  void aStepIsDecimalAndKeepsAValidNumberValid() {
    assertThat(new Checks(false, null, 0.1, false).stepped(0.29)).isEqualTo(0.3);
    assertThat(new Checks(false, new Type.Range(1, 20), 12.5, false).stepped(19)).isEqualTo(12.5);
    assertThat(new Checks(false, new Type.Range(1, 20), 12.5, false).stepped(2)).isEqualTo(12.5);
  }

  @Test
  void anAnswerThatARuleMakesInvalidIsReviewed() {
    folder.rule(
        "Tenfold",
        "transform",
        "$s : Solution( dose != null )",
        "$s.setDose( 10 * $s.getDose() );");
    assertThat(folder.solve(Map.of("tsh", 10)).reasons())
        .containsExactly("dose = 500 is not valid: it must be from 10 to 300");
  }

  @Test
  void aNewValueOfAnInferredListIsLeftOutAndReviewed() {
    try (Reasoner reasoner = folder.open()) {
      Decision decision = reasoner.solve(Map.of("tsh", 11, "scan", "abnormal"));
      assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
      assertThat(decision.reasons())
          .containsExactly("scan = \"abnormal\" is new, so the answer does without it");
      assertThat(decision.precedents()).isEqualTo(reasoner.dryRun(Map.of("tsh", 11)).precedents());
      assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
      Decision next = reasoner.decisions().answer(decision.id(), Map.of("kg", 61));
      assertThat(next.newValues()).hasToString("scan=abnormal");
      reasoner.reviews().accept(next.id(), Note.NONE);
      assertThat(reasoner.cases().get(next.id()).problem()).hasToString("tsh=11, kg=61");
    }
  }

  @Test
  void aNewValueJoinsItsCaseOnceItIsListed() {
    String id = folder.solve(Map.of("tsh", 11, "scan", "nodular")).id();
    folder.with("domain.yaml", DOMAIN.replace("enlarged]", "enlarged, nodular]"));
    folder.use(reasoner -> reasoner.reviews().accept(id, Note.NONE));
    assertThat(folder.use(reasoner -> reasoner.cases().get(id)).problem())
        .hasToString("tsh=11, scan=nodular");
  }

  @Test
  void aFileOfProblemsMayBringANewValueAndAFileOfCasesMayNot() {
    Path file =
        folder.file("rows.csv", "tsh,scan,dose\n11,Abnormal,50\n11,normal|cyst,50\n11,NORMAL,50\n");
    assertThat(
            Output.of("solve", path, "--queries", file, "--dry-run", "--json")
                .out()
                .lines()
                .map(line -> Json.read(line, JsonNode.class).get("status").asText()))
        .containsExactly("needs-review", "needs-review", "solved");
    assertThat(Output.of("import", path, file).err())
        .contains("no value \"Abnormal\"", "--extend")
        .doesNotContain("Did you mean");
  }

  @Test
  void aListThatAnAuthorClosedStillRefuses() {
    assertThatThrownBy(() -> folder.solve(Map.of("tsh", 11, "sex", "mael")))
        .hasMessageContaining("Did you mean \"male\"?");
  }

  @ParameterizedTest
  @CsvSource({
    "abnormal, normal",
    "normal, abnormal",
    "atypical, typical",
    "unstable, stable",
    "non-smoker, smoker",
    "not leaking, leaking",
    "irregular, regular",
    "painless, pain",
    "hypertension, hypotension",
    "female, male",
    "increased, decreased",
    "inlet, outlet",
    "rh+, rh-",
    "pump off, pump on",
    "asymptomatic, symptomatic",
    "abnormel, normal",
    "st_t_wave_abnormality, normal"
  })
  void noHintReversesTheMeaning(String typed, String listed) {
    assertThat(Spelling.near(typed, List.of(listed))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "nromal, normal",
    "abnormel, abnormal",
    "hypotenson, hypotension",
    "acidd, acid",
    "enlarge, enlarged",
    "dubble, double"
  })
  void aSlipStillGetsItsHint(String typed, String listed) {
    assertThat(Spelling.near(typed, List.of(listed))).containsExactly(listed);
  }

  @Test
  void aValueFarOutsideAllExperienceIsReviewedBeforeAnyLearning() {
    Map<String, Object> usual = Map.of("tsh", 11, "kg", 65, "scan", "normal", "sex", "female");
    assertThat(folder.solve(usual).status()).isEqualTo(Status.SOLVED);
    Map<String, Object> heavy = new HashMap<>(usual);
    heavy.put("kg", 650);
    try (Reasoner reasoner = folder.open()) {
      Decision decision = reasoner.solve(heavy);
      assertThat(decision)
          .returns(Status.NEEDS_REVIEW, Decision::status)
          .returns(List.of("kg"), Decision::unusual);
      reasoner.reviews().accept(decision.id(), Note.NONE);
      assertThat(reasoner.dryRun(heavy).unusual()).isEmpty();
    }
  }

  @Test
  void initProposesWhatTheFileMakesPlain() {
    Random random = new Random(1);
    Path file =
        folder.file(
            "wide.csv",
            IntStream.range(0, 60)
                .mapToObj(
                    i ->
                        (20 + i)
                            + ","
                            + (5 + random.nextInt(30))
                            + ","
                            + (random.nextInt(20) - 5)
                            + ","
                            + (i % 2 == 0 ? "oil" : "water")
                            + ","
                            + (10 + random.nextInt(900)) / 10.0
                            + "\n")
                .collect(joining("", "weight,Outside [°C],tilt,fluid,hours\n", "")));
    Reasoner.init(path.resolve("made"), InitOptions.of(file, "hours"));
    Vocabulary made = new Folder(path.resolve("made")).use(Internals::domain).vocabulary();
    assertThat(made.names().stream().filter(name -> made.require(name).checks().valid() != null))
        .containsExactly("weight", "hours");
    assertThat(made.require("hours").checks().step()).isEqualTo(0.1);
    assertThat(made.require("fluid").checks().inferred()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          valid: [0, 1000];          valid: [9, 1];                   valid is [low, high]
          required: true;            step: 2;                         unknown key "step"
          step: 12.5;                step: 0;                         must be above 0
          step: 12.5;                step: 1000;                      no multiple of the step
          [female, male];            [female, male], valid: [0, 1];   unknown key "valid"
          """)
  void aFaultyCheckIsNamed(String from, String to, String message) {
    assertThatThrownBy(() -> Domain.parse(DOMAIN.replace(from, to), "d"))
        .hasMessageContaining(message);
  }
}
