package dev.precedent.similarity.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.ContentType;
import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.testing.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentMeasuresTest {
  private static final String SERIES = "type: series, range: [0, 10], measure: ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {minkowski: 1}                           | 0 0 0 0 | 1 1 1 5 | 0.8
          {minkowski: inf}                         | 0 0 0 0 | 1 1 1 5 | 0.5
          minkowski                                | 0 0 0 0 | 0 0 0 4 | 0.8
          {minkowski: {ignore: offset}}            | 1 2 4 3 | 4 5 7 6 | 1
          {minkowski: {ignore: scale}}             | 1 2 4 3 | 2 4 8 6 | 1
          {minkowski: {ignore: [offset, scale]}}   | 1 2 4 3 | 3 5 9 7 | 1
          {minkowski: {ignore: [offset, scale]}}   | 0.1 0.1 0.1 | 7 7 7 | 1
          {minkowski: {slopes: true}}              | 1 2 4 3 | 4 5 7 6 | 1
          {dtw: 0.25}                              | 0 4 0 0 | 0 0 4 0 | 1
          {dtw: 0}                                 | 0 4 0 0 | 0 0 3 0 | 0.75
          minkowski                                | 2 2 2 2 | 2 2 | 1
          """)
  void aSeriesScoresAsItsFormulaSays(String measure, String query, String stored, double score) {
    assertThat(measure(SERIES + measure).score(numbers(query), numbers(stored)))
        .isCloseTo(score, within(1e-9));
  }

  @Test
  void aVectorScoresByItsAngleOrItsDistance() {
    Measure cosine = measure("type: vector, length: 2");

    assertThat(cosine.score(numbers("1 0"), numbers("5 0"))).isEqualTo(1);
    assertThat(cosine.score(numbers("1 0"), numbers("0 2"))).isEqualTo(0.5);
    assertThat(cosine.score(numbers("1 0"), numbers("-1 0"))).isZero();
    assertThat(
            measure("type: vector, length: 2, measure: {euclidean: 5}")
                .score(numbers("0 0"), numbers("3 4")))
        .isEqualTo(0.5);
  }

  @Property(tries = 100, seed = "1")
  void warpingFindsTheCheapestPathAndItsBoundsHold(@ForAll long seed) {
    Random random = new Random(seed);
    int length = random.nextInt(1, 30);
    double window = random.nextDouble();
    double[] query = Samples.wave(random, length).toArray();
    double[] stored = Samples.wave(random, length).toArray();
    double[][] paths = new double[length + 1][length + 1];
    Stream.of(paths).forEach(row -> Arrays.fill(row, Double.POSITIVE_INFINITY));
    paths[0][0] = 0;
    for (int i = 0; i < length; i++) {
      for (int j = 0; j < length; j++) {
        if (Math.abs(i - j) <= Math.ceil(window * length)) {
          paths[i + 1][j + 1] =
              Math.pow(query[i] - stored[j], 2)
                  + Math.min(paths[i][j], Math.min(paths[i + 1][j], paths[i][j + 1]));
        }
      }
    }
    double distance = Math.sqrt(paths[length][length] / length);
    SeriesMeasure.Ruler ruler = new Warping(window).from(query);

    assertThat(ruler.to(stored, distance + 1e-9)).isCloseTo(distance, within(1e-12));
    assertThat(ruler.to(stored, distance / 2)).isGreaterThan(distance / 2);
    assertThat(ruler.atLeast(stored)).isLessThanOrEqualTo(distance + 1e-12);
  }

  @Property(tries = 60, seed = "1")
  void aGraphsIdsAndOrderChangeNothingAndItsMeasuresAreMetrics(@ForAll long seed) {
    Random random = new Random(seed);
    List<Graph> graphs =
        Stream.generate(() -> Samples.graph(random, random.nextInt(1, 9))).limit(3).toList();
    List<String> ids = new ArrayList<>(graphs.get(0).getNodes().keySet());
    Collections.shuffle(ids, random);
    UnaryOperator<String> id = old -> "n" + ids.indexOf(old);
    Graph renamed =
        new Graph(
            graphs.get(0).getNodes().entrySet().stream()
                .collect(
                    Collectors.toMap(
                        node -> id.apply(node.getKey()),
                        node -> node.getValue().toUpperCase(Locale.ROOT))),
            graphs.get(0).getEdges().stream()
                .map(
                    edge ->
                        new Graph.Edge(id.apply(edge.to()), id.apply(edge.from()), edge.label()))
                .toList(),
            false);

    for (Measure measure :
        List.of(new GraphMeasure.Edits(), new GraphMeasure.WeisfeilerLehman(2))) {
      ToDoubleBiFunction<Integer, Integer> apart =
          (a, b) -> 1 - measure.score(graphs.get(a), graphs.get(b));
      assertThat(measure.score(graphs.get(0), renamed)).isEqualTo(1);
      assertThat(1 - measure.score(graphs.get(1), renamed))
          .isCloseTo(apart.applyAsDouble(0, 1), within(1e-12));
      assertThat(apart.applyAsDouble(0, 2))
          .isBetween(0.0, apart.applyAsDouble(0, 1) + apart.applyAsDouble(1, 2) + 1e-12);
      assertThat(measure.pairings(graphs.get(0), renamed).orElseThrow())
          .hasSize(ids.size())
          .allMatch(pair -> pair.score() == 1);
    }
  }

  @Test
  void aGraphScoresByItsEditsOrItsSharedColours() {
    Value path = graph("{'nodes': {'a': 'pump', 'b': 'valve'}, 'edges': [['a', 'b']]}");
    Value longer =
        graph("{'nodes': ['tank', 'valve', 'pump'], 'edges': [['pump', 'valve'], [1, 0]]}");
    Value pointing =
        graph("{'nodes': {'a': 'pump', 'b': 'valve'}, 'edges': [['a', 'b']], 'directed': true}");
    Value reversed =
        graph("{'nodes': {'a': 'pump', 'b': 'valve'}, 'edges': [['b', 'a']], 'directed': true}");

    // A node and an edge are added, and the two have eight nodes and edges between them.
    assertThat(new GraphMeasure.Edits().score(path, longer)).isEqualTo(1 - 2.0 * 2 / (2 + 8));
    assertThat(new GraphMeasure.WeisfeilerLehman(1).score(path, longer)).isEqualTo(3.0 / 7);
    assertThat(new GraphMeasure.WeisfeilerLehman(1).score(pointing, reversed)).isEqualTo(2.0 / 6);
    assertThat(new GraphMeasure.Edits().pairings(path, longer).orElseThrow())
        .extracting(pair -> pair.query() + pair.stored())
        .containsExactly("a2", "b1");
  }

  @Test
  void aShapeIsTheSameAnywhereAtAnySizeAngleAndPolarity() {
    BiPredicate<Double, Double> hook =
        (x, y) -> x > -0.3 && y > -0.5 && y < 0.5 && (x < -0.1 || (x < 0.4 && y > 0.3));
    Picture plain = Samples.picture(100, hook);
    Picture moved =
        Samples.picture(
            160,
            (x, y) ->
                !hook.test(1.6 * (0.6 * (x - 0.3) + 0.8 * y), 1.6 * (0.6 * y - 0.8 * (x - 0.3))));
    Measure shape = measure("type: image, measure: shape");

    assertThat(shape.score(plain, moved)).isGreaterThan(0.93);
    assertThat(shape.score(plain, Samples.disc(100, 0.4))).isLessThan(0.65);
    assertThat(measure("type: image").score(plain, moved)).isLessThan(0.4);
  }

  @Test
  void textureTellsStripesFromBlotsWhereverTheyLie() {
    Measure texture = measure("type: image, measure: texture");
    Picture stripes = Samples.picture(64, (x, y) -> Math.sin(50 * x) > 0);

    assertThat(texture.score(stripes, Samples.picture(64, (x, y) -> Math.sin(50 * y + 1) > 0)))
        .isGreaterThan(0.97);
    assertThat(texture.score(stripes, Samples.picture(64, (x, y) -> x > 0))).isLessThan(0.8);
  }

  @Test
  void pixelsCompareColoursAtAnySize() {
    Measure pixels = measure("type: image");
    Picture red =
        Picture.of(new Raster(1, 1, new double[] {1}, new double[] {0}, new double[] {0}));

    assertThat(pixels.score(Samples.disc(300, 0.5), Samples.disc(64, 0.5))).isGreaterThan(0.97);
    assertThat(pixels.score(red, Picture.of(new Raster(1, 1, new double[] {0}))))
        .isCloseTo(1 - Math.sqrt(1.0 / 3), within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {tf-idf: {grams: 0}}                   | Seals LEAKING!  | leak, seal  | 1
          {tf-idf: {grams: 0}}                   | oil leak        | oil filter  | 0.5
          {tf-idf: {grams: 0}}                   | starts          | not starting | 0.7071067812
          {tf-idf: {grams: 0}}, language: german | Lager überhitzt | uberhitzt Lagern | 1
          {tf-idf: {words: false}}               | leak            | leek        | 0.25
          {bm25: {grams: 0}}                     | oil leak        | oil filter  | 0.5
          tf-idf                                 | --              | ++          | 0
          bm25                                   | --              | --          | 1
          """)
  void aTextScoresByItsTerms(String measure, String query, String stored, double score) {
    assertThat(
            measure("type: text, measure: " + measure)
                .score(new Value.Symbol(query), new Value.Symbol(stored)))
        .isCloseTo(score, within(1e-9));
  }

  @Property(tries = 30, seed = "1")
  void whatTheMatchingWordsAddIsTheScore(@ForAll long seed) {
    Random random = new Random(seed);
    Value query = new Value.Symbol(Samples.text(random));
    Value stored = new Value.Symbol(Samples.text(random));
    Measure measure = measure("type: text");

    assertThat(
            measure.pairings(query, stored).orElseThrow().stream()
                .mapToDouble(Pairing::score)
                .sum())
        .isCloseTo(measure.score(query, stored), within(0.005));
  }

  @Test
  void everyListedLanguageHasAStemmer() {
    assertThat(TermAnalyzer.LANGUAGES)
        .allSatisfy(
            language ->
                assertThat(TermAnalyzer.of(language, true, 0, false).words("Pumpe läuft"))
                    .hasSize(2));
  }

  private static Measure measure(String keys) {
    return Domain.parse(
            "format: 1\nproblem: {x: {" + keys + "}}\nsolution: {y: {type: boolean}}", "d")
        .similarity()
        .criteria()
        .get(0)
        .measure();
  }

  private static Sequence numbers(String text) {
    return new Sequence(Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray());
  }

  private static Value graph(String json) {
    return new ContentType.Structure().point(new Value.Symbol(json.replace('\'', '"')));
  }
}
