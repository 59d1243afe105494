package dev.precedent.cycle.retrieve;

import dev.precedent.cycle.AnswerContext;
import dev.precedent.knowledge.Agreement;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The corrections around one problem.
 *
 * @param near the nearest first and, of two that are as near, the later
 * @param twins the cases that have as good as the same problem
 */
public record Corrections(List<Nearness.Near> near, List<Nearness.Near> twins, Values problem) {
  static final Corrections NONE = new Corrections(List.of(), List.of(), Values.NONE);

  private static final int MOST = 3;

  /** One that is less near would have under a hundredth of the vote. */
  private static final double FAINT = 0.3;

  /** So many later cases that are as near, and disagree, end a correction's reach. */
  private static final int OVERTAKEN = 2;

  public static final Comparator<Case> BY_AGE =
      Comparator.comparing((Case each) -> each.provenance().at()).thenComparingLong(Case::revision);

  static Corrections around(AnswerContext context, Query query) {
    CaseBase corrected = context.cases().corrections();
    if (corrected.size() == 0 || query.problem().regions() > 0) {
      return NONE;
    }
    Nearness nearness = new Nearness(context, query);
    Agreement agreement = context.agreement();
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
  public boolean isClose() {
    return !near.isEmpty() && near.get(0).nearness() >= Nearness.CLOSE;
  }
}
