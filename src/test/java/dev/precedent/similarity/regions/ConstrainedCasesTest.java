package dev.precedent.similarity.regions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.Found;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.Search;
import dev.precedent.evaluation.Folds;
import dev.precedent.formats.ExportFormat;
import dev.precedent.maintenance.Condensing;
import dev.precedent.maintenance.Health;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Precedent;
import dev.precedent.testing.Folder;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConstrainedCasesTest {
  private static final String FAMILY =
      """
      {"id": "g", "problem": {"flow": {"min": 0, "max": 200}, "head": {"any": true}, "fluid": {"oneOf": ["oil", "water"]}}, \
      "constraints": ["flow + 2 * head <= 300", "if fluid == water then flow <= 100", "power == flow / 4"], "solution": {"seal": "single"}}
      """;
  private static final Map<String, Object> WANTED =
      Map.of("flow", 200, "head", 100, "fluid", "oil");

  @TempDir Path path;

  @Test
  void aDecisionCitesTheBestPointWhichRulesSeeAndWhichComesBackFromTheStore() {
    Folder folder =
        family("retrieval: {k: 1}")
            .rule(
                "Scale",
                "adapt",
                "Precedent( binding.size() == 1, $p : problem, $s : solution )",
                "$s.setPower( $s.getPower() + $p.getHead() );");
    try (Reasoner reasoner = folder.open()) {
      Decision decision = reasoner.solve(WANTED);
      Precedent cited = decision.precedents().get(0);
      assertThat(cited.bestPoint().values())
          .hasToString("flow=200, head=50, duty=10000, fluid=oil, power=50");
      assertThat(cited.bestPoint().binding()).containsExactly("flow + 2 * head <= 300");
      assertThat(cited.similarity()).isEqualTo(0.93);
      assertThat(decision.solution()).hasToString("power=100, seal=single");
      reasoner.cases().retire("g");
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
    }
  }

  @Test
  void twoFamiliesShareTheVoteWhateverTheyNameButANarrowerBoxOrAPointOverrulesAWiderOne() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", Folder.PUMPS)
            .with(
                "cases.csv",
"""
id,flow,head,power,Constraint
one,0..100,,,power == flow; if flow > 0 then flow + head <= 250
other,0..100,,,if flow > 0 then power == 10 * flow
wide,200..300,,1,NA
narrow,240..260,,2,
""");
    assertThat(folder.solve(Map.of("flow", 50)).precedents())
        .filteredOn(each -> each.similarity() == 1)
        .hasSize(2)
        .allMatch(each -> each.share() > 0.49 && each.bestPoint().binding().isEmpty());
    assertThat(folder.solve(Map.of("flow", 250)).precedents())
        .filteredOn(each -> each.share() == 0)
        .extracting(Precedent::id)
        .containsExactly("wide");
    folder.use(
        reasoner ->
            reasoner.cases().importFile(folder.file("point.csv", "id,flow,power\npoint,50,7")));
    assertThat(folder.solve(Map.of("flow", 50)).precedents())
        .filteredOn(each -> each.share() == 0)
        .extracting(Precedent::id)
        .contains("one", "other");
  }

  @Test
  void theBestPointMeetsTheQuerysConditionAndPointsAndRegionsShareOneRanking() {
    try (Reasoner reasoner = family("").open()) {
      assertThat(reasoner.retrieve(Map.of("flow", 400, "head", 50, "fluid", "water")))
          .extracting(Precedent::id)
          .containsExactly("b", "a", "g", "c");
      List<Precedent> frugal =
          reasoner.retriever(Search.DEFAULT.where("power <= 30")).retrieve(WANTED);
      assertThat(frugal)
          .singleElement()
          .extracting(each -> each.bestPoint().values())
          .hasToString("flow=120, head=90, duty=10800, fluid=oil, power=30");
      assertThat(
              reasoner
                  .retriever(Search.DEFAULT.where("power > 30 and flow < 100"))
                  .retrieve(WANTED))
          .extracting(Precedent::id)
          .containsExactly("c");
      assertThat(reasoner.retriever(Search.DEFAULT).compare("g", WANTED).precedent().similarity())
          .isEqualTo(0.93);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "power >= flow / 4 | 30",
        "power <= flow / 4 | 30",
        "flow / 4 <= power <= flow | 30",
        "integer(power / 25) and power >= flow / 4 | 50",
        "power * 0.000001 >= flow | 1.2e8"
      })
  void aSolutionThatIsOnlyLimitedTakesTheEndThatTheConstraintSets(String constraint, double power) {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      add(reasoner, constraint);
      assertThat(reasoner.retrieve(Map.of("flow", 120)).get(0).solution().number("power"))
          .hasValue(power);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "flow + head <= -1 | constraint 2, \"flow + head <= -1\", at position 1: the region is"
            + " empty",
        "flow * head >= 100 and flow + head <= 19 | the region is empty",
        "integer(flow) and 0.2 < flow < 0.8 | the region is empty",
        "flow + haed <= 3 | at position 8: no attribute \"haed\". Did you mean \"head\"?",
        "flow / 0 <= 3 | at position 6: this divides by zero",
        "flow / (head - head) <= 3 | at position 6: this divides by zero",
        "1 + flow / head <= 3 | at position 10: this may divide by zero",
        "flow + head | this is a number",
        "not integer(flow) | at position 5: integer(...) can be demanded",
        "fluid == petrol | at position 7",
        "Runtime.getRuntime() | at position 1"
      })
  void aBadConstraintIsRefusedWithItsCaseAndPositionAndNothingIsImported(
      String constraint, String message) {
    refuses(List.of("flow <= 400", constraint), message);
  }

  @Test
  void limitsAreStatedAndADivisorThatAnotherConstraintKeepsFromZeroIsFine() {
    refuses(List.of("flow + ".repeat(400) + "1 <= 9"), "longer than 2,000 characters");
    refuses(Collections.nCopies(101, "flow <= 9"), "100 constraints at most");
    refuses(
        List.of("(".repeat(15) + "hot" + " == (flow > 1))".repeat(15)),
        "more than 20,000 comparisons");
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      add(reasoner, "flow / head <= 2", "head >= 1", "power == 1");
      assertThat(reasoner.retrieve(Map.of("flow", 450)).get(1).at("flow")).hasToString("400");
      assertThatThrownBy(() -> reasoner.cases().edit("a", Map.of("power", "1..5")))
          .hasMessageContaining("unless a constraint ties it");
    }
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void anExportImportsAsTheSameCases(ExportFormat format) {
    Folder folder = family("");
    StringWriter text = new StringWriter();
    folder.use(reasoner -> reasoner.cases().export(text, format));
    Folder copy =
        new Folder(path.resolve("copy"))
            .with("domain.yaml", Folder.PUMPS)
            .with("cases." + format.name().toLowerCase(Locale.ROOT), text.toString());
    assertThat(copy.cases())
        .map(each -> each.at(0))
        .isEqualTo(folder.cases().stream().map(each -> each.at(0)).toList());
    assertThat(copy.cases().get(3).constraints().texts()).hasSize(3);
  }

  @Test
  void whenTimeRunsOutTheAnswerHasBoundsAndSaysThatItIsApproximate() {
    try (Reasoner reasoner =
        family("retrieval: {k: 1, regions: {seconds: 0.001, tolerance: 0.000001}}").open()) {
      reasoner
          .cases()
          .edit(
              "g",
              Map.of(),
              null,
              List.of(
                  "power == 1",
                  "integer(flow * head / 977)",
                  "integer(flow / 0.37 + sqrt(head))",
                  "abs(flow - 200) >= 1"));
      Decision decision = reasoner.solve(WANTED);
      assertThat(decision.warnings()).singleElement().asString().startsWith("Approximate");
      assertThat(decision.precedents().get(0).approximate()).isTrue();
      Precedent region =
          reasoner.retriever(Search.DEFAULT.top(4)).retrieve(WANTED).stream()
              .filter(each -> each.id().equals("g"))
              .findAny()
              .orElseThrow();
      assertThat(region.bestPoint().upper()).isGreaterThanOrEqualTo(region.similarity());
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "steps: 5 | 150 | 75", "steps: {flow: 3, head: 4} | 200 | 50",
            "spacing: border, steps: 5 | 200 | 21.967",
        "spacing: logarithmic, steps: 5 | 200 | 46.398", "byWeight: 400 | 200 | 50",
            "least: 300, most: 2000 | 187.5 | 56.25"
      })
  void samplingGivesEachFamilyOnceAtItsBestSampleAndSaysSo(
      String settings, double flow, double head) {
    try (Reasoner reasoner = family("retrieval: {regions: {sample: {" + settings + "}}}").open()) {
      Found found = reasoner.retriever(Search.DEFAULT).find(WANTED);
      assertThat(found.approximate()).isTrue();
      assertThat(found.precedents())
          .extracting(Precedent::id)
          .containsExactlyInAnyOrder("g", "a", "b", "c");
      BestPoint best = found.precedents().get(0).bestPoint();
      assertThat(best.values().number("flow").orElseThrow()).isCloseTo(flow, within(1e-3));
      assertThat(best.values().number("head").orElseThrow())
          .isCloseTo(head, within(settings.startsWith("s") ? 1e-3 : 8));
      assertThat(best.upper()).isGreaterThanOrEqualTo(0.93);
    }
  }

  @Test
  void randomSamplesAreAlwaysTheSameAndMeetTheConstraints() {
    Folder folder = family("retrieval: {regions: {sample: {spacing: random, byWeight: 2000}}}");
    Precedent first = folder.use(reasoner -> reasoner.retrieve(WANTED)).get(0);
    assertThat(folder.use(reasoner -> reasoner.retrieve(WANTED)).get(0)).isEqualTo(first);
    assertThat(first.similarity()).isBetween(0.91, 0.93);
  }

  @Test
  void maintenanceTakesInOnlyWhatTheConstraintsHoldAndKeepsThem() {
    Folder folder = family("");
    try (Reasoner reasoner = folder.open()) {
      reasoner
          .cases()
          .importFile(
              folder.file(
                  "more.csv",
                  """
                  id,flow,head,fluid,power,seal
                  inside,120,50,oil,30,single
                  beyond,180,150,oil,45,double
                  exception,80,20,oil,20,double
                  """));
      Health health = reasoner.maintenance().health();
      assertThat(health.conflicts()).containsExactly(List.of("g", "a"), List.of("g", "exception"));
      assertThat(reasoner.maintenance().maintain(Maintenance.Mode.PREVIEW).proposals())
          .noneMatch(each -> each.cases().contains("g"));
      Stream.of("a", "exception").forEach(reasoner.cases()::retire);
      reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
      assertThat(reasoner.cases().find("inside")).isEmpty();
      assertThat(reasoner.cases().find("beyond")).isPresent();
      assertThat(reasoner.cases().get("g"))
          .returns(2, Case::standsFor)
          .returns(3, each -> each.constraints().texts().size());
      assertThat(
              reasoner
                  .maintenance()
                  .change(List.of(new Change.Specialize("g", "head", 190)), Maintenance.Mode.APPLY)
                  .refused())
          .singleElement()
          .extracting(Proposal::reason)
          .asString()
          .contains("the region is empty");
      for (Condensing method : Condensing.values()) {
        assertThat(reasoner.maintenance().condense(method, Maintenance.Mode.PREVIEW).proposals())
            .noneMatch(each -> each.cases().contains("g"));
      }
      reasoner.maintenance().undo();
      assertThat(reasoner.retrieve(WANTED).get(0).similarity()).isEqualTo(0.93);
    }
  }

  @Test
  void constraintsFollowARenamingAndAChangedRange() {
    Folder folder = family("");
    try (Reasoner reasoner = folder.open()) {
      assertThatThrownBy(() -> reasoner.vocabulary().remove("fluid"))
          .hasMessageContaining("case \"g\"");
      reasoner.vocabulary().renameValues("fluid", List.of("water"), "sea water");
      reasoner.cases().retire("g");
      reasoner.vocabulary().rename("power", "load");
      assertThat(reasoner.cases().restore("g").constraints().texts())
          .containsExactly(
              "flow + 2 * head <= 300",
              "if fluid == \"sea water\" then flow <= 100",
              "load == flow / 4");
    }
    String yaml = folder.text("domain.yaml");
    assertThat(
            folder
                .with("domain.yaml", yaml.replace("[0, 200]", "[100, 200]"))
                .use(reasoner -> reasoner.retrieve(Map.of("flow", 200)))
                .stream()
                .filter(each -> each.id().equals("g")))
        .singleElement()
        .extracting(each -> each.at("flow"))
        .hasToString("100");
    assertThatThrownBy(
            () -> folder.with("domain.yaml", yaml.replace("[0, 200]", "[160, 200]")).solve(WANTED))
        .hasMessageContaining("no longer fits stored case \"g\"")
        .hasMessageContaining("the region is empty");
  }

  @Test
  void aFamilyAnswersInEvaluationAndAfterLearningButIsNeverAskedOrCalibrated() {
    Folder folder = family("concepts: true");
    Random random = new Random(1);
    try (Reasoner reasoner = folder.open()) {
      reasoner
          .cases()
          .importFile(
              folder.file(
                  "more.csv",
                  IntStream.range(0, 60)
                      .map(any -> 250 + random.nextInt(250))
                      .mapToObj(
                          flow ->
                              "%d,%d,acid,%d,%s"
                                  .formatted(
                                      flow,
                                      random.nextInt(200),
                                      flow / 4,
                                      flow > 400 ? "double" : "single"))
                      .collect(joining("\n", "flow,head,fluid,power,seal\n", ""))));
      assertThat(reasoner.evaluate(Folds.of(3)).cases()).isEqualTo(63);
      reasoner.learn();
      Decision decision = reasoner.solve(Map.of("flow", 150, "head", 20, "fluid", "oil"));
      assertThat(decision.precedents()).extracting(Precedent::id).contains("g");
      assertThat(decision.calibrated()).isFalse();
    }
  }

  private Folder family(String settings) {
    Folder folder =
        Folder.pumps(path.resolve("pumps")).with("domain.yaml", Folder.PUMPS + settings + "\n");
    assertThat(
            folder
                .use(reasoner -> reasoner.cases().importFile(folder.file("family.jsonl", FAMILY)))
                .added())
        .isEqualTo(1);
    return folder;
  }

  private static void add(Reasoner reasoner, String... constraints) {
    assertThat(
            reasoner
                .maintenance()
                .change(
                    List.of(
                        new Change.Add(Map.of("flow", "*", "fluid", "acid"), List.of(constraints))),
                    Maintenance.Mode.APPLY)
                .refused())
        .isEmpty();
  }

  private void refuses(List<String> constraints, String message) {
    Folder folder = Folder.pumps(path);
    Path file =
        folder.file(
            "bad.jsonl",
            FAMILY
                + Json.write(
                    Map.of(
                        "id",
                        "bad",
                        "problem",
                        Map.of(),
                        "constraints",
                        constraints,
                        "solution",
                        Map.of("power", 1))));
    assertThatThrownBy(() -> folder.use(reasoner -> reasoner.cases().importFile(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("row 2, case \"bad\": ")
        .hasMessageContaining(message);
    assertThat(folder.cases()).hasSize(3);
  }
}
