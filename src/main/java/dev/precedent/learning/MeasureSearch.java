package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.PinnedSettings;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Feature;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Chooses the local measures and Minkowski's p, with the best weights for each choice. */
final class MeasureSearch {
  private static final int CASES = 5_000;
  private static final int NEIGHBOURS = 50;

  /** Cases from anywhere, which keep a weight from falling until they would be neighbours. */
  private static final int STRANGERS = 10;

  private static final int CONTESTS = 600;
  private static final double PRIOR = 2;

  /** A plainer choice stays unless another lowers the loss by this part. */
  private static final double MARGIN = 0.01;

  private enum Shape {
    AUTHORED,
    LINEAR,
    EXPONENTIAL
  }

  private record Choice(Shape shape, boolean tables, double p) {}

  private record Tried(Choice choice, Tuning tuning, double loss) {}

  private final Examples examples;
  private final Tuning start;
  private final long seed;

  private final List<Criterion> criteria;

  /** Each case's value for each of those. */
  private final List<Value[]> rows;

  private final Map<String, NumberSpread> spreads = new HashMap<>();
  private final Map<String, Tuning.Local> tables = new HashMap<>();
  private final CaseBase base;
  private final int[] probes;
  private final List<int[]> rivals;

  private MeasureSearch(Examples all, Tuning start, long seed) {
    examples = all.atMost(CASES, seed);
    this.start = start;
    this.seed = seed;
    Domain domain = start.applyTo(all.domain);
    List<Values> problems = examples.problems(domain.vocabulary());
    criteria =
        domain.similarity().criteria().stream()
            .sorted(Comparator.comparing(Criterion::name))
            .toList();
    rows = problems.parallelStream().map(each -> RankingExample.values(criteria, each)).toList();
    for (Criterion criterion : criteria) {
      Attribute attribute = criterion.attribute();
      if (!domain.pins().measures().contains(attribute.name())) {
        ValueDifferences.table(attribute, examples, problems)
            .ifPresent(table -> tables.put(attribute.name(), table));
        if (attribute.isNumber()) {
          Optional.of(new NumberSpread(Feature.positions(attribute, problems)))
              .filter(NumberSpread::varies)
              .ifPresent(spread -> spreads.put(attribute.name(), spread));
        }
      }
    }
    probes = examples.draw(CONTESTS, seed);
    Domain plain = measured(new Choice(Shape.LINEAR, false, 1)).applyTo(all.domain);
    base = CaseBase.of(plain.vocabulary(), plain.similarity(), examples.cases);
    rivals = rivals(plain);
  }

  /** Improves on a tuning that has its virtual attributes and a first weight for each attribute. */
  static Tuning improve(Examples examples, Tuning start, long seed) {
    MeasureSearch search = new MeasureSearch(examples, start, seed);
    Tried best =
        search.attempt(new Choice(Shape.AUTHORED, false, power(examples.domain.similarity())));
    if (!search.spreads.isEmpty()) {
      double p = best.choice.p;
      best =
          search.better(
              best, new Choice(Shape.LINEAR, false, p), new Choice(Shape.EXPONENTIAL, false, p));
    }
    if (!search.tables.isEmpty()) {
      best = search.better(best, new Choice(best.choice.shape, true, best.choice.p));
    }
    if (!examples.domain.pins().settings().contains("aggregate")) {
      best = search.better(best, new Choice(best.choice.shape, best.choice.tables, 2));
    }
    return best.tuning;
  }

  /**
   * The power to which an aggregation raises each distance; 1 stands in for a minimum or a maximum.
   */
  static double power(Similarity similarity) {
    return similarity.aggregation() instanceof Aggregation.Minkowski minkowski
        ? Math.min(4, minkowski.p())
        : 1;
  }

  /**
   * A tuning with other weights for the criteria that are not pinned; without any pin their mean is
   * 1.
   */
  static Tuning weighted(
      Tuning tuning, List<Criterion> criteria, double[] weights, PinnedSettings pins) {
    boolean anchored = criteria.stream().anyMatch(each -> pins.weights().contains(each.name()));
    double unit = anchored ? 1 : StatUtils.mean(weights);
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>(tuning.attributes());
    for (int term = 0; term < weights.length; term++) {
      String name = criteria.get(term).name();
      Tuning.Tuned old = attributes.getOrDefault(name, Tuning.Tuned.NONE);
      if (!pins.weights().contains(name)) {
        double weight = Math.max(0.001, Math.min(Similarity.MAX_WEIGHT, weights[term] / unit));
        attributes.put(name, old.with(Numbers.significant(weight, 3), old.measure()));
      }
    }
    return new Tuning(attributes, tuning.minkowski());
  }

  static boolean[] free(List<Criterion> criteria, PinnedSettings pins) {
    boolean[] free = new boolean[criteria.size()];
    IntStream.range(0, free.length)
        .forEach(term -> free[term] = !pins.weights().contains(criteria.get(term).name()));
    return free;
  }

  private Tried better(Tried best, Choice... choices) {
    return Stream.of(choices)
        .parallel()
        .map(this::attempt)
        .filter(tried -> tried.loss < best.loss - MARGIN * Math.abs(best.loss))
        .min(Comparator.comparingDouble(Tried::loss))
        .orElse(best);
  }

  private Tried attempt(Choice choice) {
    Tuning tuning = measured(choice);
    PinnedSettings pins = examples.domain.pins();
    List<Criterion> measured =
        base.fit(tuning.applyTo(examples.domain).similarity()).criteria().stream()
            .sorted(Comparator.comparing(Criterion::name))
            .toList();
    List<RankingExample> contests =
        IntStream.range(0, probes.length)
            .parallel()
            .mapToObj(i -> contest(probes[i], rivals.get(i), measured, choice.p))
            .toList();
    WeightTuner tuner =
        new WeightTuner(
            contests,
            measured.stream().mapToDouble(Criterion::weight).toArray(),
            free(measured, pins),
            PRIOR,
            seed);
    return new Tried(choice, weighted(tuning, measured, tuner.weights, pins), tuner.loss);
  }

  private Tuning measured(Choice choice) {
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>(start.attributes());
    for (Criterion criterion : criteria) {
      NumberSpread spread = spreads.get(criterion.name());
      Tuning.Local measure = choice.tables ? tables.get(criterion.name()) : null;
      if (spread != null && choice.shape == Shape.LINEAR) {
        measure = Tuning.Local.linear(Numbers.significant(5 * spread.typical(), 3));
      } else if (spread != null && choice.shape == Shape.EXPONENTIAL) {
        measure = Tuning.Local.exponential(Numbers.significant(spread.typical(), 3));
      }
      Tuning.Tuned old = attributes.getOrDefault(criterion.name(), Tuning.Tuned.NONE);
      if (measure != null) {
        attributes.put(criterion.name(), old.with(old.weight(), measure));
      }
    }
    boolean authored =
        choice.p == power(examples.domain.similarity())
            || examples.domain.pins().settings().contains("aggregate");
    return new Tuning(attributes, authored ? null : choice.p);
  }

  /**
   * For each probe, the places of its nearest cases and of a few strangers; none is its relative.
   */
  private List<int[]> rivals(Domain domain) {
    Map<String, Integer> places = examples.places();
    IntFunction<Filter> unrelated = examples.strangers();
    return IntStream.of(probes)
        .parallel()
        .mapToObj(
            probe ->
                IntStream.concat(
                        base
                            .nearest(
                                new Query(
                                    examples.cases.get(probe).problem(),
                                    NEIGHBOURS,
                                    domain.similarity(),
                                    unrelated.apply(probe)))
                            .stream()
                            .mapToInt(each -> requireNonNull(places.get(each.id()))),
                        new SplittableRandom(seed + probe)
                            .ints(STRANGERS, 0, examples.size() - 1)
                            .map(i -> i < probe ? i : i + 1))
                    .filter(rival -> examples.families[rival] != examples.families[probe])
                    .distinct()
                    .toArray())
        .toList();
  }

  private RankingExample contest(int probe, int[] others, List<Criterion> measured, double p) {
    return examples.contest(
        probe,
        others,
        RankingExample.distances(
            measured, p, rows.get(probe), IntStream.of(others).mapToObj(rows::get).toList()));
  }
}
