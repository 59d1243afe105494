package dev.precedent.learning;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Reasoner;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.evaluation.Folds;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Progress;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import dev.precedent.testing.RandomDomain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnTest {
  @TempDir Path path;

  @Test
  void whatTheAuthorPinnedStays() {
    String yaml =
        Machines.YAML.replace(
                "dust: {type: number,",
                "dust: {weight: 0.5, measure: {threshold: 2}, type: number,")
            + "retrieval: {k: 3, aggregate: mean, vote: equal}";
    Folder folder = Machines.of(path, yaml, 150, (speed, load) -> speed > 5 ? "failed" : "ok");
    assertThat(folder.use(Reasoner::learn).result()).isEqualTo(LearnReport.Result.LEARNED);
    Decision decision = folder.solve(Machines.problem(2, 2));
    assertThat(decision.precedents())
        .hasSize(3)
        .allSatisfy(
            each -> {
              assertThat(each.share()).isCloseTo(1 / 3.0, within(1e-9));
              assertThat(each.attributes().get("dust").weight()).isEqualTo(0.5);
              assertThat(each.attributes().get("dust").similarity()).isIn(0.0, 1.0);
            });
    assertThat(folder.text("domain.yaml")).isEqualTo(yaml);
  }

  @Test
  void randomLabelsKeepTheAuthoredAnswersAndEvaluateAtChance() {
    Random random = new Random(5);
    Folder folder =
        Machines.of(
            path, Machines.YAML, 200, (speed, load) -> random.nextBoolean() ? "ok" : "failed");
    Decision before = folder.solve(Machines.problem(3, 3));
    assertThat(folder.use(Reasoner::learn).result()).isEqualTo(LearnReport.Result.KEPT_AUTHORED);
    Decision after = folder.solve(Machines.problem(3, 3));
    assertThat(after.precedents()).isEqualTo(before.precedents());
    assertThat(after.confidence()).isBetween(0.3, 0.7);
    assertThat(after.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(folder.use(reasoner -> reasoner.evaluate(Folds.of(3))).balancedAccuracy())
        .isBetween(0.4, 0.6);
  }

  @Test
  void tooFewCasesOrOneSolutionGetAPlainMessageAndNoFile() {
    assertThat(Output.of("learn", Machines.failing(path.resolve("few"), 5).path()).err())
        .contains("needs 6 cases", "has 5");
    Output same =
        Output.of(
            "learn",
            Machines.of(path.resolve("same"), Machines.YAML, 30, (speed, load) -> "ok").path());
    assertThat(same.status()).isEqualTo(2);
    assertThat(same.err()).contains("same solution");
    assertThat(path.resolve("same/learned")).doesNotExist();
  }

  @Test
  void aClassWithOneCaseStillAnswersItsOwnProblem() {
    AtomicInteger seen = new AtomicInteger();
    Folder folder =
        Machines.of(
            path,
            Machines.YAML,
            25,
            (speed, load) -> seen.getAndIncrement() == 0 ? "failed" : "ok");
    folder.use(Reasoner::learn);
    assertThat(folder.solve(folder.cases().get(0).problem().known()).solution())
        .hasToString("state=failed");
  }

  @Test
  void learnedRulesAdaptNumbersButNeverOnTopOfAnAuthorsRule() {
    Folder folder = Machines.wearing(path, 200);
    LearnReport report = folder.use(Reasoner::learn);
    assertThat(report.rules())
        .isNotEmpty()
        .allMatch(rule -> rule.errorAfter() < rule.errorBefore());
    assertThat(folder.solve(Machines.problem(4, 500)).calibrated()).isFalse();
    assertThat(
            folder
                .solve(Map.of("load", 5, "age", 5, "dust", 5, "paint", "red", "spare", true))
                .intervals())
        .isEmpty();
    Decision decision = folder.solve(Machines.problem(4, 12));
    double wear = decision.solution().number("wear").orElseThrow();
    assertThat(wear).isCloseTo(72, within(1.5));
    assertThat(wear)
        .isBetween(decision.intervals().get("wear").low(), decision.intervals().get("wear").high());
    assertThat(folder.text(decision.rules().get(0).file()))
        .contains("// Support: ", "mean error from");

    folder.rule("Ours", "adapt", "Precedent( rank == 1, $s : solution )", "$s.setWear( 1.0 );");
    Decision mixed = folder.solve(Machines.problem(4, 12));
    assertThat(mixed.precedents().get(0).adapted()).hasToString("wear=1");
    assertThat(mixed.precedents().get(1).adapted())
        .isEqualTo(decision.precedents().get(1).adapted());
    assertThat(mixed.calibrated()).isFalse();

    String file = decision.rules().get(0).file();
    assertThat(
            folder
                .with(file, folder.text(file).replace("\n", "\r\n"))
                .solve(Machines.problem(4, 4))
                .warnings())
        .isEmpty();
    assertThat(folder.with(file, "").solve(Machines.problem(4, 4)).warnings())
        .singleElement()
        .asString()
        .contains("was changed");
  }

  @Test
  void reorderingsMoveTheWeightsTowardWhatReviewersLookAt() {
    Folder folder =
        Machines.of(path, Machines.YAML, 120, (speed, load) -> speed + load > 10 ? "failed" : "ok");
    try (Reasoner reasoner = folder.open()) {
      Map<String, Double> before = reasoner.learn().weights();
      Random random = new Random(2);
      for (int i = 0; i < 25; i++) {
        Decision decision =
            reasoner.solve(Machines.problem(10 * random.nextDouble(), 10 * random.nextDouble()));
        reasoner
            .reviews()
            .reorder(
                decision.id(),
                decision.precedents().stream()
                    .sorted(
                        Comparator.comparingDouble(
                            each -> -each.attributes().get("load").similarity()))
                    .map(Precedent::id)
                    .toList());
      }
      LearnReport after = reasoner.learn();
      assertThat(after.preferences().followed()).isTrue();
      assertThat(after.weights().get("load") / after.weights().get("speed"))
          .isGreaterThan(2 * before.get("load") / before.get("speed"));
      assertThatThrownBy(
              () ->
                  reasoner
                      .reviews()
                      .reorder(reasoner.decisions().latest(1).get(0).id(), List.of("nobody")))
          .hasMessageContaining("does not cite");
    }
  }

  @Test
  void correctionsBecomePreferences() {
    try (Reasoner reasoner = Machines.failing(path, 60).open()) {
      reasoner.confirm(reasoner.solve(Machines.problem(1, 1)).id(), Map.of());
      reasoner.confirm(reasoner.solve(Machines.problem(9, 9)).id(), Map.of("state", "ok"));
      assertThat(reasoner.learn().preferences().count()).isEqualTo(9);
    }
  }

  @Test
  void preferencesAreTriedOnTheAuthoredSimilarityWhereNothingBeatsIt() {
    Random random = new Random(5);
    Folder folder =
        Machines.of(
            path, Machines.YAML, 200, (speed, load) -> random.nextBoolean() ? "ok" : "failed");
    try (Reasoner reasoner = folder.open()) {
      for (int i = 0; i < 5; i++) {
        Decision decision = reasoner.solve(Machines.problem(2 * i, 9 - 2 * i));
        List<String> order =
            new ArrayList<>(decision.precedents().stream().map(Precedent::id).toList());
        Collections.reverse(order);
        reasoner.reviews().reorder(decision.id(), order);
      }
      LearnReport report = reasoner.learn();
      assertThat(report.preferences().count()).isPositive();
      assertThat(report.preferences().followed()).isTrue();
      assertThat(reasoner.solve(Machines.problem(4, 4)).precedents()).hasSize(Domain.DEFAULT_K);
    }
  }

  @Test
  void repeatedVisitsProveNothingOnceTheyAreHeldOutTogether() {
    Random random = new Random(1);
    String rows =
        IntStream.range(0, 30)
            .mapToObj(
                patient ->
                    ("p"
                            + patient
                            + ","
                            + random.nextInt(100)
                            + ","
                            + random.nextInt(100)
                            + ","
                            + random.nextBoolean()
                            + "\n")
                        .repeat(5))
            .collect(joining("", "patient,x,y,ill\n", ""));
    new Folder(path)
        .with("cases.csv", rows)
        .with(
            "domain.yaml",
            "{format: 1, solution: {ill: {type: boolean}}, problem: {patient: {type: string,"
                + " weight: 0}, x: {type: number, range: [0, 99]}, y: {type: number, range: [0,"
                + " 99]}}}");
    JsonNode review =
        Output.of("learn", path, "--by-group", "patient", "--json").json().get("review");
    assertThat(review.get("proof").asText()).isEqualTo("too-few-cases");
    assertThat(review.get("threshold").asDouble()).isEqualTo(1);
  }

  @Test
  void dependentAttributesAreReported() {
    Folder folder =
        Machines.of(
            path,
            Machines.YAML.replace(", weight: 0", ""),
            60,
            (speed, load) -> speed > 5 ? "ok" : "failed");
    assertThat(folder.use(Reasoner::learn).dependent())
        .containsExactly(new LearnReport.Dependency("speed", "rpm", 1));
  }

  @Property(seed = "4", tries = 6)
  void anyVocabularyLearnsAndThenAnswers(@ForAll long seed) throws IOException {
    RandomDomain world = new RandomDomain(new Random(seed));
    List<Case> cases =
        IntStream.range(0, 60)
            .mapToObj(i -> world.problem(0.1))
            .map(
                problem ->
                    new Case(
                        "c" + problem.hashCode(),
                        problem,
                        new Values(
                            Map.of(
                                "out",
                                new Value.Symbol(problem.number("n").orElse(0) > 4 ? "x" : "y")))))
            .filter(each -> !each.problem().isEmpty())
            .collect(Collectors.toMap(Case::id, each -> each, (a, b) -> a, TreeMap::new))
            .values()
            .stream()
            .toList();
    Path scratch = Files.createTempDirectory("precedent");
    Cycle plain = new Cycle(Knowledge.read(scratch, world.yaml.getBytes(UTF_8)));
    Files.delete(scratch);
    Cycle cycle =
        plain.learning(
            new Learner(plain, cases, RunMemory.NONE, new LearnOptions(seed, ""), Effort.THOROUGH)
                .learn(plain.knowledge(), 0, Progress.NONE)
                .files()
                .orElseThrow());
    assertThat(cycle.knowledge().policy().warnings()).as(world.yaml).isEmpty();
    Domain domain = cycle.knowledge().domain();
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    for (int i = 0; i < 20; i++) {
      Decision decision =
          cycle.answer(base, world.problem(0.3), Filter.NONE, Purpose.DRY_RUN).decision();
      assertThat(decision.confidence()).isBetween(0.0, 1.0);
      assertThat(decision.precedents().stream().mapToDouble(Precedent::share).sum())
          .isCloseTo(decision.precedents().isEmpty() ? 0 : 1, within(1e-9));
      assertThat(decision.questions())
          .allMatch(question -> question.information() >= 0 && question.information() < 1.01);
    }
  }
}
