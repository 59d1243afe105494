package dev.precedent.retrieval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.StringMeasure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FishAndShrinkTest {
  private static final String YAML =
      """
      format: 1
      problem:
        code:  {type: string, measure: %s, weight: 3}
        parts: {type: set, open: true}
        size:  {type: number, range: [0, 10], measure: {below: {constant: 0.2}}}
      solution:
        out: {type: number}
      retrieval:
        fishAndShrink: true
      """;

  @Property(seed = "1", tries = 15)
  void itGivesTheScansAnswerWithGapsRegionsAndOtherWeights(@ForAll long seed) {
    Random random = new Random(seed);
    Domain domain = Domain.parse(YAML.formatted("{edit-distance: 9}"), "codes");
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases(random, 300, 0.1));
    for (int i = 0; i < 8; i++) {
      Query query =
          new Query(
              problem(random, 0.3),
              1 + random.nextInt(12),
              domain.similarity().adjusted(Map.of("parts", 0.0 + random.nextInt(4)), List.of()));
      assertThat(base.retrieve(query)).isEqualTo(base.scan(query));
    }
  }

  @Test
  void onClusteredCasesItNeedsUnderHalfTheComparisonsEvenWithThoseOfItsBuoys() {
    AtomicInteger comparisons = new AtomicInteger();
    Measure counted =
        new Measure() {
          @Override
          public double score(Value query, Value stored) {
            comparisons.incrementAndGet();
            return new StringMeasure.EditsUpTo(12).score(query, stored);
          }

          @Override
          public boolean isMetric() {
            return true;
          }
        };
    Domain domain = Domain.parse(YAML.formatted("{edit-distance: 12}"), "codes");
    Similarity similarity =
        new Similarity(
                List.of(new Criterion(domain.vocabulary().require("code"), 1, 0.5, counted)),
                List.of(),
                new Aggregation.Mean())
            .using(domain.similarity().tactics());
    Random random = new Random(1);
    CaseBase base = CaseBase.of(domain.vocabulary(), similarity, cases(random, 400, 0));
    for (int i = 0; i < 100; i++) {
      assertThat(base.nearest(new Query(problem(random, 0), 5, similarity))).hasSize(5);
    }
    assertThat(comparisons.get()).isLessThan(100 * 400 / 2);
  }

  @Test
  void itIsRefusedWhereItWouldMissCases() {
    for (String measure : List.of("edit-distance", "jaro-winkler", "n-gram")) {
      assertThatThrownBy(() -> Domain.parse(YAML.formatted(measure), "codes"))
          .hasMessageContaining("domain.yaml:9: Fish and Shrink needs a metric")
          .hasMessageContaining("of code.");
    }
    assertThatThrownBy(
            () ->
                Domain.parse(
                    YAML.formatted("{edit-distance: 9}") + "bayes: {retrieval: auto}", "codes"))
        .hasMessageContaining("Bayesian");
  }

  private static List<Case> cases(Random random, int count, double gaps) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Case(
                    "c" + i, problem(random, gaps), new Values(Map.of("out", new Value.Real(i)))))
        .toList();
  }

  /** A code is one of ten, with a letter changed. */
  private static Values problem(Random random, double gaps) {
    char[] code =
        new Random(random.nextInt(10))
            .ints(12, 'a', 'z')
            .mapToObj(Character::toString)
            .collect(joining())
            .toCharArray();
    code[random.nextInt(code.length)] = (char) ('a' + random.nextInt(26));
    Map<String, Value> values =
        new HashMap<>(
            Map.of(
                "code",
                new Value.Symbol(new String(code)),
                "parts",
                new Value.Items(
                    random
                        .ints(3, 0, 6)
                        .distinct()
                        .sorted()
                        .mapToObj(part -> "p" + part)
                        .toList())));
    values.replaceAll(
        (name, value) ->
            random.nextDouble() >= gaps
                ? value
                : random.nextBoolean() || name.equals("parts")
                    ? Value.UNKNOWN
                    : Value.oneOf(List.of(value, new Value.Symbol("other"))));
    values.put("size", new Value.Real(random.nextInt(10)));
    return new Values(values);
  }
}
