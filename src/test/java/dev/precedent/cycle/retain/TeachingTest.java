package dev.precedent.cycle.retain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.Caller;
import dev.precedent.ImportOptions;
import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Precedent;
import dev.precedent.model.Provenance;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingReview;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What people accept and correct, and how it comes back. */
class TeachingTest {
  private static final String CLAIMS =
      """
      format: 1
      problem:
        size:   {type: number, range: [0, 100]}
        member: {type: boolean, weight: 0}
      solution:
        cost: {type: number}
      """;

  private static final Map<String, Object> MEMBER = Map.of("size", 50, "member", true);
  private static final Map<String, Object> OTHER = Map.of("size", 50, "member", false);
  private static final Note ANN = new Note("ann", "");

  @TempDir Path path;

  private Folder claims(String group, String effect) {
    return discount(
        new Folder(path)
            .with("domain.yaml", CLAIMS)
            .with(
                "cases.csv",
                "size,member,cost\n40,no,400\n45,no,400\n55,no,400\n60,no,400\n90,no,400\n"),
        group,
        effect);
  }

  private static Folder discount(Folder folder, String group, String effect) {
    return folder.rule(
        "Discount",
        group,
        "Problem( member == true ) "
            + (group.equals("adapt") ? "Precedent( $s : solution )" : "$s : Solution()"),
        "$s.setCost( " + effect.replace("x", "$s.getCost()") + " );");
  }

  private Folder pumps() {
    return new Folder(path).copyOf(Path.of("examples/pump-faults"));
  }

  private static double number(Decision decision, String name) {
    return decision.solution().number(name).orElseThrow();
  }

  private static Map<String, Object> pump(Random random) {
    return new HashMap<>(
        Map.of(
            "power",
            5 + random.nextInt(190),
            "vibration",
            random.nextInt(140) / 10.0,
            "bearingTemperature",
            35 + random.nextInt(70),
            "flow",
            50 + random.nextInt(50),
            "ratedFlow",
            100,
            "leakage",
            List.of("none", "drips", "stream").get(random.nextInt(3)),
            "noise",
            List.of("normal", "grinding", "crackling", "humming").get(random.nextInt(4)),
            "fluid",
            List.of("water", "oil", "acid").get(random.nextInt(3)),
            "confined",
            random.nextBoolean()));
  }

  @ParameterizedTest
  @CsvSource({
    "transform, x * 0.75",
    "adapt, x * 0.75",
    "transform, x - 100",
    "adapt, Math.sqrt( x ) * 15"
  })
  void aRuleActsOnceAndOnlyWhereItMatches(String group, String effect) {
    try (Reasoner reasoner = claims(group, effect).open()) {
      for (int round = 0; round < 7; round++) {
        Decision decision = reasoner.solve(MEMBER);
        assertThat(number(decision, "cost")).isCloseTo(300, within(1e-6));
        assertThat(reasoner.decisions().get(decision.id()).precedents())
            .isEqualTo(decision.precedents());
        reasoner.confirm(decision.id(), Map.of(), ANN);
        assertThat(reasoner.cases().get(decision.id()).provenance())
            .returns(Provenance.Kind.ACCEPTED, Provenance::kind)
            .returns("ann", Provenance::by)
            .returns(List.of("Discount"), Provenance::rules);
        assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
      }
      assertThat(number(reasoner.dryRun(OTHER), "cost")).isCloseTo(400, within(1e-6));
    }
    assertThat(number(discount(new Folder(path), group, "x * 0.9").solve(MEMBER), "cost"))
        .isCloseTo(360, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "transform, x * 0.75, 360",
    "adapt, x - 100, 370",
    "transform, Math.sqrt( x ) * 15, 324"
  })
  void aCorrectionComesBackAsItWasGiven(String group, String effect, double unshaped) {
    try (Reasoner reasoner = claims(group, effect).open()) {
      String id = reasoner.solve(MEMBER).id();
      reasoner.confirm(id, Map.of("cost", 270));
      assertThat(reasoner.dryRun(MEMBER))
          .returns(270.0, each -> number(each, "cost"))
          .returns(Status.SOLVED, Decision::status);
      assertThat(reasoner.cases().get(id).basis().number("cost").orElseThrow())
          .isCloseTo(unshaped, within(1e-4));
      reasoner.cases().edit(id, Map.of("cost", 240));
      assertThat(number(reasoner.dryRun(MEMBER), "cost")).isEqualTo(240);
    }
  }

  @Test
  void aCorrectionThatARuleOverrulesStandsAndIsReviewed() {
    try (Reasoner reasoner = claims("transform", "Math.min( x, 300 )").open()) {
      reasoner.confirm(reasoner.solve(MEMBER).id(), Map.of("cost", 350));
      Decision again = reasoner.dryRun(MEMBER);
      assertThat(number(again, "cost")).isEqualTo(350);
      assertThat(again.reasons()).singleElement().asString().startsWith("The rules give cost=300");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"adapt", "transform"})
  void aCategoryThatARuleSetDoesNotLeak(String group) {
    Folder folder =
        Folder.pumps(path)
            .rule(
                "Hot",
                group,
                "Problem( hot == true ) "
                    + (group.equals("adapt") ? "Precedent( $s : solution )" : "$s : Solution()"),
                "$s.setSeal( \"double\" );");
    try (Reasoner reasoner = folder.open()) {
      for (int round = 0; round < 6; round++) {
        reasoner.confirm(
            reasoner.solve(Map.of("flow", 200, "head", 50, "hot", true)).id(), Map.of());
      }
      assertThat(
              reasoner
                  .dryRun(Map.of("flow", 200, "head", 50, "hot", false))
                  .solution()
                  .text("seal"))
          .contains("single");
    }
  }

  @Test
  void whatARuleAloneAnsweredEndsWithTheRule() {
    Folder folder = new Folder(path).with("domain.yaml", CLAIMS);
    UnaryOperator<String> making =
        cost -> "Solution made = new Solution(); made.setCost( " + cost + " ); insert( made );";
    folder.rule("Default", "transform", "not Solution()", making.apply("100.0"));
    folder.use(reasoner -> reasoner.confirm(reasoner.solve(OTHER).id(), Map.of()));
    assertThat(folder.solve(OTHER).precedents()).hasSize(1);
    assertThat(
            number(
                folder
                    .rule("Default", "transform", "not Solution()", making.apply("120.0"))
                    .solve(OTHER),
                "cost"))
        .isEqualTo(120);
  }

  @Test
  void aThousandOwnAnswersMoveNoNumber() {
    Random random = new Random(1);
    List<Map<String, Object>> probes = Stream.generate(() -> pump(random)).limit(200).toList();
    try (Reasoner reasoner = Reasoner.open(pumps().path(), "jdbc:sqlite::memory:")) {
      List<Decision> before = probes.stream().map(reasoner::dryRun).toList();
      for (int confirmed = 0; confirmed < 1_000; ) {
        Decision decision =
            reasoner.solve(
                confirmed % 10 == 0 ? probes.get(random.nextInt(probes.size())) : pump(random));
        if (decision.solution() != null) {
          reasoner.confirm(decision.id(), Map.of());
          confirmed++;
        }
      }
      for (int i = 0; i < probes.size(); i++) {
        if (before.get(i).solution() != null) {
          assertThat(reasoner.dryRun(probes.get(i)).solution()).isEqualTo(before.get(i).solution());
        }
      }
    }
  }

  @Test
  void hoursThatWereCorrectedComeBackThroughAllOfThePumpRules() {
    Random random = new Random(2);
    try (Reasoner reasoner = pumps().open()) {
      for (int i = 0; i < 20; i++) {
        Map<String, Object> problem = pump(random);
        Decision decision = reasoner.solve(problem);
        if (decision.solution() != null) {
          double hours = number(decision, "hours") + 0.5 * (1 + random.nextInt(5));
          reasoner.confirm(decision.id(), Map.of("hours", hours));
          Decision again = reasoner.dryRun(problem);
          assertThat(number(again, "hours")).isEqualTo(hours);
          assertThat(again.reasons()).noneMatch(reason -> reason.startsWith("The rules give"));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCorrectionIsCitedNearbyAndNeverOverruledInSilence(boolean learned) {
    Random random = new Random(3);
    try (Reasoner reasoner = Machines.failing(path, 400).open()) {
      if (learned) {
        reasoner.learn();
      }
      String id = reasoner.solve(Machines.problem(9, 8)).id();
      reasoner.confirm(id, Map.of("state", "ok"));
      assertThat(reasoner.dryRun(Machines.problem(9, 8)).solution().text("state")).contains("ok");
      for (int i = 0; i < 30; i++) {
        Map<String, Object> near =
            new HashMap<>(
                Machines.problem(
                    9 + random.nextDouble(-0.2, 0.2), 8 + random.nextDouble(-0.2, 0.2)));
        near.put("rpm", random.nextInt(600));
        Decision decision = reasoner.dryRun(near);
        assertThat(decision.precedents()).extracting(Precedent::id).contains(id);
        assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
      }
      assertThat(
              reasoner
                  .dryRun(
                      Map.of(
                          "speed",
                          "8.5..9.9",
                          "load",
                          8,
                          "age",
                          5,
                          "dust",
                          5,
                          "paint",
                          "red",
                          "spare",
                          true))
                  .status())
          .isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.dryRun(Machines.problem(1, 1)).status()).isEqualTo(Status.SOLVED);
    }
  }

  private Folder twins(int count) {
    return new Folder(path)
        .with(
            "domain.yaml",
            "format: 1\n"
                + "problem:\n"
                + "  noise: {type: number, range: [0, 10]}\n"
                + "solution:\n"
                + "  fault: {type: category, values: [belt, fuse, fan]}\n")
        .with(
            "cases.csv",
            "noise,fault\n" + "5,belt\n".repeat(count) + "1,fan\n2,fan\n4,belt\n6,belt\n7,belt\n");
  }

  @Test
  void aCorrectionAgainstTwinsIsCitedAndReviewed() {
    try (Reasoner reasoner = twins(9).open()) {
      String id = reasoner.solve(Map.of("noise", 5)).id();
      reasoner.confirm(id, Map.of("fault", "fuse"));
      Decision again = reasoner.dryRun(Map.of("noise", 5));
      assertThat(again.precedents()).extracting(Precedent::id).contains(id);
      assertThat(again.candidates())
          .extracting(each -> each.solution().text("fault").orElseThrow())
          .containsExactly("fuse", "belt");
      assertThat(again.reasons()).anyMatch(reason -> reason.contains("9 cases with this problem"));
    }
  }

  @Test
  void theLaterCorrectionLeadsAndTheConflictShowsUntilSomeoneAgrees() {
    try (Reasoner reasoner = twins(0).open()) {
      String first = reasoner.solve(Map.of("noise", 5)).id();
      reasoner.confirm(first, Map.of("fault", "fuse"));
      reasoner.confirm(reasoner.solve(Map.of("noise", 5)).id(), Map.of("fault", "fan"));
      Decision third = reasoner.solve(Map.of("noise", 5));
      assertThat(third.solution().text("fault")).contains("fan");
      assertThat(third.reasons())
          .anyMatch(reason -> reason.contains("case " + first + " was corrected to fault=fuse"));
      reasoner.reviews().accept(third.id(), ANN);
      assertThat(reasoner.dryRun(Map.of("noise", 5)).status()).isEqualTo(Status.SOLVED);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {19_999, 30, -3})
  void anImplausibleOutcomeWaitsForAReviewer(double cost) {
    try (Reasoner reasoner = claims("transform", "x * 0.75").open()) {
      String id = reasoner.solve(MEMBER).id();
      reasoner.confirm(id, Map.of("cost", 310));
      assertThat(reasoner.confirm(id, Map.of("cost", cost)).status())
          .isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.confirm(id, Map.of()).path()).endsWith("verify");
      assertThat(number(reasoner.dryRun(MEMBER), "cost")).isEqualTo(310);
      assertThat(number(reasoner.reviews().reject(id, ANN), "cost")).isEqualTo(310);
      assertThat(number(reasoner.dryRun(MEMBER), "cost")).isEqualTo(310);
      reasoner.confirm(id, Map.of("cost", cost));
      reasoner.reviews().accept(id, ANN);
      assertThat(reasoner.cases().get(id).solution().number("cost")).hasValue(cost);
    }
  }

  @Test
  void aCallerWhoContradictsStoredCasesWaitsForAReviewer() {
    try (Reasoner reasoner = twins(9).open()) {
      Reasoner caller = reasoner.as(new Caller("engine", "", Role.CALLER));
      String id = caller.solve(Map.of("noise", 5)).id();
      assertThat(caller.confirm(id, Map.of("fault", "fuse")).reasons())
          .singleElement()
          .asString()
          .contains("has the same problem");
      assertThat(reasoner.cases().find(id)).isEmpty();
      assertThat(reasoner.reviews().list()).extracting(WaitingReview::id).containsExactly(id);
      assertThat(
              caller
                  .confirm(caller.solve(Map.of("noise", 6.5)).id(), Map.of("fault", "fuse"))
                  .status())
          .isEqualTo(Status.SOLVED);
    }
  }

  @Test
  void aSecondCaseOfOneMatterIsToldAndCanTakeTheFirstOnesPlace() {
    twins(1);
    List<String> ids = new ArrayList<>();
    String told = "";
    for (String noise : List.of("noise=5", "noise=6")) {
      ids.add(
          Output.of("solve", path, noise, "--business-key", "order 7", "--json")
              .json()
              .get("id")
              .asText());
      told = Output.of("confirm", path, "last").out();
    }
    assertThat(told).contains("has another case, " + ids.get(0), "supersede");
    assertThat(Output.of("explain", path, "last").out()).contains("has another case");
    assertThat(Output.of("supersede", path, "last", "--json").json().get("warnings")).isEmpty();
    assertThat(new Folder(path).cases())
        .extracting(Case::id)
        .contains(ids.get(1))
        .doesNotContain(ids.get(0));
  }

  @Test
  void aNewClassIsAddedOnlyWhenAskedFor() {
    Folder folder = twins(1);
    folder.solve(Map.of("noise", 9));
    assertThat(Output.of("confirm", path, "last", "fault=pulley").err()).contains("--new-class");
    assertThat(Output.of("confirm", path, "none", "fault=pulley", "--new-class").status())
        .isEqualTo(2);
    assertThat(folder.text("domain.yaml")).doesNotContain("pulley");
    assertThat(Output.of("confirm", path, "last", "fault=pulley", "--new-class").status()).isZero();
    assertThat(folder.solve(Map.of("noise", 9)).solution().text("fault")).contains("pulley");
    assertThat(Output.of("confirm", path, "last", "fault=Belt", "--new-class").status()).isZero();
    assertThat(folder.text("domain.yaml")).contains("[belt, fuse, fan, pulley]");
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void anExportKeepsWhatTheRulesHadDone(ExportFormat format) {
    Folder folder = claims("transform", "x * 0.75");
    StringWriter out = new StringWriter();
    try (Reasoner reasoner = folder.open()) {
      reasoner.confirm(reasoner.solve(MEMBER).id(), Map.of("cost", 270), ANN);
      reasoner.cases().export(out, format);
    }
    Folder other =
        discount(
            new Folder(path.resolve("other"))
                .with("domain.yaml", CLAIMS)
                .with("cases." + format.name().toLowerCase(Locale.ROOT), out.toString()),
            "transform",
            "x * 0.75");
    assertThat(other.cases())
        .extracting(Case::provenance)
        .isEqualTo(folder.cases().stream().map(Case::provenance).toList());
    assertThat(number(other.solve(MEMBER), "cost")).isEqualTo(270);

    String name = "cases." + format.name().toLowerCase(Locale.ROOT);
    String edited = out.toString().replaceFirst("\\b270\\b", "240");
    Folder third = new Folder(path.resolve("third")).with("domain.yaml", CLAIMS).with(name, edited);
    assertThatThrownBy(third::cases).hasMessageContaining("has changed since the export");
    other.use(
        reasoner ->
            reasoner
                .cases()
                .importFile(third.path().resolve(name), ImportOptions.DEFAULT.updating()));
    assertThat(number(other.solve(MEMBER), "cost")).isEqualTo(240);
  }

  @Test
  void aRangeThatWasCorrectedDoesNotSpeakForAllOfItsPoints() {
    try (Reasoner reasoner = twins(1).open()) {
      assertThat(
              reasoner
                  .confirm(reasoner.solve(Map.of("noise", "4.9..5.2")).id(), Map.of())
                  .outcome()
                  .orElseThrow()
                  .retained())
          .isNotNull();
    }
    try (Reasoner reasoner = Machines.failing(path.resolve("machines"), 200).open()) {
      Map<String, Object> rough = new HashMap<>(Machines.problem(1, 9));
      rough.put("speed", "0..10");
      String id = reasoner.solve(rough).id();
      reasoner.confirm(id, Map.of("state", "failed"));
      assertThat(reasoner.cases().get(id).get("speed").isKnown()).isFalse();
    }
  }

  @Test
  void aReviewerIsToldOfACorrectionFarFromAllCases() {
    Folder folder =
        claims("transform", "x")
            .rule("All", "revise", "Solution()", "insert( new Review( \"All\" ) );");
    try (Reasoner reasoner = folder.open()) {
      assertThat(
              reasoner
                  .reviews()
                  .correct(reasoner.solve(MEMBER).id(), Map.of("cost", 390), ANN)
                  .warnings())
          .isEmpty();
      assertThat(
              reasoner
                  .reviews()
                  .correct(reasoner.solve(MEMBER).id(), Map.of("cost", 39_000), ANN)
                  .warnings())
          .singleElement()
          .asString()
          .contains("far from the stored cases");
    }
  }
}
