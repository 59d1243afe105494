package dev.precedent.renewal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precedent.BlindComparisons;
import dev.precedent.Caller;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.Renewals;
import dev.precedent.Service;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.Role;
import dev.precedent.model.Values;
import dev.precedent.model.access.RoleException;
import dev.precedent.monitoring.MonitorOptions;
import dev.precedent.statistics.SignTest;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import dev.precedent.testing.Plant;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenewalTest {
  private static final Map<String, Object> FAST = Map.of("speed", 8.005, "load", 5.005);
  private static final Note FIRST = new Note("first approver", "Looks right");

  @TempDir Path path;
  private final Plant plant = new Plant();

  private static String version(Reasoner reasoner) {
    return Internals.knowledge(reasoner).version();
  }

  @Test
  void aCandidateFavoursRecentCasesWaitsForItsApprovalAndCanBeTakenBack() {
    Folder folder = Plant.learned(path, "");
    String first = Knowledge.read(path).version();
    try (Reasoner reasoner = folder.open()) {
      plant.run(reasoner, 160, Plant::inverted);
      JsonNode preview = Output.of("learn", path, "--dry-run", "--json").json();
      assertThat(preview.at("/comparison/conclusion").asText()).isEqualTo("better");
      assertThat(reasoner.renewals().runs()).isEmpty();

      Renewal renewal = reasoner.renewals().start(LearnOptions.DEFAULT, "The outcomes have turned");

      assertThat(renewal.status()).isEqualTo(Renewal.State.WAITING);
      assertThat(renewal.learning().method().recent()).isNotNull();
      assertThat(renewal.learning().cases()).isEqualTo(460 - renewal.comparison().outcomes());
      assertThat(renewal.comparison().candidate().accuracy())
          .isGreaterThan(0.85)
          .isGreaterThan(renewal.comparison().serving().accuracy() + 0.2);
      assertThat(Knowledge.read(path).version()).isEqualTo(first);

      plant.run(reasoner, 30, Plant::inverted);
      plant.run(reasoner, 5, each -> null);
      assertThat(reasoner.renewals().shadow(1))
          .returns(35, HeadToHead::problems)
          .returns(30, HeadToHead::outcomes)
          .returns(HeadToHead.Conclusion.BETTER, HeadToHead::conclusion);
    }
    try (Reasoner reasoner = folder.open()) {
      Renewal published = reasoner.renewals().approve(1, FIRST);
      assertThat(published.history())
          .extracting(Renewal.Act::action)
          .containsExactly("proposed", "approved", "published");
      assertThat(List.of(version(reasoner), Knowledge.read(path).version()))
          .containsOnly(published.candidate());
      assertThat(reasoner.alarms()).isEmpty();
      Decision renewed = reasoner.solve(FAST);
      assertThat(renewed.solution()).hasToString("state=ok");
      assertThatThrownBy(() -> reasoner.renewals().approve(1, FIRST))
          .hasMessageContaining("is published");

      assertThat(reasoner.renewals().undo(1, Note.NONE).status()).isEqualTo(Renewal.State.UNDONE);
      assertThat(List.of(version(reasoner), Knowledge.read(path).version())).containsOnly(first);
      assertThat(reasoner.alarms()).isNotEmpty();
      assertThat(reasoner.decisions().replay(renewed.id()).same()).isTrue();
      assertThat(reasoner.report(published.candidate(), MonitorOptions.ALL))
          .matches(
              report -> report.live().figures().decisions() == 1 && report.renewals().size() == 1);
    }
  }

  @Test
  void aRenameMakesNoOldCaseRecent() {
    try (Reasoner reasoner = Plant.learned(path, "").open()) {
      plant.run(reasoner, 120, Plant::inverted);
      LearnReport.Recency recent = reasoner.learn().method().recent();
      Decision before = reasoner.dryRun(FAST);

      reasoner.vocabulary().renameValues("state", List.of("failed"), "broken");

      assertThat(reasoner.dryRun(FAST))
          .returns(before.confidence(), Decision::confidence)
          .extracting(Decision::solution)
          .hasToString("state=ok");
      assertThat(reasoner.renewals().preview(LearnOptions.DEFAULT).learning().method().recent())
          .isNotNull()
          .isEqualTo(recent);
    }
  }

  @Test
  void withRenewalOnTheDomainComesBackToItsPromiseByItself() {
    try (Reasoner reasoner = Plant.learned(path, "monitor: {renew: publish}").open()) {
      plant.run(reasoner, 240, Plant::inverted);

      assertThat(reasoner.renewals().list())
          .anyMatch(each -> each.status() == Renewal.State.PUBLISHED)
          .noneMatch(each -> each.status() == Renewal.State.WAITING);
      List<Decision> later =
          plant.run(reasoner, 60, Plant::inverted).stream()
              .map(each -> reasoner.decisions().get(each.id()))
              .toList();
      assertThat(later)
          .filteredOn(each -> each.outcome().orElseThrow().corrects())
          .hasSizeLessThan(7);
    }
  }

  @Test
  void stableOutcomesGiveRecentCasesNoMoreWeightAndAnEditOrAnErasureStopsTheApproval() {
    Folder folder = Plant.learned(path, "monitor: {renew: propose}");
    List<Decision> made = folder.use(reasoner -> plant.run(reasoner, 160, Plant::truth));
    Renewal waiting = folder.use(reasoner -> reasoner.renewals().list()).get(0);
    assertThat(waiting)
        .returns(1L, Renewal::number)
        .returns(Renewal.State.WAITING, Renewal::status);
    assertThat(waiting.learning().method().recent()).isNull();

    folder.with("domain.yaml", folder.text("domain.yaml") + "\npurpose: Other");
    assertThat(Output.of("renew", "approve", path, 1).err()).contains("has changed since");
    Plant.learned(path, "monitor: {renew: propose}");
    assertThat(Output.of("erase", path, "--case", made.get(0).id()).status()).isZero();
    assertThat(Output.of("renew", "approve", path, 1).err()).contains("erased");
    assertThat(Output.of("renew", "reject", path, 1, "--json").json().get("status").asText())
        .isEqualTo("rejected");
  }

  @Test
  void anEditedFolderIsTriedAgainstThePublishedVersionUnderAProcessWithTwoApprovers() {
    Folder folder =
        Plant.learned(path, "")
            .with(
                Knowledge.RENEWAL,
                KnowledgeFiles.builtIn(Knowledge.RENEWAL)
                    .replace(
                        "</userTask>",
                        "<multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics></userTask>"));
    try (Service service = Service.open(path)) {
      String first = service.publisher().publish("").version();
      plant.run(service.reasoner(Caller.NOBODY), 40, Plant::truth);
      folder.rule("Wrong", "transform", "$s : Solution()", "$s.setState( \"ok\" );");
      Renewals renewals = service.renewals(Caller.NOBODY);

      Renewal renewal = renewals.start(Renewals.FOLDER, "");

      assertThat(renewal.comparison())
          .returns(HeadToHead.Conclusion.WORSE, HeadToHead::conclusion)
          .returns(false, HeadToHead::isSound);
      assertThat(renewal.comparison().changes().get(0).kind()).isEqualTo("broken");
      assertThat(renewals.approve(1, FIRST).status()).isEqualTo(Renewal.State.WAITING);
      assertThatThrownBy(() -> renewals.approve(1, FIRST)).hasMessageContaining("another person");
      assertThat(service.publisher().published().orElseThrow().version()).isEqualTo(first);
      assertThat(renewals.approve(1, new Note("second approver", "")).status())
          .isEqualTo(Renewal.State.PUBLISHED);
      assertThat(service.reasoner(Caller.NOBODY).dryRun(FAST).solution()).hasToString("state=ok");
    }
  }

  @Test
  void aProcessThatWouldPublishWithoutComparingIsRefused() {
    Folder.pumps(path)
        .with(
            Knowledge.RENEWAL,
            KnowledgeFiles.builtIn(Knowledge.RENEWAL)
                .replace("operationRef=\"compare-operation\"", "operationRef=\"learn-operation\""));
    assertThat(Output.of("check", path).out()).contains("renew.bpmn", "nobody has compared");
  }

  @Test
  void aBlindedComparisonHidesTheSidesAndCountsEachProblemOnce() {
    try (Reasoner reasoner = Plant.learned(path, "").open()) {
      assertThatThrownBy(() -> reasoner.comparisons().start("current", "current", 5))
          .hasMessageContaining("nothing to compare");
      assertThat(reasoner.comparisons().start("authored", "bayes", 30).problems()).isEqualTo(30);
      Set<BlindPair.Choice> sides = new HashSet<>();
      Map<Values, Integer> places = new HashMap<>();
      for (String name : List.of("one", "two")) {
        BlindComparisons own = reasoner.as(new Caller(name, "", Role.REVIEWER)).comparisons();
        assertThatThrownBy(own::list).isInstanceOf(RoleException.class);
        for (Optional<BlindPair> next = own.next(); next.isPresent(); next = own.next()) {
          BlindPair pair = next.get();
          places.put(pair.problem(), pair.place());
          ToDoubleFunction<List<Case>> distance =
              cases ->
                  cases.stream()
                      .mapToDouble(
                          each ->
                              Stream.of("speed", "load")
                                  .mapToDouble(
                                      key ->
                                          Math.abs(
                                              each.problem().number(key).orElseThrow()
                                                  - pair.problem().number(key).orElseThrow()))
                                  .sum())
                      .sum();
          BlindPair.Choice nearer =
              distance.applyAsDouble(pair.left()) < distance.applyAsDouble(pair.right())
                  ? BlindPair.Choice.LEFT
                  : BlindPair.Choice.RIGHT;
          assertThat(pair.left())
              .hasSameSizeAs(pair.right())
              .noneMatch(each -> each.problem().equals(pair.problem()));
          sides.add(nearer);
          own.choose(pair.comparison(), pair.place(), nearer);
        }
      }
      assertThat(sides).hasSize(2);
      BlindComparison result = reasoner.comparisons().close(1);
      assertThat(result)
          .returns(places.size(), BlindComparison::judged)
          .returns(2, BlindComparison::reviewers)
          .returns(30, BlindComparison::forFirst)
          .returns(Math.pow(2, -29), each -> (double) (float) each.pValue());
      assertThatThrownBy(
              () ->
                  reasoner
                      .as(Caller.named("one"))
                      .comparisons()
                      .choose(1, 1, BlindPair.Choice.LEFT))
          .hasMessageContaining("closed");
    }
    assertThat(SignTest.twoSided(2, 8)).isCloseTo(112 / 1024.0, within(1e-12));
  }

  @Test
  void learningFollowsTheRunsOfOtherDomainsAndSaysSo() {
    Folder source = Plant.learned(path.resolve("source"), "");
    source.use(Reasoner::learn);
    ObjectNode run = (ObjectNode) Output.of("runs", source.path(), "--json").json().get(0);
    assertThat(run.toString()).doesNotContain("north", "failed");
    Path shared =
        source.file(
            "runs.json",
            IntStream.range(0, 3)
                .mapToObj(i -> run.put("domain", "mill" + i).toString())
                .collect(joining(",", "[", "]")));
    Folder folder =
        Machines.failing(path.resolve("machines"), 150)
            .with("domain.yaml", Machines.YAML + "followRuns: true");

    assertThat(Output.of("runs", folder.path(), "--add", shared).out()).contains("Added 3 runs");
    assertThat(Output.of("runs", folder.path(), "--add", shared).out()).contains("Added 0 runs");
    assertThat(Output.of("runs", folder.path(), "--add", source.file("bad.json", "[{}]")).status())
        .isEqualTo(2);
    LearnReport report = folder.use(Reasoner::learn);

    assertThat(report.designs()).isLessThanOrEqualTo(4);
    assertThat(report.followed()).hasSize(3).allMatch(label -> label.startsWith("mill"));
  }

  @Test
  void aHeavyAttributeSeedsAnEdgeThatFewCasesWouldNotShow() {
    String yaml =
        "format: 1\n"
            + "problem:\n"
            + "  sign: {type: boolean, weight: 3}\n"
            + "  other: {type: boolean}\n"
            + "solution:\n"
            + "  ill: {type: boolean}\n";
    String cases =
        IntStream.range(0, 24)
            .mapToObj(i -> (i % 2 == 0 ^ i % 12 < 4) + "," + (i / 2 % 2 == 0) + "," + (i % 2 == 0))
            .collect(joining("\n", "sign,other,ill\n", ""));
    ToIntFunction<String> edges =
        settings ->
            new Folder(path.resolve("" + settings.length()))
                .with("domain.yaml", yaml + settings)
                .with("cases.csv", cases)
                .use(
                    reasoner ->
                        reasoner.bayes().network().variables().stream()
                            .filter(each -> each.name().equals("sign"))
                            .findAny()
                            .orElseThrow()
                            .parents()
                            .length);
    assertThat(edges.applyAsInt("bayes: {seeded: true}")).isGreaterThan(edges.applyAsInt(""));
  }
}
