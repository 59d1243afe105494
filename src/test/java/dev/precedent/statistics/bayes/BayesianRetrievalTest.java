package dev.precedent.statistics.bayes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.Search;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Decision;
import dev.precedent.model.Value;
import dev.precedent.model.words.Texts;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BayesianRetrievalTest {
  private static final String DOMAIN =
      """
      format: 1
      problem:
        rain: {type: boolean}
        wet:  {type: boolean}
        heat: {type: number, range: [0, 40]}
      solution:
        coat: {type: category, values: [on, off]}
      bayes: {retrieval: always}
      """;

  private static final String NETWORK =
      """
      variable rain { type discrete [ 2 ] { yes, no }; }
      variable wet { type discrete [ 2 ] { yes, no }; }
      variable heat { type discrete [ 2 ] { 0..20, 21..40 }; }
      variable coat { type discrete [ 2 ] { on, off }; }
      probability ( rain ) { table 0.2, 0.8; }
      probability ( wet | rain ) { (yes) 0.95, 0.05; (no) 0.25, 0.75; }
      probability ( heat ) { table 0.7, 0.3; }
      probability ( coat | wet ) { (yes) 0.99, 0.01; (no) 0.01, 0.99; }
      """;

  @TempDir Path path;

  @Test
  void aValueThatDiffersOrIsMissingScoresItsChanceGivenTheRestButNotTheSolution() {
    try (Reasoner reasoner = expertDomain().open()) {
      Decision decision = reasoner.solve(Map.of("wet", true, "heat", 14));
      Map<String, List<Double>> scores = new HashMap<>();
      decision
          .precedents()
          .forEach(
              each ->
                  scores.put(
                      each.id(),
                      each.attributes().values().stream()
                          .map(AttributeScore::similarity)
                          .toList()));

      assertThat(scores)
          .isEqualTo(
              Map.of(
                  "missing",
                  List.of(0.95, 0.9),
                  "differs",
                  List.of(0.25, 0.7),
                  "equal",
                  List.of(1.0, 1.0)));
      assertThat(decision.precedents())
          .map(each -> each.attributes().get("wet").probability())
          .containsExactly(null, 0.95, 0.25);
      assertThat(reasoner.decisions().get(decision.id())).isEqualTo(decision);
      assertThat(reasoner.decisions().replay(decision.id()).same()).isTrue();
    }
    assertThat(Output.of("retrieve", path, "wet=yes").out()).contains("(p 0.95)");
  }

  @Test
  void whatIsFilledInOrProposedIsMarkedAndOverwritesNothingAndCanBeUndone() {
    try (Reasoner reasoner = expertDomain().open()) {
      List<Case> before = reasoner.cases().list(0, 9);
      assertThat(reasoner.bayes().fill(0.9, Maintenance.Mode.APPLY).proposals())
          .map(Proposal::changes)
          .containsExactly(Map.of("wet", new Value.Flag(true)));
      assertThat(reasoner.cases().get("missing").explanation())
          .isEqualTo("Inferred, not observed: wet.");
      assertThat(
              reasoner
                  .maintenance()
                  .change(
                      List.of(new Change.Infer("differs", Map.of("wet", true))),
                      Maintenance.Mode.APPLY)
                  .refused())
          .hasSize(1);

      Case likeliest = reasoner.bayes().propose(2).get(0);
      assertThat(Texts.values(likeliest.problem().with(likeliest.solution().known())))
          .isEqualTo("rain=false wet=false heat=10 coat=off");
      reasoner.bayes().accept(List.of(1));
      assertThat(reasoner.cases().get("artificial-1").explanation()).startsWith("Artificial");
      assertThat(reasoner.bayes().propose(2)).doesNotContain(likeliest);

      reasoner.maintenance().undo();
      reasoner.maintenance().undo();
      assertThat(reasoner.cases().list(0, 9))
          .map(each -> each.at(0))
          .isEqualTo(before.stream().map(each -> each.at(0)).toList());
    }
  }

  @Test
  void learningMakesTheNetworkFromCasesWithGapsAndARenameKeepsIt() {
    Random random = new Random(4);
    Folder folder =
        new Folder(path)
            .with("domain.yaml", DOMAIN)
            .with(
                "cases.csv",
                Stream.generate(random::nextBoolean)
                    .limit(120)
                    .map(
                        rain ->
                            "%s,%s,20,%s"
                                .formatted(
                                    rain,
                                    random.nextInt(3) == 0 ? "" : rain == random.nextInt(10) > 0,
                                    rain ? "on" : "off"))
                    .collect(joining("\n", "rain,wet,heat,coat\n", "")));
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.warnings()).singleElement().asString().contains("Run learn");
      assertThat(reasoner.learn().method().bayesian()).isTrue();
      reasoner.vocabulary().rename("wet", "damp");

      assertThat(reasoner.warnings()).isEmpty();
      assertThat(
              reasoner
                  .retriever(Search.DEFAULT.top(120).where("rain"))
                  .retrieve(Map.of("damp", true, "heat", 20)))
          .filteredOn(each -> !each.attributes().get("damp").stored().isKnown())
          .isNotEmpty()
          .allSatisfy(
              each ->
                  assertThat(each.attributes().get("damp").probability()).isBetween(0.75, 0.99));
    }
  }

  @Test
  void faultySettingsAndNetworksAreFoundByCheck() {
    Folder folder = expertDomain().with("network.bif", NETWORK.replace("on, off", "on, of"));
    assertThat(Authoring.in(path).check().problems())
        .singleElement()
        .asString()
        .contains("network.bif:1: the variable coat does not fit");
    folder
        .with("network.bif", NETWORK)
        .with(
            "domain.yaml",
            DOMAIN.replace("retrieval: always", "require: [rain -> wet, wet -> rain]"));
    assertThat(Authoring.in(path).check().problems())
        .singleElement()
        .asString()
        .contains("make a cycle");
  }

  private Folder expertDomain() {
    return new Folder(path)
        .with("domain.yaml", DOMAIN)
        .with("network.bif", NETWORK)
        .with(
            "cases.csv",
            "id,rain,wet,heat,coat\n"
                + "missing,yes,,10,off\n"
                + "differs,no,no,30,off\n"
                + "equal,no,yes,14,on\n");
  }
}
