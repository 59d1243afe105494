package dev.precedent.statistics.bayes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  private static final String TINY =
      """
      // A comment
      network "two of them" { property author = nobody ; }
      variable rain { type discrete [ 2 ] { yes, no }; }
      variable wet { type discrete [ 2 ] { "very, wet", dry }; }
      probability ( rain ) { table 0.2, 0.8; }
      probability ( wet | rain ) {
        (yes) 1, 0;
        (no) 0.25, 0.75;
      }
      """;

  @Test
  void aNumberAsEvidenceFallsIntoItsRange() {
    Network network =
        Bif.read(
            "age.bif",
            "variable age { type discrete [ 2 ] { 29..45, 47..77 }; } probability ( age ) { table"
                + " 0.5, 0.5; }");
    assertThat(network.posterior("age", Map.of("age", "63"), 1))
        .isEqualTo(network.posterior("age", Map.of("age", "47..77"), 1));
  }

  @Test
  void posteriorsAndBeliefsOnAsiaAreThoseOfEnumeration() {
    Network asia = read("asia");
    Elimination plan = Elimination.whole(asia, 1_000).orElseThrow();
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 200; trial++) {
      int[] evidence =
          IntStream.of(asia.sample(random))
              .map(state -> random.nextBoolean() ? state : -1)
              .toArray();
      double[][] beliefs = plan.beliefs(evidence);
      for (int asked = 0; asked < 8; asked++) {
        int[] others = evidence.clone();
        others[asked] = -1;
        double[] sums = new double[2];
        for (int world = 0; world < 256; world++) {
          int bits = world;
          int[] states = IntStream.range(0, 8).map(at -> (bits >> at) & 1).toArray();
          boolean fits =
              IntStream.range(0, 8).allMatch(at -> others[at] < 0 || others[at] == states[at]);
          sums[states[asked]] += fits ? Math.exp(asia.logProbability(states)) : 0;
        }
        double yes = sums[0] / (sums[0] + sums[1]);
        assertThat(
                asia.posterior(asia.variables().get(asked).name(), named(asia, others), 1)
                    .probabilities()
                    .get("yes"))
            .isCloseTo(yes, within(1e-12));
        assertThat(beliefs[asked][0] / (beliefs[asked][0] + beliefs[asked][1]))
            .isCloseTo(yes, within(1e-12));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"alarm", "win95pts", "hepar2"})
  void aLargeNetworkIsExactAndSamplingAgreesAndItReadsBackAsWritten(String name) {
    Network network = read(name);
    int[] evidence = network.sample(new SplittableRandom(2));
    Arrays.fill(evidence, 0, evidence.length - 6, -1);
    String asked = network.variables().get(3).name();
    Network.Posterior exact = network.posterior(asked, named(network, evidence), 1);
    Network.Posterior sampled = network.posterior(asked, named(network, evidence), 1, 1);
    Network.Posterior again =
        Bif.read("", Bif.write(network)).posterior(asked, named(network, evidence), 1);

    assertThat(List.of(exact.exact(), sampled.exact())).containsExactly(true, false);
    exact
        .probabilities()
        .forEach(
            (state, chance) -> {
              assertThat(sampled.probabilities().get(state)).isCloseTo(chance, within(0.02));
              assertThat(again.probabilities().get(state)).isCloseTo(chance, within(1e-5));
            });
  }

  @Test
  void theCommandGivesAPosteriorOrSaysThatTheEvidenceCannotOccur(@TempDir Path path) {
    Path file = new Folder(path).file("tiny.bif", TINY);
    assertThat(Output.of("bayes", "infer", file, "--of", "RAIN", "wet=very, wet", "--json").json())
        .hasToString("{\"yes\":0.5,\"no\":0.5}");
    assertThat(Output.of("bayes", "infer", file, "--of", "rain", "rain=yes", "wet=dry"))
        .returns(2, Output::status)
        .extracting(Output::err)
        .asString()
        .contains("probability of zero");
    assertThat(
            Bif.write(
                Bif.read("", TINY.replaceAll("(?s)\\(yes\\).*0.75;", "table 1, 0.25, 0, 0.75;"))))
        .isEqualTo(Bif.write(Bif.read("", TINY)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      value = {
        "0.25, 0.75 ~ 0.25, 0.25 ~ t.bif:8: the probabilities of a row must sum to 1",
        "0.25, 0.75 ~ NaN, 0.75 ~ t.bif:8: expected a probability, but found \"NaN\"",
        "(no) 0.25, 0.75; ~ ' ' ~ lacks a row",
        "(no) ~ (nope) ~ t.bif:8: no state \"nope\"",
        "wet | rain ~ wet | rian ~ t.bif:6: no variable \"rian\"",
        "[ 2 ] { yes ~ [ 3 ] { yes ~ t.bif:3: rain must list 3",
        "( rain ) { table 0.2, 0.8; ~ ( rain | wet ) { default 0.2, 0.8; ~ a cycle: rain <- wet <-"
            + " rain",
        "probability ( rain ) { table 0.2, 0.8; } ~ ' ' ~ t.bif:3: rain has no probability"
      })
  void aMalformedNetworkIsRefusedWithItsLine(String part, String replacement, String message) {
    assertThatThrownBy(() -> Bif.read("t.bif", TINY.replace(part, replacement)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anyPartOfAFileIsRefusedAndNotMisread() {
    for (int end = 0; end < TINY.strip().length(); end++) {
      String part = TINY.substring(0, end);
      assertThatThrownBy(() -> Bif.read("t.bif", part)).isInstanceOf(InputException.class);
    }
  }

  @Test
  void theSkeletonOfAlarmIsLearnedAndAnExpertsEdgesHold() {
    Network alarm = read("alarm");
    List<Attribute> attributes =
        new ArrayList<>(
            alarm.variables().stream()
                .map(
                    each ->
                        new Attribute(
                            each.name(), new Type.Category(new Symbols(each.states()), false)))
                .toList());
    attributes.add(new Attribute("constant", new Type.Numeric(null)));
    SplittableRandom random = new SplittableRandom(3);
    List<Case> cases =
        Stream.generate(() -> named(alarm, alarm.sample(random)))
            .limit(5_000)
            .map(
                states ->
                    new Case(
                        "",
                        Values.of(
                            attributes,
                            each ->
                                states.containsKey(each.name())
                                    ? new Value.Symbol(states.get(each.name()))
                                    : new Value.Real(1)),
                        Values.NONE))
            .toList();
    Function<Network, Set<Set<String>>> links =
        network -> network.edges().stream().map(Set::copyOf).collect(Collectors.toSet());
    Set<Set<String>> found =
        links.apply(
            new NetworkLearner(attributes, cases, 1).learn(List.of(), List.of(), List.of()));
    assertThat(
            2.0
                * found.stream().filter(links.apply(alarm)::contains).count()
                / (found.size() + alarm.edges().size()))
        .isGreaterThanOrEqualTo(0.8);

    List<NetworkLearner.Edge> apart =
        List.of(new NetworkLearner.Edge("HR", "CO"), new NetworkLearner.Edge("CO", "HR"));
    Network bound =
        new NetworkLearner(attributes, cases.subList(0, 500), 1)
            .learn(List.of(new NetworkLearner.Edge("PAP", "HISTORY")), apart, List.of());
    assertThat(bound.edges())
        .contains(List.of("PAP", "HISTORY"))
        .doesNotContain(List.of("HR", "CO"), List.of("CO", "HR"));
  }

  private static Network read(String name) {
    return Bif.read(
        name, new String(KnowledgeFiles.bytes(Needs.data("bayes/" + name + ".bif")), UTF_8));
  }

  private static Map<String, String> named(Network network, int[] states) {
    return IntStream.range(0, states.length)
        .filter(at -> states[at] >= 0)
        .boxed()
        .collect(
            Collectors.toMap(
                at -> network.variables().get(at).name(),
                at -> network.variables().get(at).states().get(states[at])));
  }
}
