package dev.precedent.statistics.concepts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Concept;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConceptsTest {
  @TempDir Path path;

  @Property(seed = "9", tries = 60)
  void everyConceptSumsItsChildrenThroughAnyAddsAndDeletes(@ForAll long seed) {
    Random random = new Random(seed);
    Cluster root = new Cluster(3);
    List<Cluster> leaves = new ArrayList<>();
    int spread = 1 + random.nextInt(5);
    for (int step = 0; step < 300; step++) {
      if (leaves.isEmpty() || random.nextInt(3) > 0) {
        leaves.add(
            new Cluster(
                new Case("c" + step, Values.NONE, Values.NONE),
                new float[] {random.nextInt(spread), random.nextInt(spread), 1}));
        HierarchyUpdater.add(root, leaves.get(leaves.size() - 1));
      } else {
        HierarchyUpdater.delete(leaves.remove(random.nextInt(leaves.size())));
      }
    }
    assertThat(root.leaves()).containsExactlyInAnyOrderElementsOf(leaves);
    assertThat(depth(root)).isLessThan(30);
  }

  @ParameterizedTest
  @CsvSource({"soybean, class, 57", "dermatology, diagnosis, 18"})
  void aCutAtThreeTimesTheClassesIsPureInAnyOrder(String set, String solution, int parts) {
    Reasoner.init(path, InitOptions.of(Needs.data(set + "/" + set + ".csv"), solution));
    Domain domain = new Folder(path).use(Internals::domain);
    List<Case> cases = new ArrayList<>(new Folder(path).cases());
    for (int order = 0; order < 5; order++) {
      Collections.shuffle(cases, new Random(order));
      CaseBase base =
          CaseBase.of(
              domain.vocabulary(),
              domain.similarity(),
              IntStream.range(0, cases.size()).mapToObj(i -> cases.get(i).at(i)).toList());
      List<Concept> cut = new Hierarchy(domain.vocabulary(), domain.similarity()).cut(base, parts);
      assertThat(cut).hasSizeLessThanOrEqualTo(parts);
      assertThat(
              cut.stream().mapToDouble(each -> each.purity() * each.cases()).sum() / cases.size())
          .isGreaterThanOrEqualTo(0.8);
    }
  }

  @Test
  void aDecisionNamesItsConceptWhichFollowsTheCasesAndAnApproximateSearchSaysSo() {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "concepts: true\n")
            .with(
                "cases.csv",
                IntStream.range(0, 24)
                    .mapToObj(
                        i ->
                            "p%d,%d,%s,%s"
                                .formatted(
                                    i,
                                    i < 12 ? 100 + i : 400 + i,
                                    i < 12 ? "oil" : "acid",
                                    i < 12 ? "single" : "double"))
                    .collect(joining("\n", "id,flow,fluid,power,seal\n", ""))
                    .replaceAll(",(single|double)", ",1,$1"));
    try (Reasoner reasoner = folder.open()) {
      Concept concept = reasoner.solve(Map.of("flow", 410, "fluid", "acid")).concept();
      assertThat(concept).returns(12, Concept::cases).returns(1.0, Concept::purity);
      assertThat(concept.telling()).hasToString("fluid=acid, flow=417.5");
      reasoner.cases().retire(concept.medoid());
      assertThat(reasoner.concepts().at("2", 0).concept())
          .returns(11, Concept::cases)
          .extracting(Concept::medoid)
          .isNotEqualTo(concept.medoid());
    }
    JsonNode found = Output.of("retrieve", path, "flow=103", "--approximate", "--json").json();
    assertThat(List.of(found.get("approximate").asText(), found.at("/precedents/0/id").asText()))
        .containsExactly("true", "p3");
    assertThat(Output.of("concepts", path).out()).contains("1  12 cases like p");
  }

  @Test
  void prototypesTakeInWhatTheyAnswerAndARedundantOneIsFound() {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "maintain: {policy: prototypes}\n")
            .with(
                "cases.csv",
                "id,flow,fluid,power,seal\n"
                    + "low,100,oil,10,single\n"
                    + "twin,110,oil,10,single\n"
                    + "high,400,oil,90,double\n");
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.maintenance().maintain(Maintenance.Mode.APPLY).proposals())
          .map(each -> each.operation() + each.cases())
          .containsExactly("absorb[low, twin]");
      BiFunction<Integer, String, String> arrives =
          (flow, seal) ->
              reasoner
                  .confirm(
                      reasoner.solve(Map.of("flow", flow, "fluid", "oil")).id(),
                      Map.of("seal", seal, "power", 40))
                  .id();
      assertThat(reasoner.cases().find(arrives.apply(135, "single"))).isEmpty();
      assertThat(reasoner.cases().get("low"))
          .returns(3, Case::standsFor)
          .extracting(each -> each.problem() + "; " + each.solution())
          .isEqualTo("flow=115, fluid=oil; power=20, seal=single");
      String exception = arrives.apply(200, "double");
      assertThat(reasoner.cases().list(0, 9))
          .map(Case::id)
          .containsExactly("low", "high", exception);
    }
  }

  /** It checks each concept on the way. */
  private static int depth(Cluster cluster) {
    if (cluster.only == null) {
      assertThat(cluster.children.stream().mapToInt(child -> child.count).sum())
          .isEqualTo(cluster.count);
      assertThat(cluster.children.stream().mapToDouble(child -> child.sum[0]).sum())
          .isEqualTo(cluster.sum[0]);
      assertThat(cluster.children)
          .allMatch(child -> cluster.equals(child.parent))
          .hasSizeGreaterThan(cluster.parent == null ? 0 : 1);
    }
    return 1 + cluster.children.stream().mapToInt(ConceptsTest::depth).max().orElse(0);
  }
}
