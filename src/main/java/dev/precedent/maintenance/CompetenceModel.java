package dev.precedent.maintenance;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.rules.facts.Finding;
import dev.precedent.similarity.Comparison;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Which cases solve which, and what each therefore adds (Smyth and Keane 1995). */
final class CompetenceModel {
  /** In the order of deletion. */
  enum Category {
    AUXILIARY,
    SUPPORT,
    SPANNING,
    PIVOTAL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * For each case, the places of those that solve it, and of those that it solves; both include
   * itself.
   */
  private final List<int[]> reach;

  private final List<Set<Integer>> coverage = new ArrayList<>();

  /** Takes, for each case, the places of the others that solve it. */
  CompetenceModel(List<int[]> solvers) {
    reach =
        IntStream.range(0, solvers.size())
            .mapToObj(
                i -> IntStream.concat(IntStream.of(i), IntStream.of(solvers.get(i))).toArray())
            .toList();
    solvers.forEach(any -> coverage.add(new HashSet<>()));
    for (int solved = 0; solved < reach.size(); solved++) {
      for (int solver : reach.get(solved)) {
        coverage.get(solver).add(solved);
      }
    }
  }

  /**
   * A case solves another if it is retrieved for it, and then gives its solution after the adapt
   * rules.
   */
  static CompetenceModel of(Neighbourhoods near, MaintenanceProcess maintainer) {
    WorkingSet working = near.working;
    Runnable step = working.steps("Weighing competence", near.cases.size());
    return new CompetenceModel(
        IntStream.range(0, near.cases.size())
            .parallel()
            .mapToObj(
                i -> {
                  step.run();
                  Case target = near.cases.get(i);
                  List<Neighbourhoods.Near> cited =
                      near.of(i).stream().limit(working.domain.k()).toList();
                  List<Values> adapted =
                      maintainer.adapted(
                          target.problem(),
                          cited.stream().map(Neighbourhoods.Near::neighbour).toList());
                  // The least similarity is stated for the authored measure.
                  Supplier<Comparison> authored =
                      new Lazy<>(
                          () ->
                              working
                                  .base
                                  .fit(working.knowledge.authored().similarity())
                                  .against(working.domain.vocabulary().derive(target.problem())));
                  IntPredicate close =
                      at ->
                          (working.knowledge.learned().isEmpty()
                                  ? cited.get(at).similarity()
                                  : score(authored.get(), near.find(cited.get(at)), working))
                              >= working.domain.thresholds().minSimilarity();
                  return IntStream.range(0, cited.size())
                      .filter(
                          at ->
                              working.agreement.holds(adapted.get(at), target.solution())
                                  && close.test(at))
                      .map(at -> cited.get(at).place())
                      .toArray();
                })
            .toList());
  }

  private static double score(Comparison comparison, Case other, WorkingSet working) {
    return comparison.isEmpty()
        ? 0
        : comparison.score(working.knowledge.authored().vocabulary().derive(other.problem()));
  }

  Category category(int place) {
    Set<Integer> own = coverage.get(place);
    List<Set<Integer>> wider =
        IntStream.of(reach.get(place))
            .skip(1)
            .mapToObj(coverage::get)
            .filter(other -> other.size() >= own.size() && other.containsAll(own))
            .toList();
    if (reach.get(place).length == 1) {
      return Category.PIVOTAL;
    }
    return wider.stream().anyMatch(other -> other.size() > own.size())
        ? Category.AUXILIARY
        : wider.isEmpty() ? Category.SPANNING : Category.SUPPORT;
  }

  Finding.Competence finding(int place, String id) {
    return new Finding.Competence(
        id, category(place).toString(), coverage.get(place).size(), reach.get(place).length);
  }

  /**
   * The places that can go, one at a time and by category, while every original problem is still
   * solved.
   */
  List<Integer> dispensable() {
    int[] solvers = reach.stream().mapToInt(each -> each.length).toArray();
    List<Category> categories =
        IntStream.range(0, solvers.length).mapToObj(this::category).toList();
    List<Integer> gone = new ArrayList<>();
    for (int place :
        IntStream.range(0, solvers.length)
            .boxed()
            .sorted(
                Comparator.comparing(categories::get).thenComparingInt(i -> coverage.get(i).size()))
            .toList()) {
      if (coverage.get(place).stream().allMatch(solved -> solvers[solved] > 1)) {
        coverage.get(place).forEach(solved -> solvers[solved]--);
        gone.add(place);
      }
    }
    return gone;
  }
}
