package dev.precedent.cycle.retain;

import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Texts;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import java.util.List;
import java.util.Optional;

/** Why a reported outcome should wait for a reviewer before it becomes a case. */
public final class Plausibility {
  /**
   * A number is implausible if it is so many times the greatest known, or so small a part of the
   * least.
   */
  private static final double FACTOR = 3;

  /** The same while there are fewer cases than {@link #FEW}. */
  private static final double YOUNG_FACTOR = 10;

  private static final int FEW = 5;
  private static final int TWINS = 25;

  private final Knowledge knowledge;
  private final CaseBase cases;
  private final Agreement agreement;

  public Plausibility(Knowledge knowledge, CaseBase cases) {
    this.knowledge = knowledge;
    this.cases = cases;
    agreement = new Agreement(knowledge.domain(), cases);
  }

  /** Empty if nothing speaks against it. Someone who may review can contradict what is stored. */
  public String doubt(Case outcome, Values proposed, boolean reviews) {
    return outcome.provenance().isAccepted() && reviews
        ? ""
        : implausible(outcome, proposed)
            .or(() -> reviews ? Optional.empty() : contradiction(outcome))
            .orElse("");
  }

  private Optional<String> implausible(Case outcome, Values proposed) {
    for (Attribute attribute : knowledge.domain().vocabulary().solution()) {
      String name = attribute.name();
      Optional<Type.Range> known = cases.span(name);
      if (outcome.solution().get(name) instanceof Value.Real given && known.isPresent()) {
        double answer = proposed.number(name).orElse(known.get().low());
        Type.Range span =
            new Type.Range(
                Math.min(known.get().low(), answer), Math.max(known.get().high(), answer));
        if (isFar(given.value(), span)) {
          return Optional.of(
              "%s = %s is far from the stored cases, which lie from %s to %s"
                  .formatted(
                      name,
                      Texts.value(given),
                      Numbers.rounded(known.get().low()),
                      Numbers.rounded(known.get().high())));
        }
      }
    }
    return Optional.empty();
  }

  private boolean isFar(double number, Type.Range span) {
    double edge = span.clamp(number);
    double factor = cases.size() < FEW ? YOUNG_FACTOR : FACTOR;
    return (number < 0 && span.low() >= 0)
        || (Math.abs(number - edge) > 2 * span.width()
            && !(number / edge < factor && number / edge > 1 / factor));
  }

  /** A case with the very same problem has another solution, and none has this one. */
  private Optional<String> contradiction(Case outcome) {
    List<Case> twins =
        cases
            .unconstrained()
            .nearest(new Query(outcome.problem(), TWINS, knowledge.policy().authored()))
            .stream()
            .map(Neighbour::toCase)
            .filter(each -> each.hasProblemOf(outcome) && !isOwnWord(each, outcome))
            .toList();
    return twins.stream().anyMatch(each -> agreement.holds(each.basis(), outcome.basis()))
        ? Optional.empty()
        : twins.stream()
            .findFirst()
            .map(
                each ->
                    "case %s has the same problem, and %s"
                        .formatted(each.id(), Texts.values(each.solution())));
  }

  private static boolean isOwnWord(Case stored, Case outcome) {
    return stored.id().equals(outcome.id())
        && stored.provenance().by().equals(outcome.provenance().by());
  }
}
