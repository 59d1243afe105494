package dev.precedent.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.Reasoner;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One learning, and what answers are like after it. */
class LearnedAnswersTest {
  @TempDir static Path taught;
  private static LearnReport report;

  @TempDir Path path;
  private Folder folder;

  @BeforeAll
  static void learn() {
    report = Machines.failing(taught, 400).use(Reasoner::learn);
  }

  @BeforeEach
  void copy() {
    folder = new Folder(path).copyOf(taught);
  }

  @Test
  void itFindsTheProductAndDiscountsTheNoise() {
    assertThat(report.result()).isEqualTo(LearnReport.Result.LEARNED);
    assertThat(report.after().accuracy())
        .isGreaterThan(0.97)
        .isGreaterThan(report.before().accuracy() + 0.05);
    assertThat(report.virtual().values()).containsAnyOf("speed * load", "load * speed");
    assertThat(report.dropped()).isNotEmpty().doesNotContain("speed", "load", "rpm");
    assertThat(report.weights()).doesNotContainKey("rpm");
    assertThat(report.review().proof()).isEqualTo(LearnReport.Proof.PROVEN);
  }

  @Test
  void theSameSeedGivesTheSameFilesWhateverTheNumberOfThreads() throws Exception {
    Folder again = Machines.failing(path.resolve("again"), 400);
    ForkJoinPool one = new ForkJoinPool(1);
    one.submit(() -> again.use(Reasoner::learn)).get();
    one.shutdown();
    assertThat(again.text(Learned.FILE)).isEqualTo(folder.text(Learned.FILE));
    assertThat(again.use(Reasoner::learn).result()).isEqualTo(LearnReport.Result.KEPT_LEARNED);
  }

  @Test
  void everyAnswerFollowsFromItsCitedCasesAndIsExplainedAsItWasMade() {
    Random random = new Random(3);
    try (Reasoner reasoner = folder.open()) {
      for (int i = 0; i < 30; i++) {
        Decision decision =
            reasoner.solve(Machines.problem(10 * random.nextDouble(), 10 * random.nextDouble()));
        Values solution = decision.solution();
        assertThat(decision.calibrated()).isTrue();
        assertThat(decision.precedents())
            .hasSizeBetween(1, 25)
            .isSortedAccordingTo(Comparator.comparingDouble(Precedent::similarity).reversed())
            .allSatisfy(each -> assertThat(each.attributes()).containsKeys("speed", "load"));
        assertThat(decision.precedents().stream().mapToDouble(Precedent::share).sum())
            .isCloseTo(1, within(1e-9));
        assertThat(
                decision.precedents().stream()
                    .filter(each -> each.adapted().equals(solution))
                    .mapToDouble(Precedent::share)
                    .sum())
            .isCloseTo(decision.candidates().get(0).support(), within(1e-9))
            .isGreaterThanOrEqualTo(0.5);
        assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      }
    }
  }

  @Test
  void aCorrectionServesAtOnceEvenWhereAllOtherCasesDisagree() {
    try (Reasoner reasoner = folder.open()) {
      Decision first = reasoner.solve(Machines.problem(1, 1));
      assertThat(first.solution()).hasToString("state=ok");
      reasoner.confirm(first.id(), Map.of("state", "failed"));
      Decision second = reasoner.dryRun(Machines.problem(1, 1));
      assertThat(second.solution()).hasToString("state=failed");
      assertThat(second.precedents().get(0).id()).isEqualTo(first.id());
    }
  }

  @Test
  void abstentionIsThatOfTheAuthoredSimilarityAndTheProblemIsNovel() {
    Map<String, Object> strange = Map.of("speed", 5, "load", 500, "age", 500, "dust", 500);
    Decision learned = folder.solve(strange);
    assertThat(learned.status()).isEqualTo(Status.ABSTAINED);
    assertThat(learned.novelty()).isGreaterThan(0.99);
    assertThat(Machines.failing(path.resolve("plain"), 400).solve(strange).status())
        .isEqualTo(Status.ABSTAINED);
  }

  @Test
  void aValueFarOutsideItsRangeIsNovelAndIsReviewed() {
    Decision decision = folder.solve(Machines.problem(1, -20));
    assertThat(decision)
        .returns(Status.NEEDS_REVIEW, Decision::status)
        .returns(1.0, Decision::novelty);
    assertThat(decision.unusual()).hasSize(1);
  }

  @Test
  void aPartialProblemIsCalibratedAndAnOverrulingRuleIsNot() {
    assertThat(folder.solve(Map.of("speed", 9)).calibrated()).isTrue();
    folder.rule(
        "Old machines fail",
        "transform",
        "Problem( age > 4 ) $s : Solution()",
        "$s.setState( \"failed\" );");
    assertThat(folder.solve(Machines.problem(1, 1)).calibrated()).isFalse();
    assertThat(folder.solve(Machines.problem(9, 9)).calibrated()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "'age: {type: number,', 'age: {type: number, unit: d,'",
    "'format: 1', 'format: 1\nsubject: paint'"
  })
  void staleKnowledgeIsSetAsideAndSaysSo(String from, String to) {
    String id = folder.solve(Machines.problem(2, 2)).id();
    folder.with("domain.yaml", Machines.YAML.replace(from, to));
    Output output = Output.of("solve", path, "speed=2", "load=2", "--json");
    assertThat(output.err()).contains("not used", "Run learn again");
    assertThat(output.json().get("warnings")).hasSize(1);
    assertThat(output.json().at("/precedents/0/attributes/speed/weight").asDouble()).isEqualTo(1);
    assertThat(folder.use(reasoner -> reasoner.decisions().get(id)).calibrated()).isTrue();
  }

  @Test
  void commentsOrderAndCostsOfQuestionsDoNotMakeItStale() {
    folder.with(
        "domain.yaml",
        "# ours\n"
            + Machines.YAML.replace(
                "{type: number, range: [0, 10]}", "{range: [0,10], type: number, cost: 2}"));
    assertThat(Knowledge.read(path).policy().warnings()).isEmpty();
  }

  @Test
  void aNewErrorLimitSendsAllToReviewUntilItIsLearned() {
    folder.with("domain.yaml", Machines.YAML + "revise: {maxError: 0.001}");
    assertThat(Knowledge.read(path).policy().warnings())
        .singleElement()
        .asString()
        .contains("maxError");
    assertThat(folder.solve(Machines.problem(1, 1)).status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(Output.of("learn", path).out()).contains("too few cases to prove", "Every answer");
    assertThat(folder.solve(Machines.problem(1, 1)).status()).isEqualTo(Status.NEEDS_REVIEW);
  }

  @Test
  void anyCutOfTheMainFileIsSetAsideOrUsedButNeverACrash() {
    String whole = folder.text(Learned.FILE);
    for (int length = 0; length < whole.length(); length += 7) {
      folder.with(Learned.FILE, whole.substring(0, length));
      Knowledge knowledge = Knowledge.read(path);
      assertThat(knowledge.learned().isPresent() || !knowledge.policy().warnings().isEmpty())
          .isTrue();
    }
  }

  @Test
  void theFilesOfAnInterruptedLearningChangeNothing() {
    String version = Knowledge.read(path).version();
    folder
        .with("learned/forest-0123abcd.txt", "half")
        .with("learned/adapt-0123abcd.drl", "half")
        .with("learned/.partial", "half");
    assertThat(Knowledge.read(path).version()).isEqualTo(version);
  }

  @Test
  void evaluationNeverAnswersWithKnowledgeThatSawTheCase() {
    assertThat(Output.of("evaluate", path, "--folds", "2", "--json").json().get("method").asText())
        .contains("learning in each");
    assertThat(Output.of("evaluate", path, "--folds", "loo").err()).contains("--authored");
    assertThat(
            Output.of("evaluate", path, "--authored", "--json").json().get("accuracy").asDouble())
        .isLessThan(0.95);
  }
}
