package dev.precedent.statistics.bayes;

import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Lazy;
import dev.precedent.support.Secrets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A network whose variables are attributes; any others stay hidden. The solution may be among them,
 * but is never evidence.
 */
public final class CaseNetwork {
  /** Inference runs for every case, so a network that needs more cells than this is refused. */
  static final int CELLS = 200_000;

  /** Probabilities are kept as so many parts of 1. */
  public static final int PARTS = 10_000;

  private final Network network;
  private final Vocabulary vocabulary;
  private final Elimination plan;

  /** By the variable's place. */
  private final Map<Integer, Coding> codings = new TreeMap<>();

  /** Those of the problem, by name. */
  private final Map<String, Place> places = new LinkedHashMap<>();

  private final Supplier<String> key;
  private int slots;

  private record Place(int variable, Coding coding, int firstSlot) {}

  /** What a case probably had, and how probably. */
  public record Guess(Value value, double probability) {}

  /** Refuses a state that its attribute cannot have. */
  public CaseNetwork(Network network, Vocabulary vocabulary) {
    this.network = network;
    this.vocabulary = vocabulary;
    plan = plan(network);
    key = new Lazy<>(() -> Secrets.hash(Json.write(network.variables())));
    for (int at = 0; at < network.variables().size(); at++) {
      Variable variable = network.variables().get(at);
      Attribute attribute =
          vocabulary.find(variable.name()).filter(found -> !found.isVirtual()).orElse(null);
      if (attribute != null) {
        Coding coding = coding(attribute, variable);
        codings.put(at, coding);
        if (!vocabulary.inSolution(attribute)) {
          places.put(attribute.name(), new Place(at, coding, slots));
          slots += variable.size();
        }
      }
    }
    if (places.isEmpty()) {
      throw new InputException(
          "no variable of the network is named like an attribute of the problem.");
    }
  }

  public Network network() {
    return network;
  }

  /** Equal for two that believe the same of any case of one vocabulary. */
  public String key() {
    return key.get();
  }

  /** How many probabilities a case has: one for each state of each attribute of the problem. */
  public int slots() {
    return slots;
  }

  /** Which of those is a value's; -1 if the network has none for it. */
  public int slot(String attribute, Value value) {
    Place place = places.get(attribute);
    int state = place == null ? -1 : place.coding.state(value);
    return place == null || state < 0 ? -1 : place.firstSlot + state;
  }

  /**
   * In {@link #PARTS}, the probability of each value given a case's other known values. None is
   * certain.
   */
  public char[] beliefs(Function<String, Value> problem) {
    double[][] beliefs = plan.beliefs(evidence(problem));
    char[] parts = new char[slots];
    for (Place place : places.values()) {
      double[] weights = beliefs[place.variable];
      double total = StatUtils.sum(weights);
      for (int state = 0; state < weights.length; state++) {
        // An expert's network may hold the other values impossible, and then says nothing.
        double chance = total > 0 ? weights[state] / total : 1.0 / weights.length;
        parts[place.firstSlot + state] = (char) Math.min(PARTS - 1, Math.round(chance * PARTS));
      }
    }
    return parts;
  }

  /** The slots of a case's own values; for a region, all those of its attribute. */
  public BitSet held(Function<String, Value> problem) {
    BitSet held = new BitSet(slots);
    places.forEach(
        (name, place) -> {
          Value value = problem.apply(name);
          if (value.isRegion()) {
            held.set(place.firstSlot, place.firstSlot + place.coding.states().size());
          } else if (slot(name, value) >= 0) {
            held.set(slot(name, value));
          }
        });
    return held;
  }

  /** By attribute, the likeliest value of each that a problem leaves unknown. */
  public Map<String, Guess> guesses(Values problem) {
    Map<String, Guess> guesses = new LinkedHashMap<>();
    Supplier<char[]> beliefs = new Lazy<>(() -> beliefs(problem::get));
    places.forEach(
        (name, place) -> {
          if (!problem.get(name).isKnown()) {
            char[] parts = beliefs.get();
            int best =
                IntStream.range(0, place.coding.states().size())
                    .reduce(
                        (one, other) ->
                            parts[place.firstSlot + other] > parts[place.firstSlot + one]
                                ? other
                                : one)
                    .orElseThrow();
            guesses.put(
                name,
                new Guess(
                    place.coding.value(best), (double) parts[place.firstSlot + best] / PARTS));
          }
        });
    return guesses;
  }

  /**
   * Of some cases that are drawn from the network, the likeliest first. One whose states a stored
   * case has, as far as that case is known, is left out.
   */
  public List<Case> lacking(List<Case> stored, int draws, int most, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<int[]> known =
        stored.stream()
            .map(each -> evidence(each::get))
            .filter(
                states ->
                    2 * IntStream.of(states).filter(state -> state >= 0).count() >= places.size())
            .toList();
    BiPredicate<int[], int[]> holds =
        (partly, whole) ->
            places.values().stream()
                .allMatch(
                    place ->
                        partly[place.variable] < 0
                            || partly[place.variable] == whole[place.variable]);
    List<int[]> drawn =
        Stream.generate(() -> network.sample(random))
            .limit(draws)
            .map(states -> Map.entry(states, -network.logProbability(states)))
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    Set<Values> seen = new HashSet<>();
    return drawn.stream()
        .filter(
            states ->
                seen.add(toCase(states).problem())
                    && known.stream().noneMatch(each -> holds.test(each, states)))
        .limit(most)
        .map(this::toCase)
        .toList();
  }

  /** The network after an attribute or some of its values are renamed, one for one. */
  public Network renamed(Renaming renaming) {
    return new Network(
        network.variables().stream()
            .map(
                each ->
                    !each.name().equals(renaming.attribute())
                        ? each
                        : new Variable(
                            renaming.name(),
                            each.states().stream().map(renaming::value).toList(),
                            each.parents(),
                            each.table()))
            .toList());
  }

  static Elimination plan(Network network) {
    return Elimination.whole(network, CELLS)
        .orElseThrow(
            () ->
                new InputException(
                    "the network is too dense to run for every case: inference would need more than"
                        + " "
                        + Spelling.count(CELLS, "cell")
                        + ". Drop some edges."));
  }

  private Case toCase(int[] states) {
    Map<String, Value> values = new HashMap<>();
    codings.forEach((at, coding) -> values.put(coding.name(), coding.value(states[at])));
    return new Case(
        "", Values.of(vocabulary.given(), values), Values.of(vocabulary.solution(), values));
  }

  private int[] evidence(Function<String, Value> problem) {
    int[] states = network.unknown();
    places.forEach(
        (name, place) -> states[place.variable] = place.coding.state(problem.apply(name)));
    return states;
  }

  private static Coding coding(Attribute attribute, Variable variable) {
    try {
      return new Coding(attribute, variable.states());
    } catch (InputException e) {
      throw new InputException(
          "the variable " + variable.name() + " does not fit its attribute: " + e.getMessage(), e);
    }
  }
}
