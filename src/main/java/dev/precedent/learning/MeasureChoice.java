package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Picture;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.ImageMeasure;
import dev.precedent.similarity.text.Meaning;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.support.Lazy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Chooses the measure of each text, series, vector, graph and image, and of names. Each is judged
 * alone, by how well it puts the right cases first.
 */
final class MeasureChoice {
  private static final int CASES = 2_000;
  private static final int CONTESTS = 300;
  private static final int RIVALS = 40;

  /** The lead, in standard errors, that another measure needs over the usual one. */
  private static final double CONVINCING = 1;

  private static final Map<String, List<String>> MEASURES =
      Map.of(
          "text",
          List.of(
              "{tf-idf: {grams: 0}}",
              "{tf-idf: {words: false}}",
              "{tf-idf: {grams: 4}}",
              "bm25",
              "{bm25: {grams: 0}}"),
          "series",
          List.of(
              "{minkowski: 1}",
              "{minkowski: inf}",
              "{minkowski: {ignore: offset}}",
              "{minkowski: {ignore: [offset, scale]}}",
              "{dtw: 0.03}",
              "{dtw: 0.1}",
              "{dtw: {window: 0.1, ignore: [offset, scale]}}",
              "{dtw: {window: 0.1, slopes: true, ignore: scale}}"),
          "vector",
          List.of("euclidean"),
          "graph",
          List.of(
              "{weisfeiler-lehman: 1}",
              "{weisfeiler-lehman: 2}",
              "{weisfeiler-lehman: 5}",
              "edit-distance"),
          "image",
          List.of("{pixels: 8}", "{pixels: 32}", "texture", "shape"));

  private static final List<String> BY_MEANING =
      List.of("{tf-idf: {meaning: 0.5}}", "{bm25: {meaning: 0.5}}", "meaning");

  /**
   * The sentence model reads every case's text when a domain is opened, and so is tried only where
   * the different texts have at most so many letters, with {@link #LETTERS_A_TEXT} more for each.
   */
  private static final int MOST_LETTERS = 150_000;

  private static final int LETTERS_A_TEXT = 40;

  private final Examples examples;
  private final long seed;
  private final CaseBase base;
  private final List<Values> problems;

  private MeasureChoice(Examples all, long seed) {
    examples = all.atMost(CASES, seed);
    this.seed = seed;
    base = CaseBase.of(all.domain.vocabulary(), all.domain.similarity(), examples.cases);
    problems = examples.problems(all.domain.vocabulary());
  }

  /** By attribute, the measures that do better than the usual ones. */
  static Map<String, Tuning.Local> choose(Examples all, long seed) {
    Supplier<MeasureChoice> choice = new Lazy<>(() -> new MeasureChoice(all, seed));
    Map<String, Tuning.Local> chosen = new HashMap<>();
    for (Criterion criterion : all.domain.similarity().criteria()) {
      List<String> others =
          isNames(criterion.attribute(), all)
              ? List.of("n-gram")
              : others(criterion.attribute(), all);
      if (!others.isEmpty() && !all.domain.pins().measures().contains(criterion.name())) {
        choice
            .get()
            .best(criterion, others)
            .ifPresent(measure -> chosen.put(criterion.name(), measure));
      }
    }
    return chosen;
  }

  private static List<String> others(Attribute attribute, Examples all) {
    List<String> others = MEASURES.getOrDefault(attribute.type().keyword(), List.of());
    boolean meant =
        attribute.type() instanceof Type.Prose prose
            && prose.language().equals(Type.Prose.ENGLISH)
            && all.cases.stream()
                    .flatMap(each -> each.problem().text(attribute.name()).stream())
                    .distinct()
                    .mapToLong(text -> text.length() + LETTERS_A_TEXT)
                    .sum()
                <= MOST_LETTERS
            && Meaning.isAvailable();
    return meant ? Stream.concat(others.stream(), BY_MEANING.stream()).toList() : others;
  }

  /**
   * Whether a category has too many values for a table, and those are phrases whose words may bear
   * on the items.
   */
  private static boolean isNames(Attribute attribute, Examples all) {
    List<String> values =
        all.parts.isEmpty() || !Composite.isNaming(attribute)
            ? List.of()
            : all.cases.stream()
                .flatMap(each -> each.problem().text(attribute.name()).stream())
                .distinct()
                .toList();
    return values.size() > ValueDifferences.MOST_VALUES
        && 2 * values.stream().filter(each -> each.contains(" ")).count() > values.size();
  }

  private Optional<Tuning.Local> best(Criterion usual, List<String> others) {
    int[] probes =
        IntStream.of(examples.draw(CONTESTS, seed))
            .filter(i -> problems.get(i).get(usual.name()).isKnown())
            .toArray();
    if (probes.length < 2) {
      return Optional.empty();
    }
    double[] plain = losses(usual, probes);
    return others.stream()
        .map(Tuning.Local::written)
        .map(
            local ->
                Map.entry(
                    local, losses(usual.measuring(local.on(usual.attribute().type())), probes)))
        .filter(tried -> NumberSpread.lead(plain, tried.getValue()) > CONVINCING)
        .min(Comparator.comparingDouble(tried -> StatUtils.sum(tried.getValue())))
        .map(Map.Entry::getKey);
  }

  /** Each probe's loss among the cases that this measure itself finds nearest. */
  private double[] losses(Criterion criterion, int[] probes) {
    Similarity alone = new Similarity(List.of(criterion), List.of(), new Aggregation.Mean());
    // Else each search would work out, or wait for, the same descriptions one after another.
    if (criterion.measure() instanceof ImageMeasure describing) {
      problems.parallelStream()
          .map(each -> each.get(criterion.name()))
          .filter(Picture.class::isInstance)
          .forEach(each -> describing.description((Picture) each));
    }
    Map<String, Integer> places = examples.places();
    IntFunction<Filter> unrelated = examples.strangers();
    List<RankingExample> contests =
        IntStream.of(probes)
            .parallel()
            .mapToObj(
                probe -> {
                  List<Neighbour> rivals =
                      base.nearest(
                          new Query(problems.get(probe), RIVALS, alone, unrelated.apply(probe)));
                  return examples.contest(
                      probe,
                      rivals.stream()
                          .mapToInt(each -> requireNonNull(places.get(each.id())))
                          .toArray(),
                      rivals.stream()
                          .map(each -> new float[] {(float) (1 - each.similarity())})
                          .toArray(float[][]::new));
                })
            .toList();
    double[] sharpness =
        new WeightTuner(contests, new double[] {1}, new boolean[1], 0, seed).scaled;
    return contests.stream().mapToDouble(each -> each.loss(sharpness, new double[1])).toArray();
  }
}
