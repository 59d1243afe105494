package dev.precedent.cycle.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Json;
import dev.precedent.model.Precedent;
import dev.precedent.model.Provenance;
import dev.precedent.model.Status;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompositionTest {
  private static final String YAML =
      """
      format: 1
      problem:
        size: {type: number, range: [0, 10]}
        part: {type: category, values: [], open: true, weight: 0}
      solution:
        steps: {type: %s}
      """;
  private static final Domain LISTS = Domain.parse(YAML.formatted("list, open: true"), "plans");

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "a;b;c / a;c;d / a;b;d ¦ a; b; c; d",
        "a;b;x / a;b;y / a;b;z ¦ a; b",
        "Remove the cover;b / remove cover.;b / Remove the cover;c ¦ Remove the cover; b",
        "Vitamin A / Vitamin / Vitamin ¦ Vitamin",
        "Rh+ / Rh- / Rh- ¦ Rh-",
        "a;test;b;test / a;b;test / a;b;test ¦ a; b; test",
        "a;test;b;test / a;test;b;test / a;b ¦ a; test; b; test",
        "a;p;q;r / a;s;t;u / a;v;w;x ¦ a; p; q; r",
        "a;p;q;z / a;s;t;z ¦ a; p; q; s; t; z",
        "a [minutes=10, by=Al] / a [minutes=20, by=Bo] / a [by=Bo] ¦ a [minutes=20, by=Bo]",
        "a [drug=x, mg=5] / a [drug=x, mg=6] / a [drug=y, mg=900] ¦ a [drug=x, mg=5]",
        "5' hose / 5\" hose / 5\" hose ¦ 5\" hose",
        "Turn ← / Turn ↑ / Turn ↑ ¦ Turn ↑",
        "Set 5 mW / Set 5 MW / Set 5 MW ¦ Set 5 MW",
        "[] / [] / a ¦ []"
      })
  void aPlanIsComposedItemByItem(String plans, String composed) {
    Type type = LISTS.vocabulary().require("steps").type();

    assertThat(
            vote(
                Stream.of(plans.split(" / ", -1))
                    .map(plan -> type.point(new Value.Symbol(plan)))
                    .toList(),
                any -> 1))
        .hasToString(composed);
  }

  @RepeatedTest(200)
  void aPlanHasOnlyThePrecedentsItemsInTheOrderThatTheyAgreeOn(RepetitionInfo seed) {
    Random random = new Random(seed.getCurrentRepetition());
    List<List<String>> plans = new ArrayList<>();
    boolean shuffled = random.nextBoolean();
    for (int i = random.nextInt(6); i >= 0; i--) {
      List<String> plan =
          new ArrayList<>(
              IntStream.range(0, 12)
                  .filter(any -> random.nextInt(4) > 0)
                  .mapToObj(step -> "step " + step)
                  .toList());
      Collections.shuffle(shuffled ? plan.subList(0, plan.size() / 2) : new ArrayList<>(), random);
      plans.add(plan);
    }
    List<String> answer =
        vote(plans.stream().<Value>map(Value.Items::new).toList(), any -> 0.1 + random.nextDouble())
            .items();

    assertThat(answer)
        .doesNotHaveDuplicates()
        .allMatch(step -> plans.stream().anyMatch(plan -> plan.contains(step)));
    assertThat(answer)
        .containsAll(
            plans.get(0).stream()
                .filter(step -> plans.stream().allMatch(plan -> plan.contains(step)))
                .toList());
    for (int later = 1; later < answer.size(); later++) {
      for (String earlier : answer.subList(0, later)) {
        String step = answer.get(later);
        List<List<String>> both =
            plans.stream().filter(plan -> plan.contains(step) && plan.contains(earlier)).toList();
        boolean binding = shuffled ? both.size() == plans.size() : !both.isEmpty();
        assertThat(
                binding
                    && both.stream().allMatch(plan -> plan.indexOf(step) < plan.indexOf(earlier)))
            .as(plans + " gave " + answer)
            .isFalse();
      }
    }
  }

  @Test
  void eachItemShowsItsSupportAndACloseCallIsReviewed() {
    Decision decision =
        folder(
                "set, open: true",
                "a,1,,V72.5; 486",
                "b,1,,486; 753.0",
                "c,1,,V72.5; 486",
                "d,1,,486")
            .solve(Map.of("size", 2));

    assertThat(decision.solution()).hasToString("steps=486; V72.5");
    assertThat(Json.write(decision.items()))
        .isEqualTo(
            """
            {"steps":[{"value":"486","support":1.0,"precedents":["a","b","c","d"]},{"value":"V72.5","support":0.5,"precedents":["a","c"],"doubtful":true}]}\
            """);
    assertThat(decision.nearMisses().get("steps"))
        .map(ItemEvidence::value)
        .containsExactly("753.0");
    assertThat(decision.reasons()).containsExactly("One item of the answer is in doubt");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "list, open: true ¦ add acid; add water ¦ add water; add acid",
        "list, open: true ¦ cut [side=left] ¦ cut [side=right]",
        "list, open: true ¦ give [mg=5] ¦ give [mg=500]",
        "text ¦ Removed and replaced the L/H main tire ¦ Removed and replaced the R/H main tire",
        "text ¦ Give the patient 5 mg of it each day ¦ Give the patient 5 g of it each day",
        "text ¦ Switch the load from pump 1 to pump 2 ¦ Switch the load from pump 2 to pump 1"
      })
  void twoPrecedentsThatContradictEachOtherGiveNoSureAnswer(String type, String one, String other) {
    Decision decision = folder(type, "a,1,," + one, "b,1,," + other).solve(Map.of("size", 2));

    assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(decision.items().get("steps")).anyMatch(ItemEvidence::doubtful);
  }

  @Test
  void renamingAnItemReachesAllItsWordings() {
    Folder folder =
        folder("list, open: true", "a,1,,Stop the motor [minutes=5]; a", "b,1,,stop motor; a");
    folder.use(
        reasoner ->
            reasoner.vocabulary().renameValues("steps", List.of("Stop the motor"), "Lock out"));

    assertThat(folder.cases())
        .map(each -> each.solution().get("steps").toString())
        .containsExactly("Lock out [minutes=5]; a", "Lock out; a");
  }

  @Test
  void aCostlyItemIsTakenWithLessSupport() {
    assertThat(
            folder(
                    "set, open: true, costs: {sepsis: 5}",
                    "a,1,,flu; sepsis",
                    "b,1,,flu; cold",
                    "c,1,,flu",
                    "d,1,,flu")
                .solve(Map.of("size", 2))
                .solution())
        .hasToString("steps=flu; sepsis");
  }

  @Test
  void theProblemsValueTakesThePlaceOfAPrecedentsOwnUnlessOthersShowTheStepToBeGeneral() {
    Folder folder =
        folder(
            "list, open: true",
            "a,1,Fan,Remove the fan; Fan is replaced; Check the fanfare",
            "b,1,Belt,Remove the fan; Belt is replaced; Check the fanfare");
    Decision decision = folder.solve(Map.of("size", 2, "part", "oil pump"));

    assertThat(decision.solution())
        .hasToString("steps=Remove the fan; Oil pump is replaced; Check the fanfare");
    assertThat(decision.status()).isEqualTo(Status.SOLVED);
    assertThat(decision.items().get("steps"))
        .map(ItemEvidence::substituted)
        .containsExactly(false, true, false);
    assertThat(decision.rules()).map(Firing::name).containsExactly("Substitute part");
    assertThat((Object) folder.use(reasoner -> reasoner.decisions().get(decision.id())))
        .isEqualTo(decision);
    assertThat(folder.use(reasoner -> reasoner.decisions().replay(decision.id())).differences())
        .isEmpty();
  }

  @Test
  void aSubstituteThatNothingBearsOutIsReviewed() {
    assertThat(
            folder("list, open: true", "a,1,water,Flush with water")
                .solve(Map.of("size", 2, "part", "acid"))
                .status())
        .isEqualTo(Status.NEEDS_REVIEW);
  }

  @Test
  void aTextIsTheMostRepresentativeOneWithTheOthersGroupedByMeaning() {
    Decision decision =
        folder(
                "text",
                "a,1.5,,Tightened the clamp",
                "b,1,,Removed and replaced the gasket",
                "c,1,,REMOVED & REPLACED GASKETS.",
                "d,1,,Removed and replaced leaking gasket",
                "e,1,,Gasket not replaced")
            .solve(Map.of("size", 2.5));

    assertThat(decision.solution()).hasToString("steps=Removed and replaced the gasket");
    assertThat(decision.items().get("steps").get(0).precedents()).containsExactly("b", "c", "d");
    assertThat(decision.candidates())
        .map(each -> each.solution().get("steps").toString())
        .containsExactly(
            "Removed and replaced the gasket", "Tightened the clamp", "Gasket not replaced");
  }

  @Test
  void aCorrectionByItemsAnswersItsProblemFromThenOnAndErasureLeavesNoNameOfIt() {
    Folder folder = folder("list, open: true", "a,1,,open; fix; close", "b,1,,open; fix; close");
    try (Reasoner reasoner = folder.open()) {
      String id = reasoner.solve(Map.of("size", 2)).id();
      reasoner.confirm(
          id, Map.of("steps-", "2", "steps+", List.of(Map.of("step", "test", "minutes", 5))));

      assertThat(reasoner.dryRun(Map.of("size", 2)).solution())
          .hasToString("steps=open; close; test [minutes=5]");
      assertThatThrownBy(() -> reasoner.confirm(id, Map.of("steps-", "clos it")))
          .hasMessageContaining("has no item");
    }
    Decision later = folder.solve(Map.of("size", 1.4));
    try (Service service = Service.open(path)) {
      service.erase("a", "");
    }
    assertThat(Json.write(folder.use(reasoner -> reasoner.decisions().get(later.id()))))
        .doesNotContain("\"a\"");
  }

  private Folder folder(String type, String... cases) {
    return new Folder(path)
        .with("domain.yaml", YAML.formatted(type))
        .with("cases.csv", "id,size,part,steps\n" + String.join("\n", cases) + "\n");
  }

  private static Value.Items vote(List<Value> plans, ToDoubleFunction<Value> weight) {
    List<Precedent> precedents = new ArrayList<>();
    for (Value plan : plans) {
      Values solution = new Values(Map.of("steps", plan));
      precedents.add(
          new Precedent(
              "c" + precedents.size(),
              1,
              1,
              false,
              0.9,
              null,
              null,
              weight.applyAsDouble(plan),
              solution,
              Provenance.NONE,
              solution,
              "",
              null,
              false,
              Map.of(),
              Map.of()));
    }
    return (Value.Items)
        Vote.count(VoteGroups.normalised(precedents), LISTS).solution().get("steps");
  }
}
