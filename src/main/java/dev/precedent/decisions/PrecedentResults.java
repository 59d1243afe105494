package dev.precedent.decisions;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.maintenance.Generality;
import dev.precedent.maintenance.Ib3Acceptance;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.store.CaseRecord;
import dev.precedent.workspace.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What an outcome shows about the stored cases.
 *
 * @param hits by id, whether each case that was tried was right: the precedents, or those that IB3
 *     tries
 * @param generalized whether a generalized precedent voted for another solution
 * @param rightByAcceptable under IB3, whether the nearest acceptable case was right
 */
record PrecedentResults(Map<String, Boolean> hits, boolean generalized, boolean rightByAcceptable) {
  static final PrecedentResults NONE = new PrecedentResults(Map.of(), false, false);

  /** The decision has its precedents' values. */
  static PrecedentResults of(Workspace workspace, Decision decision, Case confirmed) {
    Workspace.Edition edition = workspace.general();
    Domain domain = edition.domain();
    Agreement agreement =
        new Agreement(
            domain,
            () ->
                workspace
                    .store()
                    .read(tables -> tables.survey().latestSolutions(Agreement.SAMPLE)));
    UnaryOperator<Values> today =
        workspace.store().read(tables -> tables.batches().translationFrom(decision.revision()));
    Map<String, Boolean> hits = new LinkedHashMap<>();
    Generality generality = new Generality(edition.knowledge().authored());
    boolean generalized = false;
    for (Precedent each : decision.precedents()) {
      if (requireNonNull(each.share()) > 0 && !each.isErased()) {
        boolean hit =
            agreement.holds(today.apply(requireNonNull(each.adapted())), confirmed.solution());
        hits.put(each.id(), hit);
        generalized |=
            !hit
                && workspace
                    .store()
                    .read(tables -> tables.cases().current(each.id()))
                    .filter(found -> generality.isGeneralized(found.problem()))
                    .isPresent();
      }
    }
    if (!domain.upkeep().policy().equals("ib3")) {
      return new PrecedentResults(hits, generalized, false);
    }
    List<Case> nearest =
        edition
            .cases()
            .nearest(
                new Query(
                    confirmed.problem(),
                    Ib3Acceptance.SEARCHED,
                    domain.similarity(),
                    new Filter(0, null, confirmed.id()::equals)))
            .stream()
            .map(Neighbour::toCase)
            .toList();
    List<Case> tried =
        workspace
            .store()
            .read(
                tables ->
                    new Ib3Acceptance(agreement, tables.cases().solutions())
                        .tried(
                            nearest,
                            id ->
                                tables
                                    .usage()
                                    .of(List.of(id), false)
                                    .getOrDefault(id, CaseRecord.NEW),
                            confirmed.problem().toString().hashCode()));
    hits.clear();
    tried.forEach(
        each -> hits.put(each.id(), agreement.holds(each.solution(), confirmed.solution())));
    return new PrecedentResults(
        hits,
        generalized,
        !tried.isEmpty() && hits.getOrDefault(tried.get(tried.size() - 1).id(), false));
  }
}
