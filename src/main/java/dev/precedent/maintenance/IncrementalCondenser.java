package dev.precedent.maintenance;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import dev.precedent.store.CaseRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Lets the cases arrive one by one, in a seeded order, and keeps some (Aha, Kibler and Albert
 * 1991).
 */
final class IncrementalCondenser {
  /**
   * Dropped cases are passed over until they are so many, and an eighth of the index; to remove one
   * copies its leaf.
   */
  private static final int PASSED_OVER = 256;

  private final WorkingSet working;
  private final List<Case> order;
  private final Map<String, CaseRecord> kept = new HashMap<>();
  private final Runnable step;
  private CaseBase base;

  /** The ids in the index that are no longer kept. */
  private final Set<String> dropped = new HashSet<>();

  private IncrementalCondenser(WorkingSet working) {
    this.working = working;
    order = new ArrayList<>(working.solved());
    step = working.steps("Trying cases", order.size());
    Collections.shuffle(order, new Random(1));
    base = CaseBase.empty(working.domain.vocabulary(), working.domain.similarity());
  }

  static Set<String> ib2(WorkingSet working) {
    IncrementalCondenser arrivals = new IncrementalCondenser(working);
    arrivals.order.forEach(each -> arrivals.keepUnlessSolved(each, arrivals.nearest(each, 1)));
    return arrivals.kept.keySet();
  }

  static Set<String> ib3(WorkingSet working) {
    IncrementalCondenser arrivals = new IncrementalCondenser(working);
    Map<String, CaseRecord> kept = arrivals.kept;
    Ib3Acceptance standing = new Ib3Acceptance(working.agreement, Map.of());
    for (Case arrival : arrivals.order) {
      standing.count(arrival.solution(), 1);
      List<Case> tried =
          standing.tried(
              arrivals.nearest(arrival, Ib3Acceptance.SEARCHED),
              id -> requireNonNull(kept.get(id)),
              arrival.id().hashCode());
      arrivals.keepUnlessSolved(arrival, tried);
      for (Case each : tried) {
        CaseRecord old = requireNonNull(kept.get(each.id()));
        CaseRecord life =
            new CaseRecord(
                0,
                0,
                false,
                0,
                old.judged() + 1,
                old.hits()
                    + (working.agreement.holds(each.solution(), arrival.solution()) ? 1 : 0));
        kept.put(each.id(), life);
        if (standing.isBad(each, life)) {
          arrivals.drop(each);
        }
      }
    }
    kept.entrySet()
        .removeIf(
            each ->
                !standing.isAcceptable(
                    requireNonNull(working.cases.get(each.getKey())), each.getValue()));
    return kept.keySet();
  }

  private List<Case> nearest(Case arrival, int count) {
    step.run();
    Query query =
        new Query(
            arrival.problem(),
            count,
            working.domain.similarity(),
            new Filter(0, null, dropped::contains));
    return base.nearest(query).stream()
        .map(each -> requireNonNull(working.cases.get(each.id())))
        .toList();
  }

  /** The last of the tried cases decides. */
  private void keepUnlessSolved(Case arrival, List<Case> tried) {
    if (tried.isEmpty()
        || !working.agreement.holds(tried.get(tried.size() - 1).solution(), arrival.solution())) {
      kept.put(arrival.id(), CaseRecord.NEW);
      CaseBase.Edit edit = base.edit();
      edit.add(arrival.at(base.revision() + 1));
      base = edit.commit(base.revision() + 1);
    }
  }

  private void drop(Case bad) {
    kept.remove(bad.id());
    dropped.add(bad.id());
    if (dropped.size() > Math.max(PASSED_OVER, base.size() / 8)) {
      CaseBase.Edit edit = base.edit();
      base.withIds(dropped::contains).forEach(edit::remove);
      base = edit.commit(base.revision() + 1);
      dropped.clear();
    }
  }
}
