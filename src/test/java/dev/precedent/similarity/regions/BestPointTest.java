package dev.precedent.similarity.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.expression.Expression;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the optimiser to a grid, which is judged by the formulas themselves. */
class BestPointTest {
  private static final String SQUARE =
      """
      format: 1
      problem:
        x: {type: number, range: [0, 10]}
        y: {type: number, range: [0, 10]}
      solution:
        out: {type: number}
      retrieval:
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mean | x + y <= 10 | 0.7 | x=5, y=5",
        "{minkowski: 2} | x + y <= 10 | 0.7 | x=5, y=5",
        "minimum | x + y ≤ 10 | 0.7 | x=5, y=5",
        "mean | x + 2 * y <= 10 | 0.65 | x=8, y=1",
        "{minkowski: 2} | x + 2 * y == 9 | 0.525658350975 | x=5, y=2",
        "mean | 3 * x + 5 * y <= 31 and integer(x) and integer(y) | 0.65 | x=7, y=2"
      })
  void aLinearRegionIsSolvedExactly(
      String aggregate, String constraint, double similarity, String point) {
    Precedent found = nearest(aggregate, constraint);
    assertThat(found.similarity()).isEqualTo(similarity);
    assertThat(found.bestPoint().upper()).isEqualTo(similarity);
    assertThat(found.bestPoint().binding()).containsExactly(constraint);
    if (!constraint.contains("integer")) {
      assertThat(found.bestPoint().values()).hasToString(point);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mean", "{minkowski: 2}"})
  void aDiscIsSolvedWellWithinTheTolerance(String aggregate) {
    Precedent found = nearest(aggregate, "x^2 + y^2 <= 25");
    assertThat(found.similarity()).isCloseTo(0.553553, within(2e-5));
    assertThat(found.bestPoint().upper()).isBetween(0.553553, 0.5536);
    assertThat(found.at("x").plain())
        .isInstanceOfSatisfying(Double.class, x -> assertThat(x).isCloseTo(3.5355, within(0.03)));
  }

  @Property(seed = "1", tries = 150)
  void noPointOfAFineGridInTwoDimensionsIsBetter(@ForAll long seed) {
    compareWithGrid(seed, 2, 50);
  }

  @Property(seed = "2", tries = 40)
  void norInThree(@ForAll long seed) {
    compareWithGrid(seed, 3, 20);
  }

  @Property(seed = "3", tries = 12)
  void theTreeAndTheHullsGiveWhatSolvingEveryRegionGivesThroughAnyHistory(@ForAll long seed) {
    Random random = new Random(seed);
    RandomRegions world = new RandomRegions(random, 2 + random.nextInt(2), random.nextBoolean());
    CaseBase base = CaseBase.empty(world.domain.vocabulary(), world.domain.similarity());
    Map<String, Case> current = new TreeMap<>();
    for (int revision = 1; revision <= 3; revision++) {
      CaseBase.Edit edit = base.edit();
      List.copyOf(current.keySet()).stream()
          .filter(any -> random.nextInt(4) == 0)
          .forEach(id -> edit.remove(current.remove(id)));
      for (int i = 0; i < 25; i++) {
        Case region = world.region(revision + "-" + i, random.nextInt(4) == 0);
        world
            .admitted(
                i % 5 == 0
                    ? region.subjectTo(Constraints.NONE)
                    : i % 5 == 1
                        ? new Case(region.id(), world.problem(), region.solution())
                        : region)
            .ifPresent(
                made -> {
                  current.put(made.id(), made);
                  edit.add(made);
                });
      }
      base = edit.commit(revision);
      Query query = new Query(world.problem(), 4, world.domain.similarity());
      assertThat(base.size()).isEqualTo(current.size());
      assertThat(base.retrieve(query))
          .as("%s%s", world.yaml, query.problem())
          .hasSize(4)
          .isEqualTo(base.scan(query))
          .startsWith(base.retrieve(query.top(2)).toArray(Match[]::new));
    }
  }

  static void compareWithGrid(long seed, int dimensions, int steps) {
    Random random = new Random(seed);
    RandomRegions world = new RandomRegions(random, dimensions, random.nextInt(3) == 0);
    Vocabulary vocabulary = world.domain.vocabulary();
    Case given = world.region("g", random.nextBoolean());
    Values problem = world.problem();
    String story = world.yaml + given + "\n" + problem;
    List<Expression> constraints = CaseAdmission.parse(given, vocabulary);
    Case opened = CaseAdmission.opened(given, vocabulary, constraints);
    Comparison comparison = world.domain.similarity().against(vocabulary.derive(problem));
    OptionalDouble grid =
        points(opened.problem(), vocabulary, steps)
            .filter(point -> meets(constraints, point::get))
            .mapToDouble(point -> comparison.score(vocabulary.derive(point)))
            .max();
    Optional<Case> admitted = world.admitted(given);
    if (admitted.isEmpty()) {
      assertThat(grid).as(story).isEmpty();
      return;
    }
    Precedent found =
        CaseBase.of(vocabulary, world.domain.similarity(), List.of(admitted.get()))
            .retrieve(new Query(problem, 1, world.domain.similarity()))
            .get(0)
            .precedent();
    BestPoint best = found.bestPoint();
    assertThat(found.approximate()).as(story).isFalse();
    assertThat(best.upper())
        .as(story)
        .isGreaterThanOrEqualTo(grid.orElse(0) - 1e-7)
        .isBetween(found.similarity(), found.similarity() + 0.001 + 1e-9);
    assertThat(best.lower()).as(story).isEqualTo(found.similarity());
    // The bounds that cull a case hold too.
    RegionCandidate approach =
        new RegionCandidate(new Region(admitted.get(), vocabulary), comparison, List.of());
    approach.step();
    assertThat(approach.upper()).as(story).isGreaterThanOrEqualTo(found.similarity());
    // Within a rounding error, the best point meets every constraint.
    Function<String, Value> blurred =
        name ->
            best.values().get(name) instanceof Value.Real real
                ? Value.between(real.value() - 1e-8, real.value() + 1e-8)
                : best.values().get(name);
    assertThat(constraints)
        .as("%s%n%s", story, best)
        .allMatch(
            each -> List.of(Value.ANY, new Value.Flag(true)).contains(each.evaluate(blurred)));
  }

  private static boolean meets(List<Expression> constraints, Function<String, Value> point) {
    return constraints.stream().allMatch(each -> each.evaluate(point).equals(new Value.Flag(true)));
  }

  /** The grid's points in a case's box, with every choice of what else it leaves open. */
  private static Stream<Values> points(Values box, Vocabulary vocabulary, int steps) {
    Stream<Values> points = Stream.of(box);
    for (Attribute attribute : vocabulary.given()) {
      Value region = box.get(attribute.name());
      List<Value> values =
          !region.isKnown()
              ? List.of(region)
              : attribute.type() instanceof Type.Numeric line
                  ? IntStream.rangeClosed(0, steps)
                      .mapToDouble(i -> i * 10.0 / steps)
                      .filter(at -> line.span(region).clamp(at) == at)
                      .mapToObj(line::at)
                      .toList()
                  : attribute.type().listed().map(Symbols::values).orElse(Axis.TRUTHS);
      points =
          points.flatMap(
              point -> values.stream().map(value -> point.with(Map.of(attribute.name(), value))));
    }
    return points;
  }

  private static Precedent nearest(String aggregate, String constraint) {
    Domain domain = Domain.parse(SQUARE + "  aggregate: " + aggregate, "square");
    Case region =
        CaseAdmission.admit(
            new Case("g", Values.NONE, new Values(Map.of("out", new Value.Real(1))))
                .subjectTo(Constraints.of(List.of(constraint))),
            domain.vocabulary());
    Values problem = new Values(Map.of("x", new Value.Real(8), "y", new Value.Real(8)));
    return CaseBase.of(domain.vocabulary(), domain.similarity(), List.of(region))
        .retrieve(new Query(problem, 1, domain.similarity()))
        .get(0)
        .precedent();
  }
}
