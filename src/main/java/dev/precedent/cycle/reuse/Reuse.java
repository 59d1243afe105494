package dev.precedent.cycle.reuse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.retrieve.Retrieval;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.retrieval.Shortlist;
import dev.precedent.rules.Facts;
import dev.precedent.rules.facts.Action;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The reuse phase: the vote of one problem's adapted precedents, with what people have taught.
 *
 * @param vote the one that the answer comes from
 * @param usual that before corrections took their part, which is what a calibration knows
 * @param upheld the latest correction of this very problem, if it is cited
 */
public record Reuse(Vote vote, Vote usual, Optional<Case> upheld) {
  public static final Reuse NONE = new Reuse(Vote.NONE, Vote.NONE, Optional.empty());

  /**
   * Combines the precedents that the {@code adapt} rules have left, and proposes the result to the
   * next rules.
   */
  public static Reuse combine(
      Retrieval retrieval, Facts facts, AnswerContext context, boolean shown) {
    Adjustment.apply(context.policy().trends(), retrieval.picks(), facts, shown);
    List<Vote.Ballot> ballots = new ArrayList<>();
    for (Shortlist.Pick pick : retrieval.picks()) {
      facts
          .adapted(pick.match().precedent())
          .ifPresent(adapted -> ballots.add(new Vote.Ballot(pick.match(), pick.weight(), adapted)));
    }
    CorrectionVote corrections = new CorrectionVote(retrieval.corrections());
    Domain domain = context.knowledge().domain();
    List<Precedent> voting = Vote.shared(ballots, domain);
    List<String> doubts = new ArrayList<>(0);
    if (context.estimates() && voting.stream().anyMatch(each -> each.provenance().isAccepted())) {
      voting = seconding(voting, corrections, context, doubts);
    }
    Vote usual = Vote.count(voting, domain);
    corrections.doubt(voting, context).ifPresent(doubts::add);
    List<Precedent> reweighed = corrections.reweigh(voting, domain.vocabulary());
    Vote vote =
        reweighed.equals(voting)
            ? usual
            : Vote.count(reweighed, domain.composing(each -> each.model().plain()));
    vote.parts()
        .values()
        .forEach(
            part ->
                part.conflicts()
                    .forEach(
                        item ->
                            doubts.add(
                                "The precedents disagree on the fields of "
                                    + Spelling.quote(item))));
    doubts.addAll(Adjustment.doubts(vote.solution(), context));
    Denial.doubt(vote, domain).ifPresent(doubts::add);
    doubts.forEach(reason -> facts.demand(new Action.Review(reason)));
    facts.propose(vote.solution(), vote::supportOf);
    return new Reuse(vote, usual, corrections.ofSameProblem(vote.precedents()));
  }

  /** A correction stands for its own problem, also where the rules cannot arrive at it. */
  public void uphold(Facts facts, AnswerContext context) {
    if (upheld.isEmpty()) {
      return;
    }
    Case correction = upheld.get();
    facts.step();
    Values stated = context.vocabulary().stepped(correction.solution());
    Values reached = facts.solution().orElse(stated);
    if (!Agreement.isSame(reached, stated)) {
      facts.demand(
          new Action.Review(
              "The rules give %s at the nearest, but case %s has this problem and was corrected to %s"
                      .formatted(Texts.values(reached), correction.id(), Texts.values(stated))
                  + ItemChanges.between(reached, stated).stream()
                      .map(edits -> "; " + edits)
                      .collect(joining())));
    }
    facts.overrule(stated);
  }

  /**
   * Where the solution has a number, accepted answers can second the other precedents, but never
   * overturn them: else the system would move its own estimates by repeating them.
   */
  private static List<Precedent> seconding(
      List<Precedent> voting,
      CorrectionVote corrections,
      AnswerContext context,
      List<String> doubts) {
    Domain domain = context.knowledge().domain();
    Vocabulary vocabulary = domain.vocabulary();
    List<Precedent> others =
        voting.stream().filter(each -> !each.provenance().isAccepted()).toList();
    Values held =
        Vote.count(corrections.reweigh(VoteGroups.normalised(others), vocabulary), domain)
            .solution();
    if (held == null) {
      return voting;
    }
    double nearest = others.stream().mapToDouble(Precedent::similarity).max().orElseThrow();
    Vote accepted =
        Vote.count(
            VoteGroups.normalised(
                voting.stream().filter(each -> each.similarity() > nearest).toList()),
            domain);
    Values said = accepted.solution();
    if (said != null && !context.agreement().holds(said, held)) {
      doubts.add(
          "The nearest case, %s, is an accepted answer, but the observed cases now point elsewhere"
              .formatted(accepted.precedents().get(0).id()));
    }
    Values group = vocabulary.classOf(held);
    return VoteGroups.normalised(
        voting.stream()
            .map(
                each ->
                    each.provenance().isAccepted()
                            && !vocabulary.classOf(VoteGroups.adapted(each)).equals(group)
                        ? each.voting(0, VoteGroups.adapted(each))
                        : each)
            .toList());
  }

  /** Whether corrections have moved the answer beyond what counts as the same. */
  public boolean isDecidedByCorrection(AnswerContext context) {
    Values moved = vote.solution();
    Values before = usual.solution();
    return (moved != null
            && before != null
            && !moved.equals(before)
            && !context.agreement().holds(moved, before))
        || vote.precedents().stream()
            .anyMatch(
                each -> each.provenance().isCorrected() && pullsBeyondTheOthers(each, context));
  }

  /**
   * Whether a precedent that disagrees with the others takes a number of the answer past all of
   * theirs.
   */
  private boolean pullsBeyondTheOthers(Precedent suspect, AnswerContext context) {
    Values answer = requireNonNull(vote.solution());
    for (String name : vote.deviations().keySet()) {
      DoubleSummaryStatistics others =
          vote.precedents().stream()
              .filter(each -> !each.id().equals(suspect.id()))
              .flatMapToDouble(each -> VoteGroups.adapted(each).number(name).stream())
              .summaryStatistics();
      double number = answer.number(name).orElseThrow();
      if (others.getCount() > 1 && (number < others.getMin() || number > others.getMax())) {
        Values nearest =
            VoteGroups.adapted(suspect)
                .with(
                    Map.of(
                        name,
                        new Value.Real(
                            number < others.getMin() ? others.getMin() : others.getMax())));
        if (!context.agreement().holds(VoteGroups.adapted(suspect), nearest)) {
          return true;
        }
      }
    }
    return false;
  }
}
