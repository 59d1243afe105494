package dev.precedent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Decision;
import dev.precedent.model.GroupScore;
import dev.precedent.model.Json;
import dev.precedent.model.Precedent;
import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final String GROUPED =
      Folder.PUMPS
          + """
          retrieval:
            groups:
              size: {attributes: [flow, head, duty], weight: 3, aggregate: minimum}
              wet: {attributes: [fluid]}
          """;
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 200, "head", 50, "fluid", "oil", "wear", "low");

  @TempDir Path path;

  @Test
  void groupsGivePartialSimilaritiesAndAPerspectiveChoosesAmongThem() {
    try (Reasoner reasoner = Folder.pumps(path).with("domain.yaml", GROUPED).open()) {
      Precedent best = reasoner.retrieve(PROBLEM).get(0);
      assertThat(best.groups().get("size"))
          .isEqualTo(new GroupScore(0.8, 3, List.of("duty", "flow", "head")));
      assertThat(best.similarity()).isEqualTo(0.68); // (3 * 0.8 + 0 + 1) / 5
      assertThat(ids(reasoner, Search.DEFAULT.from("wet"))).containsExactly("c", "a", "b");
      assertThat(reasoner.dryRun(Map.of("flow", 1)).coverage()).isEqualTo(0.3);
      Decision decision = reasoner.solve(PROBLEM);
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
    }
  }

  @Test
  void aQueryCanFilterReweighAndSetALeastSimilarity() {
    try (Reasoner reasoner = Folder.pumps(path).open()) {
      assertThat(ids(reasoner, Search.DEFAULT.where("power > 35 and seal = single").top(1)))
          .containsExactly("a");
      assertThat(ids(reasoner, Search.DEFAULT.where("wear >= medium"))).containsExactly("c");
      assertThat(ids(reasoner, Search.DEFAULT.where("hot == false")))
          .as("unknown meets no condition")
          .isEmpty();
      assertThat(ids(reasoner, Search.DEFAULT.atLeast(0.7))).containsExactly("a");
      assertThat(ids(reasoner, Search.DEFAULT.weighing(Map.of("FLUID", 20.0)))).startsWith("c");
      assertThat(ids(reasoner, Search.DEFAULT)).containsExactly("a", "b", "c");
      assertThat(ids(reasoner, Search.DEFAULT.diverse(0.7).top(2))).containsExactly("a", "c");
    }
  }

  @Test
  void compareShowsWhatEachAttributeCostsACase() {
    JsonNode compared =
        Output.of("compare", Folder.pumps(path).path(), "b", "flow=200", "fluid=water", "--json")
            .json();
    assertThat(compared.get("similarity").asDouble()).isCloseTo(2.2 / 3, within(1e-9));
    assertThat(compared.at("/costs/flow").asDouble()).isCloseTo(0.8 / 3, within(1e-9));
    assertThat(compared.get("rank").asInt()).isEqualTo(2);
    assertThat(Output.of("compare", path, "b", "flow=200", "fluid=water").out())
        .contains("similarity 0.733, and rank 2", "0.267");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "--where # flwo > 1 # Did you mean \"flow\"?",
            "--where # fluid = oyl # Did you mean \"oil\"?",
            "--where # flow + 1 # does not give a boolean",
        "--weight # flow=-1 # must be from 0", "--weight # szie=1 # Did you mean \"size\"?",
            "--weight # size=0 # nothing to compare",
        "--perspective # wte # Did you mean \"wet\"?", "--min-similarity # 2 # from 0 to 1",
            "--diversity # NaN # from 0 to 1"
      })
  void aBadOptionIsRefused(String option, String value, String message) {
    Output output =
        Output.of(
            "retrieve",
            Folder.pumps(path).with("domain.yaml", GROUPED).path(),
            "flow=1",
            option,
            value);
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains(message);
  }

  @Test
  void aBatchIsAnsweredInOrderAsByTheScan() {
    Path queries =
        Folder.pumps(path)
            .file(
                "q.csv",
                IntStream.range(0, 300).mapToObj(i -> i + "\n").collect(joining("", "flow\n", "")));
    Output output = Output.of("retrieve", path, "--queries", queries, "--json");
    assertThat(output)
        .isEqualTo(Output.of("retrieve", path, "--queries", queries, "--json", "--scan"));
    assertThat(
            output
                .out()
                .lines()
                .map(
                    line ->
                        Json.read(line, JsonNode.class)
                            .at("/precedents/0/attributes/flow/query")
                            .asInt()))
        .isEqualTo(IntStream.range(0, 300).boxed().toList());
  }

  @Test
  void readersDuringWritesSeeWholeSnapshots() {
    Folder folder = new Folder(path).with("domain.yaml", Folder.PUMPS);
    try (Reasoner reasoner = folder.open()) {
      Background<Integer> writing =
          Background.start(
              () -> {
                for (int round = 1; round <= 30; round++) {
                  String rows =
                      IntStream.range(0, 100)
                          .mapToObj(i -> "c" + i + "," + i + ",single,ROUND\n")
                          .collect(joining())
                          .replace("ROUND", Integer.toString(round));
                  reasoner
                      .cases()
                      .importFile(
                          folder.file("f.csv", "id,flow,seal,power\n" + rows),
                          ImportOptions.DEFAULT.updating());
                }
                return 30;
              });
      for (double round = 0; round < 30; ) {
        List<Precedent> seen = reasoner.retrieve(Map.of("flow", 50), 200);
        if (!seen.isEmpty()) {
          assertThat(seen)
              .hasSize(100)
              .extracting(Precedent::solution)
              .containsOnly(seen.get(0).solution());
          assertThat(seen.get(0).solution().number("power").orElseThrow())
              .isGreaterThanOrEqualTo(round);
          round = seen.get(0).solution().number("power").orElseThrow();
        }
      }
      assertThat(writing.get()).isEqualTo(30);
    }
  }

  private static List<String> ids(Reasoner reasoner, Search search) {
    return reasoner.retriever(search).retrieve(PROBLEM).stream().map(Precedent::id).toList();
  }
}
