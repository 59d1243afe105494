package dev.precedent.cycle;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.Weighting;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The precedents of one problem.
 *
 * @param picks each with its weight in the vote, the most similar first
 * @param nearest how similar the nearest case is by the authored similarity; empty where that is
 *     the first precedent's own similarity
 */
record Retrieved(List<Shortlist.Pick> picks, OptionalDouble nearest) {
  static final Retrieved NONE = new Retrieved(List.of(), OptionalDouble.empty());

  /** Enough to find the cases that are identical to a problem, behind any that only cover it. */
  private static final int FAMILIAR = 5;

  static Retrieved find(Knowledge knowledge, CaseBase cases, Query query) {
    Policy policy = knowledge.policy();
    if (knowledge.learned().filter(Learned::changesAnswers).isEmpty()
        && query.similarity().network().isEmpty()) {
      return new Retrieved(weighed(cases.retrieve(query), policy), OptionalDouble.empty());
    }
    List<Neighbour> familiar =
        cases.nearest(new Query(query.problem(), FAMILIAR, policy.authored(), query.filter()));
    return new Retrieved(
        policy
            .picking()
            .map(
                picking ->
                    new Shortlist(cases, query, policy.forest(), familiar).pick(picking, query.k()))
            .orElseGet(() -> weighed(cases.retrieve(query), policy)),
        familiar.stream().mapToDouble(Neighbour::similarity).findFirst());
  }

  List<Match> matches() {
    return picks.stream().map(Shortlist.Pick::match).toList();
  }

  private static List<Shortlist.Pick> weighed(List<Match> matches, Policy policy) {
    Weighting weighting = policy.domain().weighting();
    return matches.stream()
        .map(match -> new Shortlist.Pick(match, weighting.weight(match.precedent().similarity())))
        .toList();
  }
}
