package dev.precedent.maintenance;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.evaluation.Figures;
import dev.precedent.evaluation.FoldCases;
import dev.precedent.evaluation.Folds;
import dev.precedent.evaluation.Relatives;
import dev.precedent.evaluation.Scoring;
import dev.precedent.evaluation.Trial;
import dev.precedent.model.Case;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What such a batch does to held-out answers: it is planned again without some cases, which are
 * then answered before and after it.
 *
 * @param cases how many were held out
 * @param before their figures without the batch
 * @param after and with it
 */
public record Effect(int cases, Figures before, Figures after) {
  private static final int FOLDS = 5;
  private static final int LEAST = 10;

  /** With more cases than this, one fold of this size is enough. */
  private static final int ENOUGH = 1_000;

  /** None for too few cases. A generalized case is no real problem, and is never held out. */
  static Optional<Effect> measure(
      WorkingSet working, Cycle cycle, Function<WorkingSet, Plan> planner) {
    List<Case> real =
        working.solved().stream().filter(each -> each.problem().regions() == 0).toList();
    if (real.size() < LEAST) {
      return Optional.empty();
    }
    Vocabulary vocabulary = working.domain.vocabulary();
    int[] folds =
        Relatives.folds(
            Folds.of(Math.max(FOLDS, real.size() / ENOUGH)), real, working.knowledge.authored());
    List<Trial> before = new ArrayList<>();
    List<Trial> after = new ArrayList<>();
    for (int fold = 0; fold < FOLDS && before.size() < ENOUGH; fold++) {
      int number = fold;
      List<Case> held =
          IntStream.range(0, folds.length)
              .filter(i -> folds[i] == number)
              .mapToObj(real::get)
              .toList();
      Set<String> hidden = held.stream().map(Case::id).collect(Collectors.toSet());
      WorkingSet rest =
          working.only(
              working.cases.values().stream().filter(each -> !hidden.contains(each.id())).toList());
      CaseBase changed =
          CaseBase.of(vocabulary, working.domain.similarity(), planner.apply(rest).result());
      working.progress.report(
          "Answering held-out cases", before.size(), Math.min(ENOUGH, real.size()));
      before.addAll(FoldCases.apart(cycle, rest.base, fold).answer(held, Purpose.SCREENING));
      after.addAll(FoldCases.apart(cycle, changed, fold).answer(held, Purpose.SCREENING));
    }
    return Optional.of(
        new Effect(
            before.size(),
            new Scoring(working.domain, before).evaluation("").figures(),
            new Scoring(working.domain, after).evaluation("").figures()));
  }
}
