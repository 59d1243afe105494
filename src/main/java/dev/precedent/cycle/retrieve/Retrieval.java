package dev.precedent.cycle.retrieve;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.retrieval.ProximityModels;
import dev.precedent.retrieval.Query;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.retrieval.Surroundings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The retrieve phase: the precedents of one problem.
 *
 * @param picks each with its weight in the vote, the most similar first
 * @param nearest how similar the nearest case is by the authored similarity; empty where that is
 *     the first precedent's own similarity
 * @param around what the cases beyond them say of an answer
 * @param corrections those around the problem, which are among the picks
 */
public record Retrieval(
    List<Shortlist.Pick> picks,
    OptionalDouble nearest,
    Function<Values, Surroundings.Reading> around,
    Corrections corrections) {
  public static final Retrieval NONE = of(List.of());

  /** Enough to find the cases that are identical to a problem, behind any that only cover it. */
  private static final int FAMILIAR = 5;

  /** A sharp vote, in which the few cases of a new class can outweigh farther ones. */
  private static final PrecedentSelection NEAREST_FIRST = new PrecedentSelection(4, 0, 0, 0);

  /** Just these, with nothing known of any other case. */
  public static Retrieval of(List<Shortlist.Pick> picks) {
    return new Retrieval(
        picks, OptionalDouble.empty(), any -> Surroundings.Reading.NONE, Corrections.NONE);
  }

  /** With {@code judged}, the answer's signs will be read. */
  public static Retrieval find(AnswerContext context, Values problem, boolean judged) {
    Query query = context.query(problem);
    Retrieval found = search(context, query, judged);
    if (context.estimates() && found.picks.stream().anyMatch(Retrieval::isAccepted)) {
      Filter others = query.filter().trusting(each -> !each.isAccepted());
      found =
          found.witnessedBy(
              search(context, new Query(problem, query.k(), query.similarity(), others), judged));
    }
    Corrections corrections = Corrections.around(context, query);
    List<Shortlist.Pick> picks = new ArrayList<>(found.picks);
    corrections
        .cited()
        .filter(
            each ->
                picks.stream().noneMatch(pick -> pick.match().precedent().id().equals(each.id())))
        .forEachOrdered(
            each -> picks.add(new Shortlist.Pick(each.explain(context.cases().compare(query)), 0)));
    return new Retrieval(
        picks.size() == found.picks.size() ? picks : inOrder(picks.stream()),
        found.nearest,
        found.around,
        corrections);
  }

  /**
   * The accepted answers among these, beside the precedents that there would be without any. So
   * they never crowd out the cases that their numbers came from, and have half of the vote at most.
   */
  private Retrieval witnessedBy(Retrieval others) {
    return others.picks.isEmpty()
        ? this
        : new Retrieval(
            inOrder(Stream.concat(scaled().filter(Retrieval::isAccepted), others.scaled())),
            nearest,
            others.around,
            corrections);
  }

  private Stream<Shortlist.Pick> scaled() {
    double total = picks.stream().mapToDouble(Shortlist.Pick::weight).sum();
    return picks.stream()
        .map(
            each ->
                new Shortlist.Pick(
                    each.match(), total > 0 ? each.weight() / total : 1.0 / picks.size()));
  }

  private static List<Shortlist.Pick> inOrder(Stream<Shortlist.Pick> picks) {
    return picks
        .sorted(Comparator.comparingDouble(each -> -each.match().precedent().similarity()))
        .toList();
  }

  private static boolean isAccepted(Shortlist.Pick pick) {
    return pick.match().precedent().provenance().isAccepted();
  }

  private static Retrieval search(AnswerContext context, Query query, boolean judged) {
    Knowledge knowledge = context.knowledge();
    CaseBase cases = context.cases();
    Policy policy = knowledge.policy();
    boolean voted = policy.domain().vocabulary().solutionKind() != SolutionKind.NUMBERS;
    boolean authored =
        knowledge.learned().filter(Learned::changesAnswers).isEmpty()
            && query.similarity().network().isEmpty();
    Query asAuthored = new Query(query.problem(), FAMILIAR, policy.authored(), query.filter());
    List<Neighbour> familiar = authored ? List.of() : cases.nearest(asAuthored);
    Optional<PrecedentSelection> picking = policy.picking();
    Shortlist list =
        new Shortlist(
            cases,
            query,
            policy.proximities(),
            policy.hasProximities() || picking.map(PrecedentSelection::recent).isPresent()
                ? Shortlist.SIZE
                : 0,
            picking.isPresent() ? familiar : List.of(),
            judged && voted);
    List<Shortlist.Pick> learned =
        picking.isPresent()
            ? list.pick(picking.get(), query.k())
            : list.pick(policy.domain().weighting()::weight, query.k());
    List<Shortlist.Pick> picks =
        voted && !familiar.isEmpty() && overlooks(policy, learned, familiar.get(0))
            ? new Shortlist(cases, asAuthored, ProximityModels.NONE)
                .pick(NEAREST_FIRST, Math.min(FAMILIAR, query.k()))
            : learned;
    return new Retrieval(
        picks,
        familiar.stream().mapToDouble(Neighbour::similarity).findFirst(),
        answer ->
            voted || picks.isEmpty()
                ? list.surroundings().on(answer)
                : new Surroundings.Reading(
                    0.5, 0.5, 0, 1 - picks.get(0).match().precedent().similarity()),
        Corrections.NONE);
  }

  /**
   * What was learned tells the known classes apart, and may be blind to what marks a new one. This
   * is whether the nearest case is of such a class, and the picks give that less than half.
   */
  private static boolean overlooks(Policy policy, List<Shortlist.Pick> picks, Neighbour nearest) {
    if (policy.novelty().filter(model -> model.isOfNewClass(nearest)).isEmpty()) {
      return false;
    }
    Vocabulary vocabulary = policy.domain().vocabulary();
    Values label = vocabulary.classOf(nearest.toCase().solution());
    return picks.stream()
            .mapToDouble(
                each ->
                    vocabulary.classOf(each.match().precedent().solution()).equals(label)
                        ? each.weight()
                        : -each.weight())
            .sum()
        <= 0;
  }

  public List<Match> matches() {
    return picks.stream().map(Shortlist.Pick::match).toList();
  }
}
