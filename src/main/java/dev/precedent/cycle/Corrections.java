package dev.precedent.cycle;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Agreement;
import dev.precedent.model.Camps;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Spelling;
import dev.precedent.model.Texts;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The corrections around one problem. Each takes a part of the vote that grows with its nearness,
 * whatever was learned. Where one stands alone against the other cases, a person looks.
 */
final class Corrections {
  static final Corrections NONE = new Corrections(List.of(), List.of(), Values.NONE);

  private static final int MOST = 3;

  /** A correction's part of the vote is its nearness to this power. */
  private static final int FALL = 4;

  /** One that is less near would have under a hundredth of the vote. */
  private static final double FAINT = 0.3;

  /** The part of the vote that twins with another solution keep. */
  private static final double DISSENT = 0.4;

  /** So many later cases that are as near, and disagree, end a correction's reach. */
  private static final int OVERTAKEN = 2;

  private static final Comparator<Case> BY_AGE =
      Comparator.comparing((Case each) -> each.provenance().at()).thenComparingLong(Case::revision);

  /** The nearest first and, of two that are as near, the later. */
  private final List<Nearness.Near> near;

  private final List<Nearness.Near> twins;
  private final Values problem;

  private Corrections(List<Nearness.Near> near, List<Nearness.Near> twins, Values problem) {
    this.near = near;
    this.twins = twins;
    this.problem = problem;
  }

  static Corrections around(Setting setting, Query query) {
    CaseBase corrected = setting.cases().corrections();
    if (corrected.size() == 0 || query.problem().regions() > 0) {
      return NONE;
    }
    Nearness nearness = new Nearness(setting, query);
    Agreement agreement = setting.agreement();
    List<Nearness.Near> near =
        nearness.among(corrected).stream()
            .filter(each -> each.nearness() >= FAINT && !isOvertaken(each, nearness, agreement))
            .sorted(
                Comparator.comparingDouble(Nearness.Near::nearness)
                    .thenComparing(each -> each.stored().problem().equals(query.problem()))
                    .thenComparing(Nearness.Near::stored, BY_AGE)
                    .reversed())
            .limit(MOST)
            .toList();
    return near.isEmpty()
        ? NONE
        : new Corrections(
            near,
            Stream.concat(nearness.around.stream(), near.stream())
                .filter(each -> each.nearness() >= Nearness.TWIN)
                .toList(),
            query.problem());
  }

  private static boolean isOvertaken(
      Nearness.Near correction, Nearness nearness, Agreement agreement) {
    Case own = correction.stored();
    return nearness.around.stream()
            .filter(each -> each.nearness() >= correction.nearness())
            .map(Nearness.Near::stored)
            .filter(
                each ->
                    !each.provenance().at().isEmpty()
                        && BY_AGE.compare(each, own) > 0
                        && !agreement.holds(each.basis(), own.basis()))
            .count()
        >= OVERTAKEN;
  }

  /** The cases that an answer must cite. */
  Stream<Neighbour> cited() {
    return near.stream().map(Nearness.Near::found);
  }

  /** Whether a person has spoken on nearly this problem, so that no question is needed. */
  boolean isClose() {
    return !near.isEmpty() && near.get(0).nearness() >= Nearness.CLOSE;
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
  Optional<String> doubt(List<Precedent> precedents, Setting setting) {
    List<Nearness.Near> cited = among(precedents);
    if (cited.isEmpty() || cited.get(0).nearness() < Nearness.CLOSE) {
      return Optional.empty();
    }
    Case lead = cited.get(0).stored();
    Agreement agreement = setting.agreement();
    String opening =
        "Case %s is a correction to %s, but ".formatted(lead.id(), Texts.values(lead.solution()));
    Optional<String> conflict = conflict(lead, agreement).map(opening::concat);
    if (conflict.isPresent() || lead.problem().equals(problem)) {
      return conflict;
    }
    List<Precedent> others =
        precedents.stream().filter(each -> !each.id().equals(lead.id())).toList();
    Values own = Camps.adapted(find(lead, precedents).orElseThrow());
    Values theirs =
        Vote.count(
                reweigh(Camps.normalised(others), setting.vocabulary()),
                setting.knowledge().domain())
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
        against.stream().filter(each -> each.provenance().isCorrected()).max(BY_AGE);
    if (rival.isPresent() && agreeing.stream().noneMatch(each -> BY_AGE.compare(each, lead) > 0)) {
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
    return other.provenance().isAccepted() && BY_AGE.compare(other, lead) < 0;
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
    Values camp = Camps.adapted(own).only(vocabulary.categories());
    Set<String> twinIds =
        twins.stream().map(each -> each.stored().id()).collect(Collectors.toSet());
    Predicate<Precedent> dissents =
        each ->
            twinIds.contains(each.id())
                && !Camps.adapted(each).only(vocabulary.categories()).equals(camp);
    double dissent = precedents.stream().filter(dissents).mapToDouble(Camps::share).sum();
    double part = Math.pow(correction.nearness(), FALL);
    double kept = dissent == 0 ? 0 : Math.min(dissent, DISSENT);
    return precedents.stream()
        .map(
            each -> {
              double gain =
                  each.id().equals(own.id())
                      ? 1 - kept
                      : kept > 0 && dissents.test(each) ? kept * Camps.share(each) / dissent : 0;
              return each.voting((1 - part) * Camps.share(each) + part * gain, Camps.adapted(each));
            })
        .toList();
  }
}
