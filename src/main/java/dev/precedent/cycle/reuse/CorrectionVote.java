package dev.precedent.cycle.reuse;

import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.cycle.retrieve.Corrections;
import dev.precedent.cycle.retrieve.Nearness;
import dev.precedent.knowledge.Agreement;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Gives each correction a part of the vote that grows with its nearness, whatever was learned.
 * Where one stands alone against the other cases, a person looks.
 */
final class CorrectionVote {
  /** A correction's part of the vote is its nearness to this power. */
  private static final int FALL = 4;

  /** The part of the vote that twins with another solution keep. */
  private static final double DISSENT = 0.4;

  private final List<Nearness.Near> near;
  private final List<Nearness.Near> twins;
  private final Values problem;

  CorrectionVote(Corrections corrections) {
    near = corrections.near();
    twins = corrections.twins();
    problem = corrections.problem();
  }

  /** The latest correction of this very problem, if it is among some precedents. */
  Optional<Case> ofSameProblem(List<Precedent> precedents) {
    return among(precedents).stream()
        .map(Nearness.Near::stored)
        .findFirst()
        .filter(each -> each.problem().equals(problem));
  }

  /** The precedents with the shares that the corrections leave them. */
  List<Precedent> reweigh(List<Precedent> precedents, Vocabulary vocabulary) {
    List<Precedent> shared = precedents;
    List<Nearness.Near> cited = among(precedents);
    for (int i = cited.size() - 1; i >= 0; i--) {
      shared = favouring(cited.get(i), shared, vocabulary);
    }
    return shared;
  }

  /** Why a person should look at the answer that these precedents give. */
  Optional<String> doubt(List<Precedent> precedents, AnswerContext context) {
    List<Nearness.Near> cited = among(precedents);
    if (cited.isEmpty() || cited.get(0).nearness() < Nearness.CLOSE) {
      return Optional.empty();
    }
    Case lead = cited.get(0).stored();
    Agreement agreement = context.agreement();
    String opening =
        "Case %s is a correction to %s, but ".formatted(lead.id(), Texts.values(lead.solution()));
    Optional<String> conflict = conflict(lead, agreement).map(opening::concat);
    if (conflict.isPresent() || lead.problem().equals(problem)) {
      return conflict;
    }
    List<Precedent> others =
        precedents.stream().filter(each -> !each.id().equals(lead.id())).toList();
    Values own = VoteGroups.adapted(find(lead, precedents).orElseThrow());
    Values theirs =
        Vote.count(
                reweigh(VoteGroups.normalised(others), context.vocabulary()),
                context.knowledge().domain())
            .solution();
    return theirs == null || agreement.holds(own, theirs)
        ? Optional.empty()
        : Optional.of(opening + "the other similar cases point elsewhere");
  }

  /**
   * Twins conflict with a correction until more agree with it than not. An earlier correction does
   * until a person has agreed with the later one.
   */
  private Optional<String> conflict(Case lead, Agreement agreement) {
    Map<Boolean, List<Case>> sides =
        twins.stream()
            .map(Nearness.Near::stored)
            .distinct()
            .filter(each -> !each.id().equals(lead.id()) && !isSettledBy(lead, each))
            .collect(
                Collectors.partitioningBy(each -> agreement.holds(each.basis(), lead.basis())));
    List<Case> agreeing = requireNonNull(sides.get(true));
    List<Case> against = requireNonNull(sides.get(false));
    Optional<Case> rival =
        against.stream().filter(each -> each.provenance().isCorrected()).max(Corrections.BY_AGE);
    if (rival.isPresent()
        && agreeing.stream().noneMatch(each -> Corrections.BY_AGE.compare(each, lead) > 0)) {
      return Optional.of(
          "case %s was corrected to %s"
              .formatted(rival.get().id(), Texts.values(rival.get().solution())));
    }
    return count(against) <= count(agreeing)
        ? Optional.empty()
        : Optional.of(
            "%s with this problem, such as %s, %s %s"
                .formatted(
                    Spelling.count(count(against), "case"),
                    against.get(0).id(),
                    count(against) == 1 ? "has" : "have",
                    Texts.values(against.get(0).solution())));
  }

  /** An answer that was accepted before it was corrected is just what the correction is about. */
  private static boolean isSettledBy(Case lead, Case other) {
    return other.provenance().isAccepted() && Corrections.BY_AGE.compare(other, lead) < 0;
  }

  private static long count(List<Case> cases) {
    return cases.stream().mapToLong(Case::standsFor).sum();
  }

  /** Those that no rule has dropped. */
  private List<Nearness.Near> among(List<Precedent> precedents) {
    return near.stream().filter(each -> find(each.stored(), precedents).isPresent()).toList();
  }

  private static Optional<Precedent> find(Case stored, List<Precedent> precedents) {
    return precedents.stream().filter(each -> each.id().equals(stored.id())).findAny();
  }

  private List<Precedent> favouring(
      Nearness.Near correction, List<Precedent> precedents, Vocabulary vocabulary) {
    Precedent own = find(correction.stored(), precedents).orElseThrow();

    Values group = vocabulary.withoutNumbers(VoteGroups.adapted(own));
    Set<String> twinIds =
        twins.stream().map(each -> each.stored().id()).collect(Collectors.toSet());
    Predicate<Precedent> dissents =
        each ->
            twinIds.contains(each.id())
                && !vocabulary.withoutNumbers(VoteGroups.adapted(each)).equals(group);
    double dissent = precedents.stream().filter(dissents).mapToDouble(VoteGroups::share).sum();
    double part = Math.pow(correction.nearness(), FALL);
    double kept = dissent == 0 ? 0 : Math.min(dissent, DISSENT);
    return precedents.stream()
        .map(
            each -> {
              double gain =
                  each.id().equals(own.id())
                      ? 1 - kept
                      : kept > 0 && dissents.test(each)
                          ? kept * VoteGroups.share(each) / dissent
                          : 0;
              return each.voting(
                  (1 - part) * VoteGroups.share(each) + part * gain, VoteGroups.adapted(each));
            })
        .toList();
  }
}
