package dev.precedent.maintenance;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.facts.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Each case's nearest others, from one retrieval a case. Every pair that maintenance weighs comes
 * from here.
 */
final class Neighbourhoods {
  /** How many nearest cases judge whether one is noise. */
  static final int JURY = 7;

  final WorkingSet working;
  final List<Case> cases;
  private final Map<String, Integer> places = new HashMap<>();
  private final List<List<Neighbour>> nearest;

  /** The working set is whole. */
  Neighbourhoods(WorkingSet working) {
    this.working = working;
    cases = working.solved();
    cases.forEach(each -> places.put(each.id(), places.size()));
    int count = Math.max(JURY, Math.min(100, working.domain.k()));
    Runnable step = working.steps("Finding neighbours", cases.size());
    nearest =
        cases.parallelStream()
            .map(
                each -> {
                  step.run();
                  return working.neighbours(each, count);
                })
            .toList();
  }

  List<Neighbour> of(int place) {
    return nearest.get(place);
  }

  int place(Neighbour neighbour) {
    return requireNonNull(places.get(neighbour.id()));
  }

  Case find(Neighbour neighbour) {
    return cases.get(place(neighbour));
  }

  /**
   * The cases that are outvoted by so many of their nearest, each voting for all that it stands
   * for.
   */
  List<Finding.NoisyCase> outvoted(int jury) {
    Map<Values, int[]> classes = new HashMap<>();
    int[] votes = new int[cases.size()];
    int[] agreeing = new int[cases.size()];
    boolean[] helps = new boolean[cases.size()];
    for (int i = 0; i < votes.length; i++) {
      Values own = working.agreement.classOf(cases.get(i).solution());
      votes[i] = Math.min(jury, cases.get(i).standsFor() - 1);
      agreeing[i] = votes[i];
      for (Neighbour neighbour : of(i)) {
        Case other = find(neighbour);
        int weight = Math.min(jury - votes[i], other.standsFor());
        votes[i] += weight;
        agreeing[i] += working.agreement.classOf(other.solution()).equals(own) ? weight : 0;
      }
      of(i).stream()
          .limit(2 * agreeing[i] < votes[i] ? 0 : 2)
          .forEach(
              near ->
                  helps[place(near)] |=
                      working.agreement.classOf(find(near).solution()).equals(own));
      classes.computeIfAbsent(own, key -> new int[2])[2 * agreeing[i] < votes[i] ? 0 : 1]++;
    }
    return IntStream.range(0, votes.length)
        .filter(i -> 2 * agreeing[i] < votes[i])
        .mapToObj(
            i -> {
              Case each = cases.get(i);
              int[] counts =
                  requireNonNull(classes.get(working.agreement.classOf(each.solution())));
              return new Finding.NoisyCase(
                  each.id(),
                  votes[i],
                  agreeing[i],
                  helps[i],
                  (double) counts[1] / (counts[0] + counts[1]),
                  working.archive.life(each.id()).confirmed());
            })
        .toList();
  }
}
