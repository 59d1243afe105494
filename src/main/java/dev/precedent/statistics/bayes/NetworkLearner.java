package dev.precedent.statistics.bayes;

import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Attribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Learns a network from cases. Missing values are drawn from the network so far, and the search
 * goes on from the completed cases: structural EM (Friedman 1997), in its stochastic form.
 */
public final class NetworkLearner {
  /** More attributes are refused. */
  static final int MOST_ATTRIBUTES = 200;

  private static final int MOST_CASES = 10_000;

  /** Edges are dropped until inference needs no more cells, since it runs for every case. */
  private static final int CELLS = 20_000;

  private static final int ROUNDS = 4;
  private static final int RESTARTS = 20;

  private final List<Coding> codings;
  private final int[] sizes;
  private final List<int[]> rows;
  private final SplittableRandom random;

  /** An edge, by the names of its attributes. */
  public record Edge(String from, String to) {}

  /** Attributes that are constant, or have no few values to tell apart, are left out. */
  public NetworkLearner(List<Attribute> attributes, List<Case> cases, long seed) {
    List<Case> drawn = new ArrayList<>(cases);
    Collections.shuffle(drawn, new Random(seed));
    List<Case> sample = drawn.subList(0, Math.min(drawn.size(), MOST_CASES));
    codings =
        attributes.stream()
            .sorted(Comparator.comparing(Attribute::name))
            .flatMap(
                attribute ->
                    Coding.of(
                        attribute, sample.stream().map(each -> each.get(attribute.name())).toList())
                        .stream())
            .toList();
    if (codings.size() < 2 || codings.size() > MOST_ATTRIBUTES) {
      throw new InputException(
          "a network needs from 2 to %d attributes that vary and are numbers, dates or categories; the cases have %d."
              .formatted(MOST_ATTRIBUTES, codings.size()));
    }
    sizes = codings.stream().mapToInt(coding -> coding.states().size()).toArray();
    rows =
        sample.stream()
            .map(
                each ->
                    codings.stream()
                        .mapToInt(coding -> coding.state(each.get(coding.name())))
                        .toArray())
            .toList();
    random = new SplittableRandom(seed);
  }

  /** The search favours the likely edges, and leaves out one that the cases speak against. */
  public Network learn(List<Edge> require, List<Edge> forbid, List<Edge> likely) {
    BitSet[] required = parents(require, true);
    BitSet[] forbidden = parents(forbid, false);
    boolean gaps = rows.stream().flatMapToInt(IntStream::of).anyMatch(state -> state < 0);
    BitSet[] parents = required;
    // At first each gap is filled from another case, which knows nothing of any edge.
    int[][] columns = columns(rows.stream().map(this::borrow).toList());
    for (int round = gaps ? 1 : ROUNDS; ; round++) {
      Structure structure =
          new Structure(columns, sizes, parents, required, forbidden, random)
              .favouring(parents(likely, false));
      parents = structure.search(round == ROUNDS ? RESTARTS : RESTARTS / 10);
      Optional<Elimination> plan = Elimination.whole(fit(parents, columns), CELLS);
      while (plan.isEmpty() && structure.thin()) {
        plan = Elimination.whole(fit(parents, columns), CELLS);
      }
      Network network = fit(parents, columns);
      Elimination exact = plan.orElseGet(() -> CaseNetwork.plan(network));
      if (!gaps) {
        return network;
      }
      // The last tables rest on several completions of each case.
      int times = round == ROUNDS ? 3 : 1;
      columns =
          columns(
              rows.stream()
                  .flatMap(
                      row ->
                          Stream.generate(
                                  () ->
                                      ArrayUtils.contains(row, -1)
                                          ? exact.complete(row, random)
                                          : row)
                              .limit(times))
                  .toList());
      if (round == ROUNDS) {
        return fit(parents, columns);
      }
    }
  }

  /** Each row has one more case, which is spread as all cases are; so no probability is 0. */
  private Network fit(BitSet[] parents, int[][] columns) {
    double weight = (double) rows.size() / columns[0].length;
    List<Variable> variables = new ArrayList<>();
    for (int at = 0; at < sizes.length; at++) {
      int size = sizes[at];
      int[] family = parents[at].stream().toArray();
      if (IntStream.of(family).mapToDouble(parent -> sizes[parent]).reduce(size, (a, b) -> a * b)
          > CaseNetwork.CELLS) {
        throw new InputException(
            codings.get(at).name() + " is required to have more parents than a table can hold.");
      }
      int[] overall = Structure.counts(columns, sizes, at, new int[0]);
      int[] counts = Structure.counts(columns, sizes, at, family);
      double[] table = new double[counts.length];
      for (int from = 0; from < table.length; from += size) {
        double seen = weight * Arrays.stream(counts, from, from + size).sum();
        for (int state = 0; state < size; state++) {
          table[from + state] =
              (weight * counts[from + state] + (weight * overall[state] + 1) / (rows.size() + size))
                  / (seen + 1);
        }
      }
      variables.add(new Variable(codings.get(at).name(), codings.get(at).states(), family, table));
    }
    return new Network(variables);
  }

  private int[] borrow(int[] row) {
    int[] states = row.clone();
    for (int at = 0; at < states.length; at++) {
      for (int tries = 0; states[at] < 0; tries++) {
        states[at] =
            tries < 50 ? rows.get(random.nextInt(rows.size()))[at] : random.nextInt(sizes[at]);
      }
    }
    return states;
  }

  private int[][] columns(List<int[]> complete) {
    return IntStream.range(0, sizes.length)
        .mapToObj(at -> complete.stream().mapToInt(row -> row[at]).toArray())
        .toArray(int[][]::new);
  }

  private BitSet[] parents(List<Edge> edges, boolean needed) {
    List<String> names = codings.stream().map(Coding::name).toList();
    BitSet[] parents = Stream.generate(BitSet::new).limit(names.size()).toArray(BitSet[]::new);
    for (Edge edge : edges) {
      if (names.contains(edge.from) && names.contains(edge.to)) {
        parents[names.indexOf(edge.to)].set(names.indexOf(edge.from));
      } else if (needed) {
        throw new InputException(
            "an edge from %s to %s is required, but %s is not in the network: it is constant, has no weight, or is no number, date or category."
                .formatted(edge.from, edge.to, names.contains(edge.from) ? edge.to : edge.from));
      }
    }
    return parents;
  }
}
