package dev.precedent.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Reasoner;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Status;
import dev.precedent.store.Store;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Plant;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitorTest {
  @TempDir Path path;
  private final Plant plant = new Plant();

  private Folder quiet(String settings) {
    return Plant.learned(
        path,
        settings + "\nrules: {off: [Review while an alarm holds, Retain every confirmed outcome]}");
  }

  @Test
  void aDomainWithoutDecisionsHasNoFigures() {
    JsonNode report = Output.of("monitor", Folder.pumps(path).path(), "--json").json();
    assertThat(report.get("outcomes").asInt()).isZero();
    assertThat(report.get("accuracy").isNull()).isTrue();
    assertThat(report.get("alarms")).isEmpty();
  }

  @Test
  void figuresComeByPeriodByGroupByClassAndByRuleInTodaysNames() {
    try (Reasoner reasoner =
        quiet("")
            .rule(
                "Heavy fails",
                "transform",
                "Problem( load > 9 ) $s : Solution()",
                "$s.setState( \"failed\" );")
            .open()) {
      List<Decision> made =
          new ArrayList<>(plant.run(reasoner.on(LocalDate.of(2027, 1, 31)), 60, Plant::truth));
      made.addAll(
          plant.run(
              reasoner.on(LocalDate.of(2027, 2, 1)),
              60,
              each -> each.get("site").equals("south") ? Plant.inverted(each) : Plant.truth(each)));
      reasoner.vocabulary().renameValues("site", List.of("south"), "coast");

      MonitorReport report = reasoner.monitor(MonitorOptions.parse("", "", "Month", "SITE"));

      long wrong =
          made.stream()
              .map(each -> reasoner.decisions().get(each.id()))
              .filter(each -> each.outcome().orElseThrow().corrects())
              .count();
      assertThat(report.figures().accuracy()).isCloseTo(1 - wrong / 120.0, within(0.02));
      assertThat(report.figures().promised()).isGreaterThan(0.95);
      assertThat(report.periods())
          .extracting(LiveFigures::label, LiveFigures::outcomes)
          .containsExactly(tuple("2027-01", 60L), tuple("2027-02", 60L));
      assertThat(report.periods().get(0).accuracy())
          .isGreaterThan(report.periods().get(1).accuracy() + 0.3);
      assertThat(report.groups())
          .filteredOn(each -> each.accuracy() < 0.7)
          .extracting(LiveFigures::label)
          .containsExactly("coast");
      assertThat(report.figures().classes())
          .extracting(LiveFigures.Misses::name, LiveFigures.Misses::takenFor)
          .containsExactlyInAnyOrder(tuple("ok", "failed"), tuple("failed", "ok"));
      assertThat(report.figures().rules())
          .filteredOn(each -> each.rule().equals("Heavy fails"))
          .singleElement()
          .matches(each -> each.overridden() > 0 && each.overridden() < each.outcomes());
      assertThat(reasoner.monitor(MonitorOptions.parse("2027-02-01", "", "", "speed")).groups())
          .hasSize(4);
      assertThatThrownBy(() -> reasoner.monitor(MonitorOptions.parse("", "", "", "sight")))
          .hasMessageContaining("site");
    }
  }

  @Test
  void reviewedAnswersDoNotOutweighTheOthersForHavingMoreOutcomes() {
    try (Reasoner reasoner =
        quiet("")
            .rule("Heavy", "revise", "Problem( load > 8 )", "insert( new Review( \"Heavy\" ) );")
            .open()) {
      AtomicInteger turn = new AtomicInteger();
      List<Decision> made =
          plant.run(
              reasoner,
              200,
              each ->
                  (double) each.get("load") > 8
                      ? Plant.inverted(each)
                      : turn.incrementAndGet() % 8 == 0 ? Plant.truth(each) : null);

      LiveFigures all = reasoner.monitor(MonitorOptions.ALL).figures();

      double heavy =
          made.stream().filter(each -> each.problem().number("load").orElseThrow() > 8).count()
              / 200.0;
      assertThat(all.observedAccuracy()).isLessThan(0.45);
      assertThat(all.accuracy()).isCloseTo(1 - heavy, within(0.05));
      assertThat(all.reviewLoad()).isCloseTo(heavy, within(0.05));
      assertThat(all.secondsToVerdict()).isNotNull();
    }
  }

  @Test
  void spotChecksTellTheTruthWhereOnlyMistakesAreReported() {
    try (Reasoner reasoner = quiet("monitor: {spotCheck: 0.4}").open()) {
      int drawn = 0;
      for (int i = 0; i < 200; i++) {
        Map<String, Object> problem = plant.next();
        Decision made = reasoner.solve(problem);
        drawn += made.process().supervised().spotCheck() ? 1 : 0;
        if (made.status() == Status.NEEDS_REVIEW || i % 10 == 0) {
          reasoner.confirm(
              made.id(),
              Map.of("state", i % 10 == 0 ? Plant.inverted(problem) : Plant.truth(problem)));
        }
      }
      assertThat(drawn).isBetween(45, 115);
      LiveFigures all = reasoner.monitor(MonitorOptions.ALL).figures();
      assertThat(all.accuracy()).isGreaterThan(all.observedAccuracy());
      assertThat(reasoner.dryRun(plant.next()).process().supervised().spotCheck()).isFalse();
    }
  }

  @Test
  void problemsAloneShowShiftedValuesAndMissingFindings() {
    try (Reasoner reasoner = quiet("").open()) {
      plant.run(reasoner, 80, each -> null);
      assertThat(reasoner.monitor(MonitorOptions.ALL).shifts()).isEmpty();
      for (int i = 0; i < 160; i++) {
        reasoner.solve(Map.of("speed", 8 + i / 100.0, "site", "north"));
      }

      MonitorReport report = reasoner.monitor(MonitorOptions.ALL);

      assertThat(report.shifts())
          .extracting(Shift::attribute, Shift::kind)
          .containsExactlyInAnyOrder(
              tuple("speed", "values"), tuple("load", "missing"), tuple("site", "values"));
      assertThat(report.notes().toString())
          .contains("No answer that skipped review has an outcome");
    }
  }

  @Test
  void aConfirmedNumberOverridesARuleOnlyBeyondItsTolerance() {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS.replace("unit: kW", "tolerance: 5"))
            .rule("Fixed", "transform", "$s : Solution()", "$s.setPower( 50.0 );");
    try (Reasoner reasoner = folder.open()) {
      List.of(52, 47, 70)
          .forEach(
              power ->
                  reasoner.confirm(
                      reasoner.solve(Map.of("flow", 100 + power, "head", 50)).id(),
                      Map.of("power", power)));
      assertThat(reasoner.monitor(MonitorOptions.ALL).figures().rules())
          .contains(new LiveFigures.Overrides("Fixed", 3, 3, 1));
    }
  }

  @Test
  void aSampleKeepsTheCountsExactAndASmallPeriodWhole() {
    Folder folder = quiet("");
    MonitorReport whole =
        folder.use(
            reasoner -> {
              plant.run(
                  reasoner.on(LocalDate.of(2027, 1, 1)),
                  240,
                  each ->
                      each.get("site").equals("south")
                          ? null
                          : (double) each.get("load") > 5
                              ? Plant.inverted(each)
                              : Plant.truth(each));
              plant.run(reasoner.on(LocalDate.of(2027, 1, 2)), 10, Plant::inverted);
              return reasoner.monitor(MonitorOptions.ALL);
            });
    try (Store store = Store.at(path.resolve(Store.FILE))) {
      MonitorReport sampled =
          store.scan(
              tables ->
                  new Monitor(tables, Knowledge.read(path), List.of(), 70)
                      .report(MonitorOptions.ALL));

      assertThat(sampled.figures())
          .returns(250L, LiveFigures::decisions)
          .returns(whole.figures().outcomes(), LiveFigures::outcomes);
      assertThat(sampled.figures().accuracy())
          .isCloseTo(whole.figures().accuracy(), within(sampled.figures().margin()));
      assertThat(sampled.periods().get(1)).isEqualTo(whole.periods().get(1));
      assertThat(sampled.notes().get(0)).contains("a sample");
    }
  }

  @Test
  void decisionsAreListedAndExportedByDateStatusRuleAndReviewer() {
    Folder folder =
        quiet("purpose: <b>Finds</b> failures")
            .rule("Heavy", "revise", "Problem( load > 8 )", "insert( new Review( \"=Heavy\" ) );");
    String judged =
        folder.use(
            reasoner -> {
              reasoner.on(LocalDate.of(2027, 3, 1)).solve(Map.of("speed", 1, "load", 1));
              reasoner.on(LocalDate.of(2027, 3, 2)).solve(Map.of("speed", 1, "load", 9));
              return reasoner
                  .reviews()
                  .correct(
                      reasoner
                          .on(LocalDate.of(2027, 3, 3))
                          .solve(Map.of("speed", 1, "load", 9.5))
                          .id(),
                      Map.of("state", "failed"),
                      new Note("Zoë", ""))
                  .id();
            });

    assertThat(Output.of("decisions", path, "--rule", "heavy", "--json").json()).hasSize(2);
    assertThat(
            Output.of("decisions", path, "--to", "2027-03-02", "--status", "solved", "--json")
                .json())
        .hasSize(1);
    assertThat(Output.of("decisions", path, "--reviewer", "ZOË", "--format", "csv").out().lines())
        .hasSize(2)
        .last()
        .asString()
        .startsWith(judged + ",2027-03-03,")
        .contains(",correct,Zoë,", ",'=Heavy,")
        .endsWith(",ok,failed");
    assertThat(Output.of("report", path, "--from", "2000-01-01").out())
        .contains("&lt;b&gt;Finds", "Held-out figures", "By site", "Heavy", "Zoë")
        .doesNotContain("<script");
    assertThat(Output.of("decisions", path, "--rule", "Haevy").err())
        .contains("Did you mean \"Heavy\"");
    assertThat(Output.of("monitor", path, "--from", "2027-03-03", "--to", "2027-03-01").err())
        .contains("is after the last");
  }
}
