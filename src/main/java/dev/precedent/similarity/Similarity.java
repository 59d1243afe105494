package dev.precedent.similarity;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.statistics.bayes.CaseNetwork;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A domain's similarity: which attributes count, how each is scored, and how the scores combine.
 */
public final class Similarity {
  /** The greatest weight of an attribute or a group. */
  public static final double MAX_WEIGHT = 1e9;

  private final List<Criterion> declared;
  private final List<Group> groups;
  private final Aggregation aggregation;
  private final List<Criterion> criteria;
  private final Optional<CaseNetwork> network;
  private final RetrievalTactics tactics;
  private final boolean readsTexts;
  private final Map<String, Group> groupOf = new HashMap<>();
  private final Map<String, Double> importance = new HashMap<>();

  /**
   * The criteria by group and name, so that the order of columns cannot change a digit of a sum.
   */
  final List<Criterion> inOrderOfSum;

  /** For each of the criteria, its place in that order. */
  final int[] places;

  /** Takes every attribute that can be compared, also those with a weight of 0. */
  public Similarity(List<Criterion> declared, List<Group> groups, Aggregation aggregation) {
    this(declared, groups, aggregation, Optional.empty(), RetrievalTactics.DEFAULT);
  }

  private Similarity(
      List<Criterion> declared,
      List<Group> groups,
      Aggregation aggregation,
      Optional<CaseNetwork> network,
      RetrievalTactics tactics) {
    this.network = network;
    this.tactics = tactics;
    this.declared = List.copyOf(declared);
    this.groups = List.copyOf(groups);
    this.aggregation = aggregation;
    groups.forEach(group -> group.members().forEach(member -> groupOf.put(member, group)));
    criteria =
        declared.stream()
            .filter(each -> each.weight() > 0 && group(each).map(Group::weight).orElse(1.0) > 0)
            .toList();
    readsTexts = criteria.stream().anyMatch(each -> each.measure() instanceof TextMeasure);
    if (criteria.isEmpty()) {
      throw new InputException("every weight is 0, so retrieval has nothing to compare.");
    }
    Function<Criterion, String> part = each -> group(each).map(Group::name).orElse(each.name());
    inOrderOfSum =
        criteria.stream()
            .sorted(Comparator.comparing(part).thenComparing(Criterion::name))
            .toList();
    List<String> summed = inOrderOfSum.stream().map(Criterion::name).toList();
    places = criteria.stream().mapToInt(each -> summed.indexOf(each.name())).toArray();
    Map<String, Double> sums =
        inOrderOfSum.stream()
            .collect(Collectors.groupingBy(part, Collectors.summingDouble(Criterion::weight)));
    ToDoubleFunction<Criterion> spread =
        each ->
            group(each).map(Group::weight).orElse(each.weight())
                * each.weight()
                / sums.getOrDefault(part.apply(each), 0.0);
    double total = inOrderOfSum.stream().mapToDouble(spread).sum();
    criteria.forEach(each -> importance.put(each.name(), spread.applyAsDouble(each) / total));
  }

  /** The attributes that count, in the vocabulary's order. */
  public List<Criterion> criteria() {
    return criteria;
  }

  /** Prepares to compare cases with a problem whose virtual attributes are computed. */
  public Comparison against(Values problem) {
    return new Comparison(this, problem);
  }

  /** An attribute's part of the total weight; a group's weight is spread over its members. */
  public double importance(String attribute) {
    return importance.getOrDefault(attribute, 0.0);
  }

  /** Whether a problem's value can tell cases apart, as neither unknown nor "any" can. */
  public static boolean tells(Value value) {
    return value.isKnown() && !(value instanceof Value.Any);
  }

  /** The part of the total weight that a problem supplies. */
  public double coverage(Values problem) {
    double given = 0;
    for (Criterion criterion : inOrderOfSum) {
      given += tells(problem.get(criterion.name())) ? importance(criterion.name()) : 0;
    }
    return Comparison.round(given);
  }

  /**
   * This similarity as one query wants it.
   *
   * @param weights other weights, by the name of an attribute or a group
   * @param perspective the only groups to compare; empty for everything
   */
  public Similarity adjusted(Map<String, Double> weights, List<String> perspective) {
    if (weights.isEmpty() && perspective.isEmpty()) {
      return this;
    }
    List<String> groupNames = groups.stream().map(Group::name).toList();
    List<String> names =
        Stream.concat(declared.stream().map(Criterion::name), groupNames.stream()).toList();
    Map<String, Double> changed = new HashMap<>();
    if (!perspective.isEmpty()) {
      List<String> chosen =
          perspective.stream().map(name -> find(name, groupNames, "group")).toList();
      names.stream()
          .filter(name -> !groupOf.containsKey(name) && !chosen.contains(name))
          .forEach(name -> changed.put(name, 0.0));
      groups.stream()
          .filter(group -> group.weight() == 0 && chosen.contains(group.name()))
          .forEach(group -> changed.put(group.name(), 1.0));
    }
    weights.forEach(
        (name, weight) -> {
          if (!(weight >= 0 && weight <= MAX_WEIGHT)) {
            throw new InputException(
                "the weight of "
                    + name
                    + " must be from 0 to "
                    + Numbers.exact(MAX_WEIGHT)
                    + ", not "
                    + weight
                    + ".");
          }
          changed.put(find(name, names, "group or comparable attribute"), weight);
        });
    return new Similarity(
        declared.stream()
            .map(
                each ->
                    new Criterion(
                        each.attribute(),
                        changed.getOrDefault(each.name(), each.weight()),
                        each.unknown(),
                        each.measure()))
            .toList(),
        groups.stream()
            .map(
                each ->
                    new Group(
                        each.name(),
                        changed.getOrDefault(each.name(), each.weight()),
                        each.aggregation(),
                        each.members()))
            .toList(),
        aggregation,
        network,
        tactics);
  }

  /**
   * This similarity, where a value that differs or is missing scores its probability under a
   * network.
   */
  public Similarity believing(CaseNetwork newNetwork) {
    return new Similarity(declared, groups, aggregation, Optional.of(newNetwork), tactics);
  }

  /** Whether a score depends on the other cases too, as a text's does on how rare its terms are. */
  public boolean readsTexts() {
    return readsTexts;
  }

  /** This similarity with other measures. */
  public Similarity measuring(Function<Criterion, Measure> measures) {
    return new Similarity(
        declared.stream().map(each -> each.measuring(measures.apply(each))).toList(),
        groups,
        aggregation,
        network,
        tactics);
  }

  /** This similarity, searched in another way. */
  public Similarity using(RetrievalTactics newTactics) {
    return new Similarity(declared, groups, aggregation, network, newTactics);
  }

  public RetrievalTactics tactics() {
    return tactics;
  }

  public Optional<CaseNetwork> network() {
    return network;
  }

  /** Every attribute that can be compared, also those with a weight of 0. */
  public List<Criterion> declared() {
    return declared;
  }

  public List<Group> groups() {
    return groups;
  }

  public Aggregation aggregation() {
    return aggregation;
  }

  Optional<Group> group(Criterion criterion) {
    return Optional.ofNullable(groupOf.get(criterion.name()));
  }

  private static String find(String typed, List<String> names, String kind) {
    return names.stream()
        .filter(name -> Spelling.fold(name).equals(Spelling.fold(typed)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "no "
                        + kind
                        + " "
                        + Spelling.quote(typed)
                        + "."
                        + Spelling.suggest(typed, names)));
  }
}
