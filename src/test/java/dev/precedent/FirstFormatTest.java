package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.learning.LearnReport;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Status;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.monitoring.LiveFigures;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.renewal.Renewal;
import dev.precedent.testing.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder and a store that commit 6902ecc wrote. */
class FirstFormatTest {
  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void copy() throws IOException {
    folder = new Folder(path).copyOf(Path.of("src/test/resources/released/format-1"));
    Files.move(path.resolve("store.sqlite"), path.resolve("precedent.db"));
  }

  private static Map<String, Object> gear(Object speed, Object load) {
    return Map.of("speed", speed, "load", load, "heat", 3, "oil", "clean");
  }

  @Test
  void whatWasLearnedGivesTheSameAnswersAndConfidence() {
    Decision decision = folder.solve(gear(9, 9));
    assertThat(decision)
        .returns(Status.SOLVED, Decision::status)
        .returns(0.9995, Decision::confidence)
        .returns(true, Decision::calibrated)
        .returns(List.of(), Decision::warnings);
    assertThat(decision.precedents().get(0).proximity()).isNotNull();
  }

  @Test
  void itsDecisionsAreReadAndThoseOnUsualProblemsReplay() {
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.cases().count()).isEqualTo(240);
      List<Replay> replays =
          reasoner.decisions().latest(9).stream()
              .map(each -> reasoner.decisions().replay(each.id()))
              .toList();
      assertThat(replays)
          .extracting(Replay::same)
          .containsExactly(false, false, false, true, true, true);
      assertThat(replays)
          .allMatch(each -> each.same() || each.notes().toString().contains("An earlier release"));
    }
  }

  @Test
  void itsDecisionsAreMonitoredAndItsPublishedVersionCanBeRenewed() {
    try (Service service = Service.open(path)) {
      Reasoner reasoner = service.reasoner(Caller.NOBODY);
      long judged =
          reasoner.decisions().latest(9).stream()
              .filter(each -> !reasoner.decisions().get(each.id()).outcomes().isEmpty())
              .count();
      assertThat(reasoner.monitor(MonitorOptions.ALL).figures())
          .returns(6L, LiveFigures::decisions)
          .returns(judged, LiveFigures::outcomes);
      assertThat(service.publisher().publications())
          .map(KnowledgeUse::by)
          .containsExactly("tester");
      assertThat(service.renewals(Caller.NOBODY).start(Renewals.FOLDER, "").status())
          .isEqualTo(Renewal.State.WAITING);
      assertThat(service.renewals(Caller.NOBODY).approve(1, Note.NONE).status())
          .isEqualTo(Renewal.State.PUBLISHED);
    }
  }

  @Test
  void itsWaitingReviewTakesAVerdict() {
    try (Reasoner reasoner = folder.open()) {
      String id = reasoner.decisions().latest(1).get(0).id();
      assertThat(reasoner.reviews().accept(id, Note.NONE).outcome().orElseThrow().retained())
          .isEqualTo(id);
    }
  }

  @Test
  void aPartialProblemIsReviewedEvenUnderTheRulesThatWerePublishedThen() {
    try (Service service = Service.open(path)) {
      assertThat(service.reasoner(Caller.NOBODY).dryRun(gear(2, "")).status())
          .isEqualTo(Status.NEEDS_REVIEW);
      assertThat(service.reasoner(Caller.NOBODY).dryRun(gear("1..9", 8)).status())
          .isEqualTo(Status.NEEDS_REVIEW);
    }
  }

  @Test
  void aPlanThatItHeldAsASetOpensAndIsReviewedUntilItIsMeasuredAgain() throws IOException {
    Folder plans =
        new Folder(path.resolve("plans"))
            .copyOf(Path.of("src/test/resources/released/format-1-plans"));
    Files.move(plans.path().resolve("store.sqlite"), plans.path().resolve("precedent.db"));

    try (Reasoner reasoner = plans.open()) {
      String waiting = reasoner.decisions().latest(1).get(0).id();

      assertThat(reasoner.cases().count()).isEqualTo(60);
      assertThat(reasoner.reviews().accept(waiting, Note.NONE).solution())
          .hasToString("steps=oil; stop; test");
      assertThat(reasoner.dryRun(Map.of("size", 5)))
          .returns(Status.NEEDS_REVIEW, Decision::status)
          .returns(false, Decision::calibrated);
      reasoner.learn();
      assertThat(reasoner.dryRun(Map.of("size", 5)))
          .returns(Status.SOLVED, Decision::status)
          .returns(true, Decision::calibrated);
    }
  }

  @Test
  void learningAgainCalibratesPartialProblems() {
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.dryRun(gear(2, "")).reasons())
          .singleElement()
          .asString()
          .contains("learn measures it with fewer");
      assertThat(reasoner.learn().result()).isEqualTo(LearnReport.Result.LEARNED);
      assertThat(reasoner.dryRun(gear(2, "")).calibrated()).isTrue();
    }
  }

  /** There a rule took a quarter off 400, and then off the 300 that had been accepted. */
  @Test
  void theCasesThatItRetainedLearnHowTheyCameAbout() throws IOException {
    Folder claims =
        new Folder(path.resolve("claims"))
            .copyOf(Path.of("src/test/resources/released/format-1-retained"));
    Files.move(claims.path().resolve("store.sqlite"), claims.path().resolve("precedent.db"));
    assertThat(claims.cases().subList(6, 10))
        .extracting(each -> each.provenance().describe())
        .containsExactly(
            "accepted by reviewer; before the rules, cost=400",
            "accepted by reviewer; before the rules, cost=300",
            "corrected by reviewer; before the rules, cost=360",
            "corrected by reviewer; before the rules, cost=320");
    long revision = claims.use(reasoner -> reasoner.cases().revision());
    try (Reasoner reasoner = claims.open()) {
      BiFunction<Integer, Boolean, Double> cost =
          (amount, member) ->
              reasoner
                  .dryRun(Map.of("amount", amount, "member", member))
                  .solution()
                  .number("cost")
                  .orElseThrow();
      assertThat(List.of(cost.apply(15, true), cost.apply(15, false), cost.apply(85, true)))
          .containsExactly(300.0, 400.0, 240.0);
      assertThat(reasoner.cases().revision()).isEqualTo(revision);
      assertThat(reasoner.decisions().latest(9))
          .hasSize(4)
          .allMatch(each -> reasoner.decisions().replay(each.id()).same());
      assertThat(reasoner.maintenance().undo().cases()).isEqualTo(10);
    }
  }
}
