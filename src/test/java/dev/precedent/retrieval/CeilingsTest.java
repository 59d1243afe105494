package dev.precedent.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.bayes.Network;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The ceilings of vectors, pixels, sets and a network's beliefs rule out no case that the scan
 * would give.
 */
class CeilingsTest {
  private static final Values SOLUTION = new Values(Map.of("y", new Value.Flag(true)));

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({
    "cosine, 1",
    "cosine, 7",
    "cosine, 384",
    "euclidean, 1",
    "euclidean, 7",
    "euclidean, 384"
  })
  void vectorsOfAnySizeAndNearTwinsRankAsInTheScan(String measure, int length) {
    Domain domain = only("vector, length: " + length + ", measure: " + measure);
    double[] centre = random.doubles(length, -1, 1).toArray();
    double[] scales = {0, 1e-170, 1e-9, 1, 1, 1, 1, 1e9, 1e90};
    double[] noises = {0, 1e-9, 1e-4, 1e-2, 10};
    agree(
        domain,
        domain.similarity(),
        () -> {
          double scale = scales[random.nextInt(scales.length)];
          double noise = noises[random.nextInt(noises.length)];
          return new Values(
              Map.of(
                  "x",
                  new Sequence(
                      DoubleStream.of(centre)
                          .map(each -> scale * (each + noise * random.nextGaussian()))
                          .toArray())));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8})
  void greyAndColouredPicturesRankAsInTheScan(int side) {
    Domain domain = only("image, measure: {pixels: " + side + "}");
    double[] spreads = {0, 0.01, 1};
    agree(
        domain,
        domain.similarity(),
        () -> {
          double spread = spreads[random.nextInt(spreads.length)];
          double least = (1 - spread) * random.nextInt(3) / 2;
          double[][] planes = new double[random.nextBoolean() ? 1 : 3][];
          Arrays.setAll(planes, any -> random.doubles(64).map(x -> least + spread * x).toArray());
          return sometimes(Picture.of(new Raster(8, 8, planes)));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"jaccard", "containment"})
  void setsThatAreEmptyUnknownOrTiedRankAsInTheScan(String measure) {
    Domain domain = only("set, open: true, unknown: 0.3, measure: " + measure);
    agree(
        domain,
        domain.similarity(),
        () ->
            sometimes(
                Value.Items.of(
                    random.ints(random.nextInt(6), 0, 12).mapToObj(item -> "i" + item), false)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mean", "minimum", "maximum", "{minkowski: 2}"})
  void casesWithGapsAndRegionsRankAsInTheScanUnderANetwork(String aggregate) {
    Domain domain =
        Domain.parse(
            """
            format: 1
            problem:
              rain: {type: boolean, weight: 3}
              sky: {type: category, values: [blue, grey, black]}
              heat: {type: number, range: [0, 40]}
              hour: {type: number, range: [0, 40], weight: 0.2}
            solution: {y: {type: boolean}}
            retrieval: {aggregate: %s}
            """
                .formatted(aggregate),
            "d");
    Network network =
        Bif.read(
            "network.bif",
            """
            variable rain { type discrete [ 2 ] { yes, no }; }
            variable sky { type discrete [ 3 ] { blue, grey, black }; }
            variable heat { type discrete [ 2 ] { 0..20, 21..40 }; }
            probability ( rain ) { table 0.2, 0.8; }
            probability ( sky | rain ) { (yes) 0.05, 0.55, 0.4; (no) 0.7, 0.29, 0.01; }
            probability ( heat | rain ) { (yes) 0.9, 0.1; (no) 0.4, 0.6; }
            """);
    Function<String, String> any =
        choices -> choices.split(" ", -1)[random.nextInt(choices.split(" ", -1).length)];
    agree(
        domain,
        domain.similarity().believing(new CaseNetwork(network, domain.vocabulary())),
        () ->
            new Inputs(domain)
                .problem(
                    Map.of(
                        "rain",
                        any.apply("yes no no ?"),
                        "sky",
                        any.apply("blue grey black blue|grey * ?"),
                        "heat",
                        any.apply("3 18 25 39 15..30 ?"),
                        "hour",
                        random.nextInt(40))));
  }

  private static Domain only(String type) {
    return Domain.parse(
        "format: 1\nproblem: {x: {type: " + type + "}}\nsolution: {y: {type: boolean}}", "d");
  }

  private Values sometimes(Value value) {
    return new Values(Map.of("x", random.nextInt(8) == 0 ? Value.UNKNOWN : value));
  }

  private static void agree(Domain domain, Similarity similarity, Supplier<Values> problems) {
    List<Case> cases =
        IntStream.range(0, 400).mapToObj(i -> new Case("c" + i, problems.get(), SOLUTION)).toList();
    CaseBase plain = CaseBase.of(domain.vocabulary(), similarity, cases);
    CaseBase base =
        Reopening.of(
            CaseBase.of(domain.vocabulary(), similarity, cases),
            CaseBase.empty(domain.vocabulary(), similarity));
    for (int i = 0; i < 60; i++) {
      Query query = new Query(problems.get(), 1 + i, similarity);
      assertThat(base.retrieve(query)).as("query %d", i).isEqualTo(plain.scan(query));
    }
  }
}
