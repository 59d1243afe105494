package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Relatives;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.Filter;
import dev.precedent.statistics.Bins;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Targets;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases to learn from, with their solutions as classes and as numbers on one scale. */
final class Examples {
  final Domain domain;
  final List<Case> cases;

  /** Each case's class, from 0; all 0 for a solution without categories. */
  final int[] labels;

  final int classes;

  /** Each case's family, from 0: its relatives are never on the other side of a split. */
  final int[] families;

  /** The solution's numbers that differ between the cases. */
  final List<Attribute> numbers = new ArrayList<>();

  /**
   * For each of those, each case's distance from the mean in standard deviations; NaN if unknown.
   */
  final double[][] scaled;

  /** The same as they are, and their standard deviations. */
  final List<double[]> values = new ArrayList<>();

  final List<Double> deviations = new ArrayList<>();

  private final Supplier<List<Values>> wholes;

  /** The attributes that earlier learnings found telling. */
  final Set<String> telling;

  /** For each set, list and text of the solution, the parts of each case. */
  final List<PartCodes> parts;

  /**
   * The domain is the authored one. Only cases with a solution and without constraints are kept,
   * each as it is before the rules act. An accepted estimate is no example.
   *
   * @param group an attribute whose cases are related too, or empty
   */
  static Examples of(Domain domain, List<Case> cases, String group) {
    return of(domain, cases, group, Set.of());
  }

  static Examples of(Domain domain, List<Case> cases, String group, Set<String> telling) {
    boolean estimates = domain.vocabulary().solutionKind() == SolutionKind.NUMBERS;
    List<Case> solved =
        cases.stream()
            .filter(each -> each.canAnswer() && !each.isConstrained())
            .filter(each -> !estimates || !each.provenance().isAccepted())
            .map(each -> each.with(each.problem(), each.basis()).from(Provenance.NONE))
            .toList();
    return new Examples(domain, solved, Relatives.families(solved, domain, group), telling);
  }

  private Examples(Domain domain, List<Case> cases, int[] families, Set<String> telling) {
    this.telling = telling;
    Map<Integer, Integer> renumbered = new HashMap<>();
    int[] dense =
        IntStream.of(families)
            .map(each -> renumbered.computeIfAbsent(each, any -> renumbered.size()))
            .toArray();
    // One family could not be split at all.
    this.families = renumbered.size() > 1 ? dense : IntStream.range(0, dense.length).toArray();
    this.domain = domain;
    this.cases = cases;
    Vocabulary vocabulary = domain.vocabulary();
    Map<Values, Integer> seen = new HashMap<>();
    labels =
        cases.stream()
            .mapToInt(
                each ->
                    seen.computeIfAbsent(vocabulary.classOf(each.solution()), any -> seen.size()))
            .toArray();
    classes = seen.size();
    List<double[]> columns = new ArrayList<>();
    for (Attribute attribute : vocabulary.solution()) {
      double[] own =
          cases.stream()
              .mapToDouble(each -> each.solution().number(attribute.name()).orElse(Double.NaN))
              .toArray();
      NumberSpread spread = new NumberSpread(own);
      if (spread.varies()) {
        numbers.add(attribute);
        values.add(own);
        deviations.add(spread.deviation);
        columns.add(DoubleStream.of(own).map(x -> (x - spread.mean) / spread.deviation).toArray());
      }
    }
    scaled = columns.toArray(double[][]::new);
    wholes =
        new Lazy<>(
            () ->
                cases.stream()
                    .map(each -> vocabulary.derive(each.problem()).with(each.solution().known()))
                    .toList());
    parts =
        domain.composites().stream()
            .map(each -> new PartCodes(each, cases))
            .filter(PartCodes::varies)
            .toList();
  }

  /** Whether their solutions differ. */
  boolean vary() {
    return classes > 1 || !numbers.isEmpty() || !parts.isEmpty();
  }

  int size() {
    return cases.size();
  }

  /** The cases at some places. */
  Examples only(int[] places) {
    return new Examples(
        domain,
        IntStream.of(places).mapToObj(cases::get).toList(),
        IntStream.of(places).map(i -> families[i]).toArray(),
        telling);
  }

  /** For the case at a place, a filter that hides it and its relatives. */
  IntFunction<Filter> strangers() {
    Map<String, Integer> places = places();
    return place ->
        new Filter(0, null, id -> families[requireNonNull(places.get(id))] == families[place]);
  }

  /** Each case's place, by its id. */
  Map<String, Integer> places() {
    return IntStream.range(0, size())
        .boxed()
        .collect(Collectors.toMap(i -> cases.get(i).id(), i -> i));
  }

  /** Each case's problem, with the virtual attributes of a vocabulary. */
  List<Values> problems(Vocabulary vocabulary) {
    return cases.parallelStream().map(each -> vocabulary.derive(each.problem())).toList();
  }

  /** A case's problem and its solution together. */
  Values whole(int place) {
    return wholes.get().get(place);
  }

  Targets targets() {
    return new Targets(
        labels,
        classes,
        families,
        Stream.concat(
                Stream.of(scaled)
                    .map(each -> DoubleStream.of(each).map(x -> Double.isNaN(x) ? 0 : x).toArray()),
                parts.stream().flatMap(PartCodes::sketch))
            .toArray(double[][]::new));
  }

  /** One case's contest among some others, which lie at these distances from it. */
  RankingExample contest(int probe, int[] others, float[][] distances) {
    double[] right = new double[classes > 1 || !parts.isEmpty() ? others.length : 0];
    Arrays.setAll(
        right,
        i ->
            labels[others[i]] != labels[probe]
                ? 0
                : parts.stream()
                    .mapToDouble(each -> each.likeness(probe, others[i]))
                    .average()
                    .orElse(1));
    return new RankingExample(
        distances,
        right,
        Stream.of(scaled)
            .filter(column -> !Double.isNaN(column[probe]))
            .map(
                column ->
                    IntStream.of(others)
                        .mapToDouble(i -> (Double.isNaN(column[i]) ? 0 : column[i]) - column[probe])
                        .toArray())
            .toArray(double[][]::new));
  }

  /** Each case's class or, without any, the bin of its first number or one of its items. */
  int[] strata() {
    if (classes > 1 || (numbers.isEmpty() && parts.isEmpty())) {
      return labels;
    } else if (numbers.isEmpty()) {
      return parts.get(0).strata();
    }
    List<Value> first =
        cases.stream().map(each -> each.solution().get(numbers.get(0).name())).toList();
    Bins bins = new Bins(numbers.get(0).type(), first, 8);
    return first.stream().mapToInt(value -> bins.of(value) + 1).toArray();
  }

  /**
   * The places of at most so many cases, drawn from each class in turn so that rare ones are kept.
   */
  int[] draw(int count, long seed) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, size()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    int[] taken = new int[classes];
    int[] turn = new int[size()];
    order.forEach(i -> turn[i] = taken[labels[i]]++);
    order.sort(Comparator.comparingInt(i -> turn[i]));
    return order.stream().limit(count).mapToInt(Integer::intValue).sorted().toArray();
  }

  /** At most so many of these, as {@link #draw} gives them. */
  Examples atMost(int count, long seed) {
    return size() <= count ? this : only(draw(count, seed));
  }
}
