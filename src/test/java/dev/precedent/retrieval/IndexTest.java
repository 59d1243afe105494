package dev.precedent.retrieval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.expression.Expression;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.testing.RandomDomain;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IndexTest {
  private static final List<String> CONDITIONS =
      List.of(
          "n > 6",
          "n >= 2 and twice < 11 and out = z",
          "n < 2 or n > 7",
          "twice <= 4 or out = y",
          "not out in (x, z)",
          "n == 3 and out != x",
          "n > 99");

  @Property(seed = "1", tries = 60)
  void theIndexEqualsTheScanAndAPlainSortThroughAnyHistory(@ForAll long seed) {
    Random random = new Random(seed);
    RandomDomain world = new RandomDomain(random);
    Domain domain = world.domain;
    CaseBase empty =
        CaseBase.empty(
            domain.vocabulary(), domain.similarity(), world.pick(List.of(3, 40, 200, 2048)));
    CaseBase base = empty;
    Map<String, Case> current = new TreeMap<>();
    for (int revision = 1; revision <= 6; revision++) {
      CaseBase.Edit edit = base.edit();
      double churn = world.pick(List.of(0.0, 0.0, 0.0, 0.02, 0.5, 1.0));
      for (Case old : List.copyOf(current.values())) {
        if (random.nextDouble() < churn) {
          edit.remove(current.remove(old.id()));
        }
      }
      for (int i = world.pick(List.of(1, 2, 30, 400)); i > 0; i--) {
        Case fresh =
            new Case(
                "c" + random.nextInt(2000),
                world.problem(0),
                new Values(Map.of("out", new Value.Symbol(world.pick(List.of("x", "y", "z"))))),
                "",
                revision);
        if (!fresh.canAnswer()) {
          edit.add(fresh.withId("blank " + i));
        } else if (current.putIfAbsent(fresh.id(), fresh) == null) {
          edit.add(fresh);
        }
      }
      base =
          random.nextInt(3) == 0
              ? Reopening.of(edit.commit(revision), empty)
              : edit.commit(revision);
      assertThat(base.size()).isEqualTo(current.size());
      for (int i = 0; i < 5; i++) {
        Query query = query(world, random);
        List<Match> found = base.retrieve(query);
        assertThat(found)
            .as("%s%n%s", world.yaml, query)
            .isEqualTo(base.scan(query))
            .isEqualTo(sorted(current.values(), query, domain.vocabulary()));
      }
    }
  }

  @Property(seed = "4", tries = 8)
  void theIndexEqualsTheScanOverManyAttributesOfUnequalWeight(@ForAll long seed) {
    Random random = new Random(seed);
    Domain domain =
        Domain.parse(
            IntStream.range(0, random.nextInt(32, 300))
                .mapToObj(
                    i ->
                        "  n%d: {type: number, range: [0, 1], weight: %s, measure: %s}\n"
                            .formatted(
                                i,
                                i == 0 ? 40 : 1 + random.nextInt(3),
                                i % 7 == 6 ? "{sigmoid: {half: 0.3}}" : "linear"))
                .collect(
                    Collectors.joining(
                        "", "format: 1\nproblem:\n", "solution: {out: {type: boolean}}")),
            "wide");
    Supplier<Values> problem =
        () ->
            Values.of(
                domain.vocabulary().given(),
                any ->
                    random.nextInt(500) == 0
                        ? Value.UNKNOWN
                        : new Value.Real(Math.rint(random.nextDouble())));
    CaseBase base =
        CaseBase.of(
            domain.vocabulary(),
            domain.similarity(),
            IntStream.range(0, 400)
                .mapToObj(
                    i ->
                        new Case(
                            "c" + i,
                            problem.get(),
                            new Values(Map.of("out", new Value.Flag(true)))))
                .toList());
    for (int k : List.of(1, 5, 50, 399)) {
      Query query = new Query(problem.get(), k, domain.similarity());
      assertThat(base.retrieve(query)).isEqualTo(base.scan(query));
    }
  }

  @Property(seed = "2", tries = 300)
  void everyMeasureIsWithinZeroAndOneAndEqualsItsExplanation(@ForAll long seed) {
    RandomDomain world = new RandomDomain(new Random(seed));
    for (int i = 0; i < 20; i++) {
      Comparison comparison = world.domain.similarity().against(world.problem(0));
      Values stored = world.domain.vocabulary().derive(world.problem(0));
      if (!comparison.isEmpty()) {
        Precedent explained =
            comparison.explain(new Case("c", stored, Values.NONE), world.domain.vocabulary(), null);
        double[] scores =
            IntStream.range(0, comparison.terms())
                .mapToDouble(
                    term ->
                        explained.attributes().get(comparison.criterion(term).name()).similarity())
                .toArray();
        assertThat(DoubleStream.of(scores)).allMatch(score -> score >= 0 && score <= 1);
        assertThat(explained.similarity())
            .isBetween(0.0, 1.0)
            .isEqualTo(comparison.score(stored))
            .isCloseTo(comparison.combine(scores), within(1e-5));
      }
    }
  }

  @Property(seed = "3", tries = 300)
  void aRegionScoresAsItsBestPointAndNoLessThanAnyOfItsPoints(@ForAll long seed) {
    Random random = new Random(seed);
    RandomDomain world = new RandomDomain(random);
    Criterion criterion = world.domain.similarity().criteria().get(0);
    if (criterion.attribute().type() instanceof Type.Numeric) {
      Value query = world.value("a0", 0);
      double low = random.nextInt(12) - 2;
      Value region = Value.between(low, low + 3);
      double score = criterion.score(query, region);
      assertThat(criterion.score(query, criterion.bestPoint(query, region)))
          .as(world.yaml)
          .isCloseTo(score, within(1e-6));
      assertThat(random.doubles(50, low, low + 3))
          .allMatch(point -> criterion.score(query, new Value.Real(point)) <= score + 1e-6);
    }
  }

  private static Query query(RandomDomain world, Random random) {
    Domain domain = world.domain;
    Similarity similarity =
        domain
            .similarity()
            .adjusted(
                random.nextInt(3) == 0 ? Map.of("a0", 0.0 + random.nextInt(9), "n", 1.0) : Map.of(),
                List.of());
    Filter.Condition where =
        random.nextInt(3) == 0
            ? Expression.parse(
                    world.pick(CONDITIONS), new Type.Bool(), domain.vocabulary()::require)
                ::evaluate
            : null;
    Filter filter =
        new Filter(
            world.pick(List.of(0.0, 0.0, 0.7, 1.0)),
            where,
            random.nextInt(4) == 0 ? id -> id.endsWith("1") : null);
    return new Query(
        world.problem(world.pick(List.of(0.0, 0.0, 0.5))),
        world.pick(List.of(1, 3, 10, 100)),
        similarity,
        filter);
  }

  /** The definition, with none of the index's storage. */
  private static List<Match> sorted(Collection<Case> cases, Query query, Vocabulary vocabulary) {
    Comparison comparison = query.similarity().against(vocabulary.derive(query.problem()));
    Filter filter = query.filter();
    return cases.stream()
        .filter(
            each ->
                !comparison.isEmpty()
                    && (filter.hidden() == null || !filter.hidden().test(each.id())))
        .filter(
            each ->
                filter.where() == null
                    || holds(
                        filter
                            .where()
                            .evaluate(
                                each.with(vocabulary.derive(each.problem()), each.solution())
                                    ::get)))
        .map(
            each ->
                new Match(
                    comparison.explain(each, vocabulary, null),
                    comparison.bestPoint(vocabulary.derive(each.problem())),
                    each.problem().regions(),
                    false))
        .filter(match -> match.precedent().similarity() >= filter.least())
        .sorted(
            Comparator.comparingDouble((Match match) -> -match.precedent().similarity())
                .thenComparingInt(Match::regions)
                .thenComparing(match -> match.precedent().id()))
        .limit(query.k())
        .toList();
  }

  private static boolean holds(Value result) {
    return result.equals(Value.ANY) || result.equals(new Value.Flag(true));
  }
}
