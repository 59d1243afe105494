package dev.precedent.learning;

import dev.precedent.evaluation.Trial;
import dev.precedent.model.Case;
import dev.precedent.model.Item;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.similarity.Criterion;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds rules for items and categories: conditions under which nearly all cases have one, or lack
 * an item, and where the vote on held-out cases missed that.
 */
final class ValueRules {
  private static final int CASES = 5_000;
  private static final int MOST_VALUES = 60;
  private static final int CUTS = 10;
  private static final int MOST_RULES = 12;

  /** A condition needs so many families of cases, of which this part may be exceptions. */
  private static final int LEAST_SUPPORT = 10;

  private static final double EXCEPTIONS = 0.02;

  /** A rule must mend so many more held-out answers than it breaks. */
  private static final int LEAST_GAIN = 3;

  private final List<Case> cases;
  private final int[] families;
  private final List<Trial> trials;

  /** Something that is true of some of the cases, and of some of the trials. */
  private record Condition(String drl, String contrary, BitSet cases, BitSet trials) {}

  /**
   * A value of the solution, with the cases that state its attribute and have it, and the trials
   * that have it and got it.
   */
  private record Outcome(
      Attribute attribute,
      String value,
      BitSet stated,
      BitSet cases,
      BitSet truths,
      BitSet guesses) {}

  private record Found(
      Condition condition, Outcome outcome, boolean present, BitSet mended, int broken) {
    int gain() {
      return mended.cardinality() - broken;
    }
  }

  private ValueRules(Examples examples, List<Trial> trials) {
    cases = examples.cases;
    families = examples.families;
    this.trials = trials;
  }

  /** Neither the cases nor the trials hold any that the rules will be judged on. */
  static List<ValueRule> induce(Examples all, List<Trial> trials, Set<String> hidden) {
    Examples seen =
        all.only(
                IntStream.range(0, all.size())
                    .filter(i -> !hidden.contains(all.cases.get(i).id()))
                    .toArray())
            .atMost(CASES, 1);
    ValueRules search =
        new ValueRules(
            seen, trials.stream().filter(each -> !hidden.contains(each.held().id())).toList());
    List<Outcome> outcomes =
        all.domain.vocabulary().solution().stream().flatMap(search::outcomes).toList();
    List<Found> found = new ArrayList<>();
    for (Criterion criterion :
        outcomes.isEmpty() ? List.<Criterion>of() : all.domain.similarity().criteria()) {
      search
          .conditions(criterion.attribute())
          .forEach(
              condition ->
                  outcomes.forEach(
                      outcome -> search.test(condition, outcome).ifPresent(found::add)));
    }
    List<ValueRule> rules = new ArrayList<>();
    while (rules.size() < MOST_RULES && !found.isEmpty()) {
      Found best =
          Collections.max(
              found,
              Comparator.comparingInt(Found::gain)
                  .thenComparingInt(each -> each.condition.cases.cardinality()));
      rules.add(search.rule(best));
      BitSet done = (BitSet) best.mended.clone();
      found.stream()
          .filter(each -> each.outcome.equals(best.outcome))
          .forEach(each -> each.mended.andNot(done));
      // An item is only ever added or only ever taken, so that no two rules undo each other.
      found.removeIf(
          each ->
              each.gain() < LEAST_GAIN
                  || (each.outcome.equals(best.outcome) && each.present != best.present));
    }
    return rules;
  }

  private Optional<Found> test(Condition condition, Outcome outcome) {
    BitSet meeting = both(condition.cases, outcome.stated);
    int size = meeting.cardinality();
    int having = both(meeting, outcome.cases).cardinality();
    boolean present = 2 * having > size;
    if (size < LEAST_SUPPORT
        || Math.min(having, size - having) > EXCEPTIONS * size
        || (!present && !(outcome.attribute.type() instanceof Type.Tags))) {
      return Optional.empty();
    }
    BitSet changed =
        where(trials.size(), i -> condition.trials.get(i) && outcome.guesses.get(i) != present);
    BitSet mended = where(trials.size(), i -> changed.get(i) && outcome.truths.get(i) == present);
    return Optional.of(
            new Found(
                condition, outcome, present, mended, changed.cardinality() - mended.cardinality()))
        .filter(
            each ->
                each.gain() >= LEAST_GAIN
                    && meeting.stream().map(i -> families[i]).distinct().count() >= LEAST_SUPPORT);
  }

  private ValueRule rule(Found found) {
    Outcome outcome = found.outcome;
    BitSet met = found.condition.trials;
    ToDoubleFunction<IntPredicate> error =
        answer ->
            Numbers.significant(
                met.stream().filter(i -> answer.test(i) != outcome.truths.get(i)).count()
                    / (double) met.cardinality(),
                3);
    return new ValueRule(
        found.condition.drl,
        found.condition.contrary,
        outcome.attribute,
        outcome.value,
        found.present,
        follower(outcome),
        found.condition.cases.cardinality(),
        error.applyAsDouble(outcome.guesses::get),
        error.applyAsDouble(any -> found.present));
  }

  /** The step that most often follows one; empty if that is none, or if it is of no list. */
  private String follower(Outcome outcome) {
    Stream<String> next =
        outcome.cases.stream()
            .mapToObj(i -> values(cases.get(i).solution(), outcome.attribute))
            .map(
                plan -> plan.stream().skip(plan.indexOf(outcome.value) + 1L).findFirst().orElse(""))
            .filter(each -> each.isEmpty() || ValueRule.isPlain(each));
    return outcome.attribute.type().name() == TypeName.LIST
        ? commonest(next).findFirst().orElse("")
        : "";
  }

  private Stream<Outcome> outcomes(Attribute attribute) {
    BitSet stated =
        where(cases.size(), i -> cases.get(i).solution().get(attribute.name()).isKnown());
    List<List<String>> own =
        cases.stream().map(each -> values(each.solution(), attribute)).toList();
    List<List<String>> truths =
        trials.stream().map(each -> values(each.truth(), attribute)).toList();
    List<List<String>> guesses =
        trials.stream().map(each -> values(each.guess(), attribute)).toList();
    return commonest(own.stream().flatMap(List::stream).filter(ValueRule::isPlain))
        .map(
            value ->
                new Outcome(
                    attribute,
                    value,
                    stated,
                    having(own, value),
                    having(truths, value),
                    having(guesses, value)));
  }

  private Stream<Condition> conditions(Attribute attribute) {
    String name = attribute.name();
    List<Values> problems = cases.stream().map(Case::problem).toList();
    if (attribute.isNumber()) {
      double[] own = Feature.positions(attribute, problems);
      double[] asked =
          Feature.positions(attribute, trials.stream().map(each -> each.held().problem()).toList());
      double[] sorted = DoubleStream.of(own).filter(x -> !Double.isNaN(x)).sorted().toArray();
      Function<DoublePredicate, BitSet> ofCases = test -> where(own.length, i -> test.test(own[i]));
      Function<DoublePredicate, BitSet> ofTrials =
          test -> where(asked.length, i -> test.test(asked[i]));
      return IntStream.range(1, sorted.length == 0 ? 0 : CUTS)
          .mapToDouble(i -> Numbers.significant(sorted[i * sorted.length / CUTS], 3))
          .distinct()
          .boxed()
          .flatMap(
              cut ->
                  Stream.of(
                      new Condition(
                          name + " > " + cut,
                          "problem." + name + " <= " + cut,
                          ofCases.apply(x -> x > cut),
                          ofTrials.apply(x -> x > cut)),
                      new Condition(
                          name + " <= " + cut,
                          "problem." + name + " > " + cut,
                          ofCases.apply(x -> x <= cut),
                          ofTrials.apply(x -> x <= cut))));
    }
    String form =
        attribute.type() instanceof Type.Bool
            ? "%s == %s"
            : attribute.type() instanceof Type.Tags ? "%s contains \"%s\"" : "%s == \"%s\"";
    return commonest(
            problems.stream()
                .flatMap(each -> values(each, attribute).stream())
                .filter(ValueRule::isPlain))
        .map(
            value ->
                condition(
                    form.formatted(name, value),
                    form.replace("==", "!=")
                        .replace("%s contains", "%1$s != null, problem.%s not contains")
                        .formatted(name, value),
                    each -> values(each, attribute).contains(value)));
  }

  private Condition condition(String drl, String contrary, Predicate<Values> test) {
    return new Condition(
        drl,
        "problem." + contrary,
        where(cases.size(), i -> test.test(cases.get(i).problem())),
        where(trials.size(), i -> test.test(trials.get(i).held().problem())));
  }

  /** Its items, or its one value; none for a type that such rules do not name. */
  private static List<String> values(Values all, Attribute attribute) {
    Value value = all.get(attribute.name());
    return value instanceof Value.Items items
        ? items.items().stream().map(each -> Item.parse(each).name()).toList()
        : value instanceof Value.Flag
                || (value instanceof Value.Symbol && attribute.type().listed().isPresent())
            ? List.of(value.toString())
            : List.of();
  }

  private static Stream<String> commonest(Stream<String> values) {
    return values
        .collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(each -> each.getValue() >= LEAST_SUPPORT / 2)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST_VALUES)
        .map(Map.Entry::getKey);
  }

  private static BitSet having(List<List<String>> all, String value) {
    return where(all.size(), i -> all.get(i).contains(value));
  }

  private static BitSet where(int size, IntPredicate test) {
    return IntStream.range(0, size).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
  }

  private static BitSet both(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.and(second);
    return both;
  }
}
