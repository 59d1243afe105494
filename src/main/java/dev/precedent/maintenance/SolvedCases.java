package dev.precedent.maintenance;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** The solved cases of a whole working set, each known by its place, and a search around each. */
final class SolvedCases {
  /** So many results are held before they are passed on. */
  private static final int AT_ONCE = 2_048;

  final List<Case> cases;
  private final WorkingSet working;
  private final Map<String, Integer> places = new HashMap<>();

  SolvedCases(WorkingSet working) {
    this.working = working;
    cases = working.solved();
    cases.forEach(each -> places.put(each.id(), places.size()));
  }

  int place(String id) {
    return requireNonNull(places.get(id));
  }

  /**
   * Searches around each place on all cores, and passes the results on in the caller's thread. The
   * places come in the order of the index, so that one search after another reads the same few
   * leaves, however many there are.
   */
  <T> void searchAround(IntFunction<T> search, ObjIntConsumer<T> taker) {
    List<Integer> order = new ArrayList<>(cases.size());
    working.base.unconstrained().forEach(each -> order.add(place(each.id())));
    Runnable step = working.steps("Finding neighbours", order.size());
    for (int from = 0; from < order.size(); from += AT_ONCE) {
      List<Integer> some = order.subList(from, Math.min(order.size(), from + AT_ONCE));
      List<T> found =
          some.parallelStream()
              .map(
                  place -> {
                    step.run();
                    return search.apply(place);
                  })
              .toList();
      for (int i = 0; i < found.size(); i++) {
        taker.accept(found.get(i), some.get(i));
      }
    }
  }
}
