package dev.precedent.statistics.forest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.testing.Machines;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForestTest {
  private static final Vocabulary VOCABULARY = Domain.parse(Machines.YAML, "").vocabulary();

  @Property(seed = "1", tries = 20)
  void aForestReadsBackWholeAndNoCaseIsNearerThanAnEqualOne(@ForAll long seed) {
    Random random = new Random(seed);
    List<Feature> features =
        List.of(
            Feature.of(VOCABULARY.require("speed"), List.of()),
            Feature.of(VOCABULARY.require("paint"), List.of("red", "a: b", "1")));
    double scale = Math.pow(10, random.nextInt(40) - 20);
    double[][] values = {
      random.doubles(80).map(x -> x < 0.1 ? Double.NaN : (x - 0.5) * scale).toArray(),
      random.ints(80, 0, 5).mapToDouble(code -> code == 4 ? Double.NaN : code).toArray()
    };
    Forest forest =
        new TrainedForest(
                List.of(
                    new Binned(features.get(0), values[0]), new Binned(features.get(1), values[1])),
                new Targets(
                    random.ints(80, 0, 3).toArray(),
                    3,
                    IntStream.range(0, 80).toArray(),
                    new double[][] {random.doubles(80).toArray()}),
                new ForestSettings(10, 100, 1, 1, seed))
            .forest();
    Forest read = ForestText.read(ForestText.write(forest), VOCABULARY);
    for (int row = 0; row < 80; row++) {
      double[] problem = {values[0][row], values[1][row]};
      double[] near = forest.proximities(problem, values);
      assertThat(read.proximities(problem, values)).containsExactly(near);
      assertThat(DoubleStream.of(near)).allMatch(each -> each >= 0 && each <= 1);
      if (!Double.isNaN(problem[0] + problem[1])) {
        assertThat(near[row]).isCloseTo(1, within(1e-12));
      }
    }
  }

  @Property(seed = "1", tries = 200)
  void casesArePartedAtOnceAsEachWouldBeAlone(@ForAll long seed, @ForAll boolean category) {
    Random random = new Random(seed);
    double[] odd = {
      Double.NaN,
      0,
      -0.0,
      1,
      1e300,
      -1e300,
      Double.MAX_VALUE,
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY
    };
    int kinds = random.nextInt(odd.length) + 1;
    DoubleSupplier any =
        () ->
            random.nextInt(4) == 0
                ? odd[category ? 0 : random.nextInt(kinds)]
                : category ? random.nextInt(50) : Math.rint(3 * random.nextGaussian());
    double[] values = DoubleStream.generate(any).limit(1 + random.nextInt(200)).toArray();
    Tree tree = new Tree();
    double cut =
        category
            ? (double) (random.nextLong() >>> 14)
            : DoubleStream.generate(any).filter(Double::isFinite).findFirst().orElseThrow();
    tree.add(0, cut, random.nextBoolean(), 2);
    tree.add(Tree.LEAF, 0, false, 1);
    tree.turnRight(0);
    tree.add(Tree.LEAF, 0, false, 1);
    Feature feature = Feature.of(VOCABULARY.require(category ? "paint" : "speed"), List.of());
    double asked =
        DoubleStream.generate(any).filter(x -> !Double.isNaN(x)).findFirst().orElseThrow();

    assertThat(
            new Forest(List.of(feature), List.of(tree))
                .proximities(new double[] {asked}, new double[][] {values}))
        .containsExactly(
            DoubleStream.of(values)
                .map(
                    x -> tree.goesLeft(0, x, category) == tree.goesLeft(0, asked, category) ? 1 : 0)
                .toArray());
  }

  @Test
  void classesThatNoRowHasChangeNothing() {
    Random random = new Random(1);
    List<Binned> columns =
        Stream.generate(
                () ->
                    new Binned(
                        Feature.of(VOCABULARY.require("speed"), List.of()),
                        random.doubles(300).toArray()))
            .limit(3)
            .toList();
    int[] labels = random.ints(300, 0, 5).toArray();
    IntFunction<TrainedForest> spaced =
        step ->
            new TrainedForest(
                columns,
                new Targets(
                    IntStream.of(labels).map(label -> label * step).toArray(),
                    5 * step,
                    IntStream.range(0, 300).toArray(),
                    new double[0][]),
                new ForestSettings(10, 300, 2, 1, 1));

    TrainedForest few = spaced.apply(1);
    TrainedForest many = spaced.apply(10_000);

    assertThat(ForestText.write(many.forest())).isEqualTo(ForestText.write(few.forest()));
    assertThat(many.losses()).containsExactly(few.losses());
    assertThat(many.importance(0)).isEqualTo(few.importance(0)).isNotZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]\n3",
        "[{\"name\":\"speed\",\"values\":[]}]\n0<1.5 3",
        "[{\"name\":\"speed\",\"values\":[]}]\n7<1 1 1"
      })
  void aDamagedFileIsRefused(String text) {
    assertThatThrownBy(() -> ForestText.read(text, VOCABULARY)).isInstanceOf(InputException.class);
  }
}
