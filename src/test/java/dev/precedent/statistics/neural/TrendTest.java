package dev.precedent.statistics.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.testing.Machines;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TrendTest {
  private static final Vocabulary VOCABULARY = Domain.parse(Machines.WEAR, "machines").vocabulary();

  @Property(tries = 5, seed = "3")
  void thePartsOfADifferenceSumToItAndWhatIsEqualOrUnknownHasNone(@ForAll long seed) {
    Random random = new Random(seed);
    List<Values> cases = cases(random, 60);
    Trend trend = learn(cases, each -> number(each, "speed") * number(each, "load"));
    Values problem =
        new Values(
            Map.of(
                "speed", new Value.Real(random.nextInt(10)), "paint", cases.get(0).get("paint")));

    Trend.Differences differences = trend.between(problem, cases);

    double[][] parts = differences.parts();
    List<String> names = trend.features().stream().map(Feature::name).toList();
    for (int i = 0; i < cases.size(); i++) {
      int place = i;
      assertThat(Stream.of(parts).mapToDouble(each -> each[place]).sum())
          .isCloseTo(differences.totals()[i], within(1e-4));
    }
    assertThat(parts[names.indexOf("load")]).containsOnly(new double[] {0}, within(0.0));
    assertThat(parts[names.indexOf("paint")][0]).isZero();
    assertThat(trend.between(cases.get(0), cases).totals()[0]).isZero();
  }

  @Test
  void aSkewedNumberChangesByFactorsAndNeverBeyondWhatTheCasesSpan() {
    List<Values> cases = cases(new Random(1), 300);
    Trend trend = learn(cases, each -> Math.exp(number(each, "speed") / 2));
    Function<Double, Values> at =
        speed -> cases.get(0).with(Map.of("speed", new Value.Real(speed)));
    BiFunction<Double, Double, Double> factor =
        (from, to) ->
            trend.fit().moved(1, trend.between(at.apply(to), List.of(at.apply(from))).totals()[0]);

    assertThat(trend.fit().log()).isTrue();
    assertThat(factor.apply(4.0, 6.0)).isCloseTo(Math.E, within(0.2));
    assertThat(factor.apply(4.0, 1e300)).isBetween(1.0, Math.exp(5.1));
    assertThat(factor.apply(4.0, -1e300)).isBetween(Math.exp(-5.1), 1.0);
  }

  @Test
  void aModelWhoseLayersDoNotFitItsInputsIsRefused() {
    NeuralModel model =
        learn(cases(new Random(1), 20), each -> number(each, "speed")).fit().model();

    assertThatThrownBy(() -> new NeuralModel(model.inputs().subList(0, 1), model.members()))
        .isInstanceOf(InputException.class);
  }

  private static Trend learn(List<Values> cases, ToDoubleFunction<Values> wear) {
    List<Feature> features =
        Stream.of("speed", "load", "paint")
            .flatMap(name -> Feature.find(VOCABULARY.require(name), cases).stream())
            .toList();
    return new Trend(
        Trend.learn(
            "wear",
            new TrainingInputs(features, any -> 1, cases),
            cases.stream().mapToDouble(wear).toArray(),
            1),
        VOCABULARY);
  }

  private static List<Values> cases(Random random, int count) {
    return Stream.generate(
            () ->
                new Values(
                    Map.of(
                        "speed", new Value.Real(10 * random.nextDouble()),
                        "load", new Value.Real(10 * random.nextDouble()),
                        "paint", new Value.Symbol(random.nextBoolean() ? "red" : "no"))))
        .limit(count)
        .toList();
  }

  private static double number(Values values, String name) {
    return values.number(name).orElseThrow();
  }
}
