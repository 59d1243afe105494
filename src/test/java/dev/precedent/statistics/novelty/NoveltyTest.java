package dev.precedent.statistics.novelty;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.Status;
import dev.precedent.model.WaitingReview;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoveltyTest {
  private static final String DOMAIN =
      """
      format: 1
      name: pumps
      problem:
        flow:  {type: number, range: [0, 100]}
        heat:  {type: number, range: [0, 100]}
        fixed: {type: number, range: [0, 1]}
        noise: {type: category, values: [low, high]}
      solution:
        fault: {type: category, values: [worn, clogged]}
      """;

  @TempDir Path path;
  private final Random random = new Random(9);

  @Test
  void theMessageIsShorterWithAGroupThatLiesApartAndLongerWithOneThatDoesNot() {
    Space line = new Space(List.of(new Space.Scale("x", 0, 1, 0, 1)), List.of());
    BiFunction<Integer, Double, List<Space.Point>> quantiles =
        (count, mean) ->
            IntStream.range(0, count)
                .mapToObj(
                    i ->
                        new Space.Point(
                            new double[] {
                              mean
                                  + new NormalDistribution()
                                      .inverseCumulativeProbability((i + 0.5) / count)
                            },
                            new int[0]))
                .toList();
    Function<Double, double[]> lengths =
        mean -> {
          List<List<Space.Point>> parts =
              List.of(quantiles.apply(100, 0.0), quantiles.apply(20, mean));
          return new double[] {
            MessageLength.of(line, List.of(parts.stream().flatMap(List::stream).toList())),
            MessageLength.of(line, parts)
          };
        };
    assertThat(lengths.apply(8.0)).containsExactly(new double[] {312.58, 231.00}, within(0.01));
    assertThat(lengths.apply(0.0)).containsExactly(new double[] {173.96, 176.95}, within(0.01));
  }

  @Test
  void familiarProblemsRaiseTheStatedShareOfAlarmsAndANovelOneNamesItsAttribute() {
    try (Reasoner reasoner = learned("novelty: {falseAlarms: 0.1}\n")) {
      assertThat(
              Stream.generate(() -> reasoner.dryRun(problem(20, 30)))
                  .limit(500)
                  .filter(each -> !each.unusual().isEmpty())
                  .count())
          .isBetween(15L, 80L);
      Decision novel = reasoner.dryRun(problem(20, 75));
      assertThat(novel)
          .returns(Status.NEEDS_REVIEW, Decision::status)
          .returns(List.of("heat"), Decision::unusual);
      assertThat(novel.reasons())
          .contains("The problem is unlike the known cases, most of all in heat");
      assertThat(reasoner.dryRun(Map.of("flow", 1e300, "heat", 30, "fixed", 0)).novelty())
          .isBetween(novel.novelty(), 1.0);
    }
  }

  @Test
  void aGroupIsProposedAndOnceNamedItsCasesAndItsModelJoinTheDomain() {
    try (Reasoner reasoner = learned("")) {
      Supplier<List<Proposal>> proposed =
          () ->
              reasoner.maintenance().maintain(Maintenance.Mode.PREVIEW).proposals().stream()
                  .filter(each -> each.operation().equals("newclass"))
                  .toList();
      Stream.generate(() -> reasoner.solve(problem(20, 30)))
          .limit(60)
          .forEach(each -> assertThat(each.novelty()).isBetween(0.0, 1.0));
      List<String> ids =
          new ArrayList<>(
              Stream.generate(() -> reasoner.solve(problem(20, 75)).id()).limit(9).toList());
      assertThat(proposed.get()).isEmpty();
      ids.add(reasoner.solve(problem(20, 75)).id());
      assertThat(proposed.get())
          .singleElement()
          .extracting(Proposal::reason)
          .asString()
          .startsWith("10 novel problems are alike, as in heat=");

      assertThat(reasoner.novelties().name(ids.get(3), "Cracked: casing").cases())
          .containsExactlyInAnyOrderElementsOf(ids);
      Decision next = reasoner.dryRun(Map.of("flow", 20, "heat", 75, "fixed", 1, "noise", "low"));
      assertThat(next.solution()).hasToString("fault=Cracked: casing");
      assertThat(next.unusual()).isEmpty();
      assertThat(reasoner.warnings()).isEmpty();
      assertThat(reasoner.reviews().list()).map(WaitingReview::id).doesNotContainAnyElementsOf(ids);
      assertThat(
              Internals.knowledge(reasoner)
                  .policy()
                  .novelty()
                  .orElseThrow()
                  .at(
                      CaseBase.empty(
                          reasoner.domain().vocabulary(), Internals.domain(reasoner).similarity()))
                  .tallies)
          .hasSize(2);
      assertThat(reasoner.decisions().replay(ids.get(0)).decision().novelty())
          .isEqualTo(reasoner.decisions().get(ids.get(0)).novelty());
    }
  }

  @Test
  void aServerPublishesTheClassThatIsNamed() {
    learned("").close();
    try (Service service = Service.open(path);
        Server server =
            new Server(
                List.of(service),
                ServerOptions.DEFAULT.onPort(0),
                new PrintWriter(new StringWriter()))) {
      Api api =
          new Api(
              server.address(), "pumps", service.tokens().create("admin", Role.ADMIN, "").token());
      Stream.generate(() -> Json.write(Map.of("problem", problem(20, 75))))
          .limit(4)
          .forEach(body -> api.call("POST decisions", body).json());
      String group = api.call("GET novel-groups").json().at("/items/0/id").asText();

      assertThat(
              api.call("POST novel-groups/" + group + "/class", "{'name': 'cracked'}")
                  .json()
                  .get("cases"))
          .hasSize(4);
      assertThat(api.call("GET cases/" + group).json().at("/solution/fault").asText())
          .isEqualTo("cracked");
      assertThat(api.call("GET knowledge").json().get("warnings")).isEmpty();
      service.publisher().pull("");
      assertThat(service.publisher().differences()).isEmpty();
    }
  }

  private Reasoner learned(String settings) {
    Reasoner reasoner =
        new Folder(path)
            .with("domain.yaml", DOMAIN + settings)
            .with(
                "cases.jsonl",
                IntStream.range(0, 160)
                    .mapToObj(
                        i ->
                            Json.write(
                                Map.of(
                                    "problem",
                                    problem(i % 2 == 0 ? 20 : 70, 30),
                                    "solution",
                                    Map.of("fault", i % 2 == 0 ? "worn" : "clogged"))))
                    .collect(joining("\n")))
            .open();
    reasoner.learn();
    return reasoner;
  }

  private Map<String, Object> problem(double flow, double heat) {
    return Map.of(
        "flow",
        flow + 3 * random.nextGaussian(),
        "heat",
        heat + 3 * random.nextGaussian(),
        "fixed",
        1,
        "noise",
        "low");
  }
}
