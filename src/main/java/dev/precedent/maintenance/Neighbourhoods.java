package dev.precedent.maintenance;

import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.facts.Finding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each case's nearest others, from one retrieval a case. Every pair that maintenance weighs comes
 * from here.
 */
final class Neighbourhoods {
  /** How many nearest cases judge whether one is noise. */
  static final int JURY = 7;

  final WorkingSet working;
  final List<Case> cases;
  private final SolvedCases solved;
  private final Found[] nearest;

  /** One case's neighbours, and the place of each. */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  private record Found(List<Neighbour> neighbours, int[] places) {}

  /** A case that is near another, with its place among the cases. */
  record Near(Neighbour neighbour, int place) {
    double similarity() {
      return neighbour.similarity();
    }
  }

  /**
   * The working set is whole.
   *
   * @param wider those of some more cases under the same scores, which spare most searches
   */
  Neighbourhoods(WorkingSet working, @Nullable Neighbourhoods wider) {
    this.working = working;
    solved = new SolvedCases(working);
    cases = solved.cases;
    int count = Math.max(JURY, Math.min(100, working.domain.k()));
    nearest = new Found[cases.size()];
    solved.searchAround(
        place -> {
          List<Neighbour> found =
              Optional.ofNullable(wider)
                  .map(known -> known.nearest[known.solved.place(cases.get(place).id())].neighbours)
                  .filter(
                      known ->
                          known.stream().allMatch(each -> working.cases.containsKey(each.id())))
                  .orElseGet(() -> working.neighbours(cases.get(place), count));
          return new Found(
              found, found.stream().mapToInt(each -> solved.place(each.id())).toArray());
        },
        (found, place) -> nearest[place] = found);
  }

  List<Near> of(int place) {
    Found found = nearest[place];
    return IntStream.range(0, found.places.length)
        .mapToObj(i -> new Near(found.neighbours.get(i), found.places[i]))
        .toList();
  }

  Case find(Near near) {
    return cases.get(near.place);
  }

  /**
   * The cases that are outvoted by so many of their nearest, each voting for all that it stands
   * for.
   */
  List<Finding.NoisyCase> outvoted(int jury) {
    Map<Values, Integer> numbers = new HashMap<>();
    int[] classes =
        cases.stream()
            .map(each -> working.agreement.classOf(each.solution()))
            .mapToInt(label -> numbers.computeIfAbsent(label, any -> numbers.size()))
            .toArray();
    int[] counts = cases.stream().mapToInt(Case::standsFor).toArray();
    int[] members = new int[numbers.size()];
    int[] upheld = new int[numbers.size()];
    int[] votes = new int[cases.size()];
    int[] agreeing = new int[cases.size()];
    boolean[] helps = new boolean[cases.size()];
    for (int i = 0; i < votes.length; i++) {
      int own = classes[i];
      votes[i] = Math.min(jury, counts[i] - 1);
      agreeing[i] = votes[i];
      for (int other : nearest[i].places) {
        int weight = Math.min(jury - votes[i], counts[other]);
        votes[i] += weight;
        agreeing[i] += classes[other] == own ? weight : 0;
      }
      members[own]++;
      if (2 * agreeing[i] >= votes[i]) {
        upheld[own]++;
        IntStream.of(nearest[i].places)
            .limit(2)
            .forEach(other -> helps[other] |= classes[other] == own);
      }
    }
    return IntStream.range(0, votes.length)
        .filter(i -> 2 * agreeing[i] < votes[i])
        .mapToObj(
            i -> {
              Case each = cases.get(i);

              return new Finding.NoisyCase(
                  each.id(),
                  votes[i],
                  agreeing[i],
                  helps[i],
                  (double) upheld[classes[i]] / members[classes[i]],
                  working.archive.life(each.id()).confirmed());
            })
        .toList();
  }
}
