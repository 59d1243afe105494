package dev.precedent.learning;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.reuse.Composition;
import dev.precedent.cycle.reuse.ItemChoice;
import dev.precedent.cycle.reuse.ItemSigns;
import dev.precedent.cycle.reuse.ItemTally;
import dev.precedent.cycle.reuse.Substitution;
import dev.precedent.evaluation.FoldCases;
import dev.precedent.knowledge.Composite;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.similarity.measures.CommonItems;
import dev.precedent.statistics.LogisticStep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Learns an {@link ItemModel} for each set, list and text, from the precedents that held-out cases
 * got: which substitutions help, and which items are worth taking.
 */
final class ItemTuner {
  /** So many of the attributes that weigh most have signs of their own. */
  private static final int ATTRIBUTES = 5;

  /** So many items are learned from in each round. */
  private static final int ITEMS = 12_000;

  private static final int LEAST_CASES = 10;
  private static final int STEPS = 25;
  private static final double PRIOR = 0.5;
  private static final List<Double> THRESHOLDS = List.of(0.0, 0.2, 0.3, 0.4, 0.5);

  private final Domain domain;
  private final List<String> attributes;
  private final Map<String, ItemModel> plain = new TreeMap<>();
  private final Map<String, List<Sample>> samples = new HashMap<>();

  private record Heard(int round, Values truth, Decision decision) {}

  /** One held-out case: its precedents' items, and which of them it has. */
  private static final class Sample {
    final int round;
    final ItemTally tally;
    final double[][] signs;
    final boolean[] right;
    final int wanted;

    Sample(int round, ItemTally tally, List<String> attributes, Value truth) {
      this.round = round;
      this.tally = tally;
      signs = ItemSigns.of(tally, attributes);
      right = tally.within(truth);
      wanted = ((Value.Items) truth).items().size();
    }

    double f1(double[] chances, double threshold) {
      boolean[] taken = ItemChoice.byChance(chances, threshold);
      int[] places = IntStream.range(0, taken.length).filter(i -> taken[i]).toArray();
      return new CommonItems(
              (int) IntStream.of(places).filter(i -> right[i]).count(), places.length, wanted)
          .f1();
    }
  }

  /** The function gives a round's cycle under some models. */
  ItemTuner(
      Domain domain,
      List<ValidationSplit> rounds,
      BiFunction<ValidationSplit, Map<String, ItemModel>, Cycle> cycles) {
    this.domain = domain;
    List<Heard> heard = hear(rounds, round -> cycles.apply(round, Map.of()));
    for (Composite composite : domain.composites()) {
      plain.put(composite.name(), new ItemModel(List.of(), Map.of(), 0, literal(composite, heard)));
    }
    if (!plain().isEmpty() && domain.composites().stream().anyMatch(each -> !each.isText())) {
      heard = hear(rounds, round -> cycles.apply(round, plain()));
    }
    attributes = weightiest(heard);
    for (Composite composite : domain.composites()) {
      if (!composite.isText() && composite.threshold() == null) {
        samples.put(composite.name(), samples(composite, heard));
      }
    }
  }

  /** Those that leave the choice of items to their support. */
  Map<String, ItemModel> plain() {
    Map<String, ItemModel> models = new TreeMap<>(plain);
    models.values().removeIf(ItemModel.NONE::equals);
    return models;
  }

  /** Those that some rounds teach. */
  Map<String, ItemModel> fitted(List<ValidationSplit> rounds) {
    Set<Integer> numbers = rounds.stream().map(round -> round.number).collect(Collectors.toSet());
    Map<String, ItemModel> models = plain();
    samples.forEach(
        (name, all) -> {
          List<Sample> some = all.stream().filter(each -> numbers.contains(each.round)).toList();
          if (some.size() >= LEAST_CASES) {
            double[] weights = fit(some);
            List<double[]> chances =
                some.stream()
                    .map(
                        each ->
                            ItemChoice.binding(each.tally, ItemSigns.chances(each.signs, weights)))
                    .toList();
            double threshold =
                Collections.max(
                    THRESHOLDS,
                    Comparator.comparingDouble(
                        least ->
                            IntStream.range(0, some.size())
                                .mapToDouble(i -> some.get(i).f1(chances.get(i), least))
                                .sum()));
            models.put(
                name,
                plain
                    .getOrDefault(name, ItemModel.NONE)
                    .with(DoubleStream.of(weights).boxed().toList(), attributes, threshold));
          }
        });
    return models;
  }

  private static List<Heard> hear(
      List<ValidationSplit> rounds, Function<ValidationSplit, Cycle> cycles) {
    List<Heard> heard = new ArrayList<>();
    for (ValidationSplit round : rounds) {
      FoldCases fold = FoldCases.apart(cycles.apply(round), round.seen, round.number);
      heard.addAll(
          round.held.parallelStream()
              .map(
                  each ->
                      new Heard(
                          round.number,
                          each.solution(),
                          fold.decide(each, Purpose.SCREENING).decision()))
              .toList());
    }
    return heard;
  }

  /** The attributes whose substitution took the precedents farther from the truth. */
  private List<String> literal(Composite composite, List<Heard> heard) {
    Map<String, Double> gains = new HashMap<>();
    for (Heard each : heard) {
      Value truth = each.truth.get(composite.name());
      Map<String, Double> shares =
          each.decision.precedents().stream()
              .collect(Collectors.toMap(Precedent::id, VoteGroups::share));
      for (Firing firing : each.decision.rules()) {
        for (Firing.Change change : firing.changes()) {
          if (firing.group().equals(Firing.SUBSTITUTION)
              && change.attribute().equals(composite.name())) {
            gains.merge(
                firing.name(),
                shares.getOrDefault(change.precedent(), 0.0)
                    * (composite.likeness(change.to(), truth)
                        - composite.likeness(change.from(), truth)),
                Double::sum);
          }
        }
      }
    }
    return domain.vocabulary().given().stream()
        .map(Attribute::name)
        .filter(
            name ->
                composite.substitutes() == null
                    && gains.getOrDefault(Substitution.nameFor(name), 0.0) < 0)
        .toList();
  }

  private List<String> weightiest(List<Heard> heard) {
    Map<String, Double> weights = new TreeMap<>();
    heard.stream()
        .flatMap(each -> each.decision.precedents().stream().limit(1))
        .forEach(
            each ->
                each.attributes()
                    .forEach((name, score) -> weights.merge(name, score.weight(), Double::sum)));
    return weights.entrySet().stream()
        .filter(each -> domain.vocabulary().find(each.getKey()).isPresent())
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(ATTRIBUTES)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** Each is composed from the precedents of its own class, as it is where the class is right. */
  private List<Sample> samples(Composite composite, List<Heard> heard) {
    Vocabulary vocabulary = domain.vocabulary();
    List<Heard> order = new ArrayList<>(heard);
    Collections.shuffle(order, new Random(1));
    Map<Integer, Integer> counts = new HashMap<>();
    List<Sample> all = new ArrayList<>();
    for (Heard each : order) {
      List<Precedent> backers =
          Composition.knowing(
              composite,
              VoteGroups.of(each.decision.precedents(), vocabulary)
                  .getOrDefault(vocabulary.classOf(each.truth), List.of()));
      if (each.truth.get(composite.name()) instanceof Value.Items truth
          && !backers.isEmpty()
          && backers.get(0).similarity() < 1
          && counts.getOrDefault(each.round, 0) < ITEMS) {
        Sample sample =
            new Sample(each.round, new ItemTally(composite, backers), attributes, truth);
        counts.merge(each.round, sample.right.length, Integer::sum);
        all.add(sample);
      }
    }
    return all;
  }

  private static double[] fit(List<Sample> samples) {
    double[] weights = new double[samples.get(0).signs.length];
    double[] row = new double[weights.length];
    for (int step = 0; step < STEPS; step++) {
      LogisticStep newton = new LogisticStep(weights);
      for (int sign = 0; sign < weights.length; sign++) {
        // Before any evidence, an item is as likely as its support says.
        newton.gradient[sign] = PRIOR * (weights[sign] - (sign == 0 ? -3 : sign == 1 ? 6 : 0));
        newton.curvature[sign][sign] = PRIOR;
      }
      for (Sample sample : samples) {
        for (int item = 0; item < sample.right.length; item++) {
          for (int sign = 0; sign < row.length; sign++) {
            row[sign] = sample.signs[sign][item];
          }
          newton.add(row, sample.right[item], 1);
        }
      }
      if (newton.take(new BitSet(), 3) < 0.02) {
        break;
      }
    }
    return DoubleStream.of(weights).map(weight -> Math.rint(100 * weight) / 100 + 0.0).toArray();
  }
}
