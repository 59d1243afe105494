package dev.precedent.statistics.bayes;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** An immutable network. Evidence is a state for each variable, or -1 where that is unknown. */
public final class Network {
  /** Inference is exact while its tables have no more cells than this, in all. */
  public static final int EXACT_CELLS = 2_000_000;

  /** Past that, it draws so many weighted samples. */
  public static final int SAMPLES = 200_000;

  private final List<Variable> variables;

  /** Parents before their children. */
  private final int[] order;

  /**
   * What is believed of one variable.
   *
   * @param probabilities by state
   * @param exact whether they were computed, and not estimated from samples
   */
  public record Posterior(Map<String, Double> probabilities, boolean exact) {}

  /** Refuses a cycle. */
  Network(List<Variable> variables) {
    this.variables = List.copyOf(variables);
    Set<Integer> placed = new LinkedHashSet<>();
    for (int i = 0; i < variables.size(); i++) {
      place(i, placed, new LinkedHashSet<>());
    }
    order = placed.stream().mapToInt(Integer::intValue).toArray();
  }

  public List<Variable> variables() {
    return variables;
  }

  /** Each as its parent's and its child's name. */
  public List<List<String>> edges() {
    return variables.stream()
        .flatMap(
            child ->
                IntStream.of(child.parents())
                    .mapToObj(parent -> List.of(variables.get(parent).name(), child.name())))
        .toList();
  }

  /** Takes names and states in any letter case. The same seed gives the same estimate. */
  public Posterior posterior(String of, Map<String, String> given, long seed) {
    return posterior(of, given, seed, EXACT_CELLS);
  }

  Posterior posterior(String of, Map<String, String> given, long seed, int mostCells) {
    List<String> names = variables.stream().map(Variable::name).toList();
    int asked = find(of, names, "no variable ");
    int[] evidence = unknown();
    given.forEach(
        (name, state) -> {
          int at = find(name, names, "no variable ");
          if (evidence[at] >= 0) {
            throw new InputException(names.get(at) + " is given twice.");
          }
          List<String> states = variables.get(at).states();
          evidence[at] = find(rangeOf(state, states), states, names.get(at) + " has no state ");
        });
    // Only the ancestors of what is asked and given bear on the answer.
    BitSet bearing = new BitSet();
    for (int i = order.length - 1; i >= 0; i--) {
      if (order[i] == asked || evidence[order[i]] >= 0 || bearing.get(order[i])) {
        bearing.set(order[i]);
        IntStream.of(variables.get(order[i]).parents()).forEach(bearing::set);
      }
    }
    Optional<Elimination> exact = Elimination.of(this, bearing, mostCells);
    double[] weights =
        exact
            .map(plan -> plan.posterior(asked, evidence))
            .orElseGet(() -> weigh(asked, evidence, bearing, new SplittableRandom(seed)));
    double total = StatUtils.sum(weights);
    if (total == 0) {
      throw new InputException(
          exact.isPresent()
              ? "this evidence cannot occur: the network gives it a probability of zero."
              : "this evidence is impossible or very rare: none of "
                  + Spelling.count(SAMPLES, "sample")
                  + " agreed with it.");
    }
    Map<String, Double> probabilities = new LinkedHashMap<>();
    IntStream.range(0, weights.length)
        .forEach(
            state ->
                probabilities.put(
                    variables.get(asked).states().get(state), weights[state] / total));
    return new Posterior(probabilities, exact.isPresent());
  }

  /** A state for every variable, drawn by the tables. */
  public int[] sample(SplittableRandom random) {
    int[] states = unknown();
    for (int at : order) {
      states[at] =
          draw(variables.get(at).table(), row(at, states), variables.get(at).size(), random);
    }
    return states;
  }

  double logProbability(int[] states) {
    return IntStream.of(order)
        .mapToDouble(at -> StrictMath.log(variables.get(at).table()[row(at, states) + states[at]]))
        .sum();
  }

  int[] unknown() {
    int[] states = new int[variables.size()];
    Arrays.fill(states, -1);
    return states;
  }

  /** One of some weights, which need not sum to 1. */
  static int draw(double[] weights, int from, int count, SplittableRandom random) {
    double left = random.nextDouble() * StatUtils.sum(weights, from, count);
    int last = 0;
    for (int i = 0; i < count && left >= 0; i++) {
      last = weights[from + i] > 0 ? i : last;
      left -= weights[from + i];
    }
    return last;
  }

  private int row(int at, int[] states) {
    int row = 0;
    for (int parent : variables.get(at).parents()) {
      row = row * variables.get(parent).size() + states[parent];
    }
    return row * variables.get(at).size();
  }

  /**
   * Likelihood weighting (Fung and Chang 1990), scaled by the greatest weight so far so that none
   * underflows.
   */
  private double[] weigh(int asked, int[] evidence, BitSet bearing, SplittableRandom random) {
    double[] weights = new double[variables.get(asked).size()];
    int[] visited = IntStream.of(order).filter(bearing::get).toArray();
    int[] states = evidence.clone();
    double greatest = -Double.MAX_VALUE;
    for (int sample = 0; sample < SAMPLES; sample++) {
      double log = 0;
      for (int at : visited) {
        Variable variable = variables.get(at);
        if (evidence[at] < 0) {
          states[at] = draw(variable.table(), row(at, states), variable.size(), random);
        } else {
          log += StrictMath.log(variable.table()[row(at, states) + evidence[at]]);
        }
      }
      if (log > greatest) {
        MathArrays.scaleInPlace(StrictMath.exp(greatest - log), weights);
        greatest = log;
      }
      weights[states[asked]] += StrictMath.exp(log - greatest);
    }
    return weights;
  }

  private void place(int at, Set<Integer> placed, Set<Integer> open) {
    if (!placed.contains(at)) {
      if (!open.add(at)) {
        throw new InputException(
            "the network has a cycle: "
                + Stream.concat(open.stream().dropWhile(each -> each != at), Stream.of(at))
                    .map(each -> variables.get(each).name())
                    .collect(joining(" <- "))
                + ".");
      }
      IntStream.of(variables.get(at).parents()).forEach(parent -> place(parent, placed, open));
      open.remove(at);
      placed.add(at);
    }
  }

  /**
   * Among states such as 3..7, a number stands for the first that ends at or above it, or else the
   * last.
   */
  private static String rangeOf(String given, List<String> states) {
    ToDoubleFunction<String> end =
        state -> Numbers.read(state.replaceFirst(".*\\.\\.", "")).point();
    double number = Numbers.read(given).point();
    if (Double.isNaN(number)
        || states.stream().noneMatch(state -> state.contains(".."))
        || states.stream().mapToDouble(end).anyMatch(Double::isNaN)) {
      return given;
    }
    return states.stream()
        .filter(state -> end.applyAsDouble(state) >= number)
        .findFirst()
        .orElse(states.get(states.size() - 1));
  }

  private static int find(String typed, List<String> names, String otherwise) {
    return names.contains(typed)
        ? names.indexOf(typed)
        : IntStream.range(0, names.size())
            .filter(i -> Spelling.fold(names.get(i)).equals(Spelling.fold(typed)))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        otherwise + Spelling.quote(typed) + "." + Spelling.suggest(typed, names)));
  }
}
