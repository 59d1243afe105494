package dev.precedent.retrieval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.TopicLearner;
import dev.precedent.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ContentIndexTest {
  private static final Map<String, List<String>> MEASURES =
      Map.of(
          "type: text", List.of("tf-idf", "bm25", "{tf-idf: {grams: 0}}", "{bm25: {words: false}}"),
          "length: 3", List.of("cosine", "{euclidean: 0.5}"),
          "type: graph", List.of("edit-distance", "weisfeiler-lehman"),
          "type: image", List.of("{pixels: 4}", "texture"));
  private static final List<String> SERIES =
      List.of(
          "{dtw: 0.2}",
          "{minkowski: 1}",
          "minkowski",
          "{minkowski: inf}",
          "{dtw: {ignore: [offset, scale], slopes: true}}");
  private static final List<String> AGGREGATES =
      List.of("mean", "mean", "{minkowski: 2}", "minimum", "maximum", "root-mean-square");
  private static final List<Case> CASES = Samples.cases(new Random(1), 260);

  @Property(tries = 40, seed = "1")
  void theIndexEqualsTheScanThroughEdits(@ForAll long seed) {
    Random random = new Random(seed);
    Function<List<String>, String> pick = all -> all.get(random.nextInt(all.size()));
    String yaml =
        Samples.DOMAIN.replace("{dtw: 0.2}", pick.apply(SERIES))
            + "retrieval: {aggregate: "
            + pick.apply(AGGREGATES)
            + "}";
    for (String type : new TreeSet<>(MEASURES.keySet())) {
      yaml = yaml.replace(type, type + ", measure: " + pick.apply(MEASURES.get(type)));
    }
    Domain domain = Domain.parse(yaml, "d");
    Similarity similarity =
        random.nextBoolean() ? domain.similarity() : withTopics(domain.similarity());
    List<Case> cases =
        CASES.stream()
            .map(each -> each.with(gappy(each.problem().known(), 0.1, random), each.solution()))
            .toList();
    CaseBase empty = CaseBase.empty(domain.vocabulary(), similarity, 60);
    CaseBase.Edit first = empty.edit();
    cases.subList(0, 200).forEach(first::add);
    CaseBase before = random.nextBoolean() ? Reopening.of(first.commit(1), empty) : first.commit(1);
    CaseBase.Edit second = before.edit();
    cases.subList(0, 5).forEach(second::remove);
    cases.subList(200, 260).forEach(second::add);
    CaseBase after = second.commit(2);
    CaseBase anew = CaseBase.of(domain.vocabulary(), similarity, cases.subList(5, 260));

    for (int i = 0; i < 6; i++) {
      Map<String, Value> problem =
          random.nextBoolean()
              ? Samples.problem(random)
              : CASES.get(random.nextInt(260)).problem().known();
      Query query = new Query(gappy(problem, i / 6.0, random), random.nextInt(1, 6), similarity);
      assertThat(before.retrieve(query)).isEqualTo(before.scan(query));
      assertThat(after.retrieve(query)).isEqualTo(anew.scan(query));
    }
  }

  @Property(tries = 6, seed = "2")
  void textsAreFoundAsByTheScanWhileEachChangeMovesTheirWeights(@ForAll long seed) {
    Random random = new Random(seed);
    Domain domain =
        Domain.parse(
            "format: 1\nproblem: {note: {type: text, measure: %s}}\nsolution: {fault: {type: category, values: [leak, wear]}}"
                .formatted(random.nextInt(3) == 0 ? "bm25" : "{tf-idf: {grams: 0}}"),
            "d");
    Supplier<Values> note =
        () ->
            new Values(
                Map.of(
                    "note",
                    new Value.Symbol(
                        Stream.generate(() -> "w" + (int) Math.pow(400, random.nextDouble()))
                            .limit(random.nextInt(1, 9))
                            .collect(Collectors.joining(" ")))));
    List<Case> current = new ArrayList<>();
    CaseBase base = CaseBase.empty(domain.vocabulary(), domain.similarity(), 40);
    for (int revision = 1; revision <= 40; revision++) {
      CaseBase.Edit edit = base.edit();
      if (revision % 4 == 0) {
        edit.remove(current.remove(random.nextInt(current.size())));
      }
      for (int i = revision == 1 ? 1500 : random.nextInt(2); i > 0; i--) {
        current.add(
            new Case(revision + "-" + i, note.get(), CASES.get(0).solution(), "", revision));
        edit.add(current.get(current.size() - 1));
      }
      base = edit.commit(revision);
      Query query = new Query(note.get(), 5, domain.similarity());

      assertThat(base.retrieve(query))
          .isEqualTo(CaseBase.of(domain.vocabulary(), domain.similarity(), current).scan(query));
    }
  }

  @Test
  void aRareWordCountsMoreThanACommonOne() {
    Domain domain = Domain.parse(Samples.DOMAIN, "d");
    List<String> notes = List.of("pump hot", "pump old", "pump new", "pump big", "leak bad");
    CaseBase base =
        CaseBase.of(
            domain.vocabulary(),
            domain.similarity(),
            notes.stream()
                .map(
                    note ->
                        new Case(
                            note,
                            new Values(Map.of("note", new Value.Symbol(note))),
                            CASES.get(0).solution()))
                .toList());

    Precedent best =
        base.retrieve(
                new Query(
                    new Values(Map.of("note", new Value.Symbol("pump leak"))),
                    1,
                    domain.similarity()))
            .get(0)
            .precedent();

    // Each word has five terms or four, and a term in n of the five texts weighs 1 + ln (6 / (n +
    // 1)).
    double common = 1 + Math.log(6.0 / 5);
    double rare = 1 + Math.log(6.0 / 2);
    assertThat(best.id()).isEqualTo("leak bad");
    assertThat(best.similarity())
        .isCloseTo(
            5 * rare * rare / Math.sqrt(5 * (common * common + rare * rare) * 9 * rare * rare),
            within(1e-9));
  }

  private static Values gappy(Map<String, Value> problem, double gaps, Random random) {
    Map<String, Value> kept = new TreeMap<>(problem);
    kept.replaceAll(
        (name, value) ->
            random.nextDouble() >= gaps
                ? value
                : random.nextInt(8) == 0 ? Value.ANY : Value.UNKNOWN);
    return new Values(kept);
  }

  private static Similarity withTopics(Similarity similarity) {
    return similarity.measuring(
        criterion ->
            criterion.measure() instanceof TextMeasure text
                ? text.knowing(
                    TopicLearner.learn(
                        Samples.WORDS.stream()
                            .map(word -> text.analysis().terms(word + " seal"))
                            .toList(),
                        IntStream.range(0, Samples.WORDS.size())
                            .mapToObj(i -> new int[] {i % 3})
                            .toArray(int[][]::new),
                        TopicLearner.Penalty.RIDGE))
                : criterion.measure());
  }
}
