package dev.precedent.cycle;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Camps;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import java.util.ArrayList;
import java.util.List;

/**
 * The vote of one problem's precedents, with what people have taught.
 *
 * @param vote the one that the answer comes from
 * @param usual that before corrections took their part, which is what a calibration knows
 * @param doubts why a person should look at it
 */
record Reuse(Vote vote, Vote usual, List<String> doubts) {
  static final Reuse NONE = new Reuse(Vote.NONE, Vote.NONE, List.of());

  static Reuse of(List<Vote.Ballot> ballots, Corrections corrections, Setting setting) {
    Domain domain = setting.knowledge().domain();
    List<Precedent> voting = Vote.shared(ballots, domain);
    List<String> doubts = new ArrayList<>(0);
    if (setting.estimates() && voting.stream().anyMatch(each -> each.provenance().isAccepted())) {
      voting = seconding(voting, corrections, setting, doubts);
    }
    Vote usual = Vote.count(voting, domain);
    corrections.doubt(voting, setting).ifPresent(doubts::add);
    List<Precedent> reweighed = corrections.reweigh(voting, domain.vocabulary());
    return new Reuse(
        reweighed.equals(voting) ? usual : Vote.count(reweighed, domain), usual, doubts);
  }

  /**
   * Where the solution has a number, accepted answers can second the other precedents, but never
   * overturn them: else the system would move its own estimates by repeating them.
   */
  private static List<Precedent> seconding(
      List<Precedent> voting, Corrections corrections, Setting setting, List<String> doubts) {
    Domain domain = setting.knowledge().domain();
    Vocabulary vocabulary = domain.vocabulary();
    List<Precedent> others =
        voting.stream().filter(each -> !each.provenance().isAccepted()).toList();
    Values held =
        Vote.count(corrections.reweigh(Camps.normalised(others), vocabulary), domain).solution();
    if (held == null) {
      return voting;
    }
    double nearest = others.stream().mapToDouble(Precedent::similarity).max().orElseThrow();
    Vote accepted =
        Vote.count(
            Camps.normalised(voting.stream().filter(each -> each.similarity() > nearest).toList()),
            domain);
    Values said = accepted.solution();
    if (said != null && !setting.agreement().holds(said, held)) {
      doubts.add(
          "The nearest case, %s, is an accepted answer, but the observed cases now point elsewhere"
              .formatted(accepted.precedents().get(0).id()));
    }
    Values camp = held.only(vocabulary.categories());
    return Camps.normalised(
        voting.stream()
            .map(
                each ->
                    each.provenance().isAccepted()
                            && !Camps.adapted(each).only(vocabulary.categories()).equals(camp)
                        ? each.voting(0, Camps.adapted(each))
                        : each)
            .toList());
  }

  /** Whether corrections have moved the answer beyond what counts as the same. */
  boolean isDecidedByCorrection(Setting setting) {
    Values moved = vote.solution();
    Values before = usual.solution();
    return moved != null
        && before != null
        && !moved.equals(before)
        && !setting.agreement().holds(moved, before);
  }
}
