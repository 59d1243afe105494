package dev.precedent.maintenance;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.model.Life;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Lets the cases arrive one by one, in a seeded order, and keeps some (Aha, Kibler and Albert
 * 1991).
 */
final class Arrivals {
  private final Stock stock;
  private final List<Case> order;
  private final Map<String, Life> kept = new HashMap<>();
  private CaseBase base;

  private Arrivals(Stock stock) {
    this.stock = stock;
    order = new ArrayList<>(stock.solved());
    Collections.shuffle(order, new Random(1));
    base = CaseBase.empty(stock.domain.vocabulary(), stock.domain.similarity());
  }

  static Set<String> ib2(Stock stock) {
    Arrivals arrivals = new Arrivals(stock);
    arrivals.order.forEach(each -> arrivals.keepUnlessSolved(each, arrivals.nearest(each, 1)));
    return arrivals.kept.keySet();
  }

  static Set<String> ib3(Stock stock) {
    Arrivals arrivals = new Arrivals(stock);
    Map<String, Life> kept = arrivals.kept;
    Standing standing = new Standing(stock.agreement, Map.of());
    for (Case arrival : arrivals.order) {
      standing.count(arrival.solution(), 1);
      List<Case> tried =
          standing.tried(
              arrivals.nearest(arrival, Standing.SEARCHED),
              id -> requireNonNull(kept.get(id)),
              arrival.id().hashCode());
      arrivals.keepUnlessSolved(arrival, tried);
      for (Case each : tried) {
        Life old = requireNonNull(kept.get(each.id()));
        Life life =
            new Life(
                0,
                0,
                false,
                0,
                old.judged() + 1,
                old.hits() + (stock.agreement.holds(each.solution(), arrival.solution()) ? 1 : 0));
        kept.put(each.id(), life);
        if (standing.isBad(each, life)) {
          kept.remove(each.id());
        }
      }
    }
    kept.entrySet()
        .removeIf(
            each ->
                !standing.isAcceptable(
                    requireNonNull(stock.cases.get(each.getKey())), each.getValue()));
    return kept.keySet();
  }

  private List<Case> nearest(Case arrival, int count) {
    Query query =
        new Query(
            arrival.problem(),
            count,
            stock.domain.similarity(),
            new Filter(0, null, id -> !kept.containsKey(id)));
    return base.nearest(query).stream()
        .map(each -> requireNonNull(stock.cases.get(each.id())))
        .toList();
  }

  /** The last of the tried cases decides. */
  private void keepUnlessSolved(Case arrival, List<Case> tried) {
    if (tried.isEmpty()
        || !stock.agreement.holds(tried.get(tried.size() - 1).solution(), arrival.solution())) {
      kept.put(arrival.id(), Life.NEW);
      CaseBase.Edit edit = base.edit();
      edit.add(arrival.at(base.revision() + 1));
      base = edit.commit(base.revision() + 1);
    }
  }
}
