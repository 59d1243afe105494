package dev.precedent.statistics.bayes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Exact inference, by eliminating one variable after another. Differentiating that computation
 * gives every variable's distribution given all the other evidence, in one more pass (Darwiche
 * 2003).
 */
final class Elimination {
  private final List<Variable> variables;
  private final List<Step> steps = new ArrayList<>();

  /** A table of a variable, or else the message of an earlier step. */
  private static final class Factor {
    final int[] scope;
    final int variable;
    final int step;

    Factor(int[] scope, int variable, int step) {
      this.scope = scope;
      this.variable = variable;
      this.step = step;
    }
  }

  /**
   * Multiplies some factors over a table, in which its own variable changes fastest, and sums that
   * out.
   */
  private final class Step {
    final int variable;
    final int size;
    final int[] rest;
    final int cells;
    final List<Factor> inputs;

    /** For each input, where each cell of the table is in it. */
    final int[][] places;

    Step(int variable, int[] rest, List<Factor> inputs) {
      this.variable = variable;
      this.rest = rest;
      this.inputs = inputs;
      size = variables.get(variable).size();
      int[] scope = ArrayUtils.add(rest, variable);
      cells = (int) cells(IntStream.of(scope));
      places = inputs.stream().map(input -> places(scope, input.scope)).toArray(int[][]::new);
    }

    /** The product of its inputs in each cell, but for one input or none. */
    double[] product(double[][] messages, int without) {
      double[] product = new double[cells];
      Arrays.fill(product, 1);
      for (int i = 0; i < places.length; i++) {
        Factor input = inputs.get(i);
        double[] values =
            input.step < 0 ? variables.get(input.variable).table() : messages[input.step];
        for (int cell = 0; i != without && cell < cells; cell++) {
          product[cell] *= values[places[i][cell]];
        }
      }
      return product;
    }
  }

  private Elimination(Network network) {
    variables = network.variables();
  }

  /**
   * A plan for some variables with all their ancestors, unless it would have more cells than given.
   */
  static Optional<Elimination> of(Network network, BitSet wanted, int mostCells) {
    Elimination plan = new Elimination(network);
    return plan.plan(wanted, mostCells) ? Optional.of(plan) : Optional.empty();
  }

  static Optional<Elimination> whole(Network network, int mostCells) {
    BitSet all = new BitSet();
    all.set(0, network.variables().size());
    return of(network, all, mostCells);
  }

  /** In proportion; all 0 if the evidence cannot occur. */
  double[] posterior(int asked, int[] evidence) {
    Pass pass = new Pass(evidence);
    double[] weights = pass.beliefs()[asked];
    for (int state = 0; state < weights.length; state++) {
      weights[state] *= pass.possible && (evidence[asked] < 0 || evidence[asked] == state) ? 1 : 0;
    }
    return weights;
  }

  /** For each variable, in proportion, its distribution given the evidence on the others. */
  double[][] beliefs(int[] evidence) {
    return new Pass(evidence).beliefs();
  }

  /** The evidence with each unknown state drawn from the joint posterior. */
  int[] complete(int[] evidence, SplittableRandom random) {
    Pass pass = new Pass(evidence);
    int[] states = evidence.clone();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (states[step.variable] < 0) {
        int row = 0;
        for (int other : step.rest) {
          row = row * variables.get(other).size() + states[other];
        }
        states[step.variable] = Network.draw(pass.products[i], row * step.size, step.size, random);
      }
    }
    return states;
  }

  /**
   * One run under some evidence. Every message is scaled to a greatest cell of 1, so that none
   * underflows.
   */
  private final class Pass {
    final int[] evidence;
    final double[][] products = new double[steps.size()][];
    final double[][] messages = new double[steps.size()][];
    boolean possible = true;

    Pass(int[] evidence) {
      this.evidence = evidence;
      for (int i = 0; i < steps.size(); i++) {
        Step step = steps.get(i);
        int known = evidence[step.variable];
        products[i] = step.product(messages, -1);
        messages[i] = new double[step.cells / step.size];
        for (int row = 0; row < messages[i].length; row++) {
          for (int state = Math.max(0, known);
              state < (known < 0 ? step.size : known + 1);
              state++) {
            messages[i][row] += products[i][row * step.size + state];
          }
        }
        possible &= scale(messages[i]);
      }
    }

    double[][] beliefs() {
      double[][] beliefs = new double[variables.size()][];
      double[][] slopes = new double[steps.size()][];
      for (int i = steps.size() - 1; i >= 0; i--) {
        Step step = steps.get(i);
        double[] slope = step.rest.length == 0 ? new double[] {1} : slopes[i];
        double[] belief = new double[step.size];
        for (int row = 0; row < slope.length; row++) {
          for (int state = 0; state < step.size; state++) {
            belief[state] += slope[row] * products[i][row * step.size + state];
          }
        }
        beliefs[step.variable] = belief;
        for (int input = 0; input < step.places.length; input++) {
          int from = step.inputs.get(input).step;
          if (from >= 0) {
            slopes[from] = slope(step, input, slope, messages[from].length);
          }
        }
      }
      return beliefs;
    }

    private double[] slope(Step step, int input, double[] outer, int length) {
      double[] others = step.product(messages, input);
      double[] slope = new double[length];
      int known = evidence[step.variable];
      for (int row = 0; row < outer.length; row++) {
        for (int state = Math.max(0, known); state < (known < 0 ? step.size : known + 1); state++) {
          int cell = row * step.size + state;
          slope[step.places[input][cell]] += outer[row] * others[cell];
        }
      }
      scale(slope);
      return slope;
    }
  }

  /** Tells whether any cell is above 0. */
  private static boolean scale(double[] cells) {
    double most = 0;
    for (double cell : cells) {
      most = Math.max(most, cell);
    }
    for (int i = 0; i < cells.length && most > 0; i++) {
      cells[i] /= most;
    }
    return most > 0;
  }

  /**
   * Takes next the variable that links the fewest new pairs, and then the one with the smallest
   * table.
   */
  private boolean plan(BitSet wanted, int mostCells) {
    List<Factor> factors = new ArrayList<>();
    BitSet[] near = Stream.generate(BitSet::new).limit(variables.size()).toArray(BitSet[]::new);
    wanted.stream()
        .forEach(
            at -> factors.add(new Factor(ArrayUtils.add(variables.get(at).parents(), at), at, -1)));
    factors.forEach(
        factor ->
            IntStream.of(factor.scope)
                .forEach(one -> IntStream.of(factor.scope).forEach(near[one]::set)));
    double[] costs = IntStream.range(0, near.length).mapToDouble(at -> cost(at, near)).toArray();
    BitSet left = (BitSet) wanted.clone();
    double total = 0;
    while (!left.isEmpty()) {
      int next =
          left.stream()
              .reduce((best, other) -> costs[other] < costs[best] ? other : best)
              .orElseThrow();
      total += cells(near[next].stream());
      if (total > mostCells) {
        return false;
      }
      int[] rest = near[next].stream().filter(other -> other != next).toArray();
      List<Factor> inputs =
          factors.stream().filter(factor -> ArrayUtils.contains(factor.scope, next)).toList();
      factors.removeAll(inputs);
      factors.add(new Factor(rest, -1, steps.size()));
      steps.add(new Step(next, rest, inputs));
      left.clear(next);
      for (int other : rest) {
        near[other].or(near[next]);
        near[other].clear(next);
      }
      IntStream.of(rest)
          .flatMap(other -> near[other].stream())
          .distinct()
          .forEach(at -> costs[at] = cost(at, near));
    }
    return true;
  }

  private double cost(int at, BitSet[] near) {
    double links = 0;
    for (int other : near[at].stream().toArray()) {
      BitSet apart = (BitSet) near[at].clone();
      apart.andNot(near[other]);
      links += apart.cardinality();
    }
    return links + 1 - 1 / cells(near[at].stream());
  }

  private double cells(IntStream scope) {
    return scope.mapToDouble(at -> variables.get(at).size()).reduce(1, (a, b) -> a * b);
  }

  private int[] places(int[] scope, int[] part) {
    int[] places = {0};
    for (int at : scope) {
      int size = variables.get(at).size();
      int place = ArrayUtils.indexOf(part, at);
      int stride = place < 0 ? 0 : (int) cells(Arrays.stream(part, place + 1, part.length));
      int[] before = places;
      places = new int[before.length * size];
      Arrays.setAll(places, cell -> before[cell / size] + cell % size * stride);
    }
    return places;
  }
}
