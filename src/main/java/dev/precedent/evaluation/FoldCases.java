package dev.precedent.evaluation;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * What some held-out cases are answered from.
 *
 * @param visible for such a case, those of the base that it may cite
 * @param fold for such a case, its fold
 */
public record FoldCases(
    Cycle cycle, CaseBase base, Function<Case, Filter> visible, ToIntFunction<Case> fold) {

  /** One fold, and a base of the cases that it may see. */
  public static FoldCases apart(Cycle cycle, List<Case> seen, int fold) {
    Domain domain = cycle.knowledge().domain();
    return apart(cycle, CaseBase.of(domain.vocabulary(), domain.similarity(), seen), fold);
  }

  /** The same, where that base is at hand. */
  public static FoldCases apart(Cycle cycle, CaseBase seen, int fold) {
    return new FoldCases(cycle, seen, any -> Filter.NONE, any -> fold);
  }

  /** Answers some cases on all cores. */
  public List<Trial> answer(List<Case> held, Purpose purpose) {
    return held.parallelStream().map(each -> answer(each, purpose)).toList();
  }

  /** Answers a case's problem. What does not matter to the case is left unknown. */
  public Answer decide(Case held, Purpose purpose) {
    Values problem = held.problem().without(held.problem().where(Value.ANY::equals));
    try {
      return cycle.answer(base, problem, visible.apply(held), purpose);
    } catch (RuleException e) {
      throw new RuleException(
          e.getMessage() + " The problem was that of case " + Spelling.quote(held.id()) + ".", e);
    }
  }

  Trial answer(Case held, Purpose purpose) {
    Answer answer = decide(held, purpose);
    Decision decision = answer.decision();
    return new Trial(
        held,
        fold.applyAsInt(held),
        answer.guess(),
        decision.precedents().isEmpty() ? Values.NONE : decision.precedents().get(0).solution(),
        decision.status(),
        decision.confidence(),
        decision.candidates(),
        decision.intervals(),
        answer.signs());
  }

  /**
   * Answers cases of which findings are hidden. One on which a rule fails is left out, as no answer
   * would be given.
   */
  public List<Trial> answerPartial(List<Case> held, Purpose purpose) {
    return held.parallelStream()
        .flatMap(
            each -> {
              try {
                return Stream.of(answer(each, purpose));
              } catch (RuleException onAnUnknownValue) {
                return Stream.empty();
              }
            })
        .toList();
  }
}
