package dev.precedent.cycle;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.knowledge.Policy;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Picking;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.retrieval.Surroundings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * The precedents of one problem.
 *
 * @param picks each with its weight in the vote, the most similar first
 * @param nearest how similar the nearest case is by the authored similarity; empty where that is
 *     the first precedent's own similarity
 * @param around what the cases beyond them say of an answer
 */
record Retrieved(
    List<Shortlist.Pick> picks,
    OptionalDouble nearest,
    Function<Values, Surroundings.Reading> around) {
  static final Retrieved NONE =
      new Retrieved(List.of(), OptionalDouble.empty(), any -> Surroundings.Reading.NONE);

  /** Enough to find the cases that are identical to a problem, behind any that only cover it. */
  private static final int FAMILIAR = 5;

  /** With {@code judged}, the answer's signs will be read. */
  static Retrieved find(Knowledge knowledge, CaseBase cases, Query query, boolean judged) {
    Policy policy = knowledge.policy();
    boolean voted = !policy.domain().vocabulary().categories().isEmpty();
    boolean authored =
        knowledge.learned().filter(Learned::changesAnswers).isEmpty()
            && query.similarity().network().isEmpty();
    List<Neighbour> familiar =
        authored
            ? List.of()
            : cases.nearest(
                new Query(query.problem(), FAMILIAR, policy.authored(), query.filter()));
    Optional<Picking> picking = policy.picking();
    Shortlist list =
        new Shortlist(
            cases,
            query,
            policy.forest(),
            picking.isPresent() ? familiar : List.of(),
            judged && voted);
    List<Shortlist.Pick> picks =
        picking.isPresent()
            ? list.pick(picking.get(), query.k())
            : list.pick(policy.domain().weighting()::weight, query.k());
    return new Retrieved(
        picks,
        familiar.stream().mapToDouble(Neighbour::similarity).findFirst(),
        answer ->
            voted || picks.isEmpty()
                ? list.surroundings().on(answer)
                : new Surroundings.Reading(
                    0.5, 0.5, 0, 1 - picks.get(0).match().precedent().similarity()));
  }

  List<Match> matches() {
    return picks.stream().map(Shortlist.Pick::match).toList();
  }
}
