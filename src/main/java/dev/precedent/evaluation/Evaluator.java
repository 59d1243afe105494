package dev.precedent.evaluation;

import dev.precedent.cycle.Answer;
import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Answers held-out cases through the real cycle, on all cores, and stores nothing. */
public final class Evaluator {
  private static final int PROBES = 600;
  private static final int PROBES_PER_CLASS = 10;

  private final Cycle cycle;
  private final Domain domain;
  private final List<Case> cases;
  private final Progress progress;

  /** The cases are in the order of import. */
  public Evaluator(Cycle cycle, List<Case> cases, Progress progress) {
    this.cycle = cycle;
    this.domain = cycle.knowledge().domain();
    this.cases = cases;
    this.progress = progress;
  }

  /** Answers every case that has a solution. */
  public Evaluation evaluate(Folds folds) {
    int[] assigned = folds.assign(cases, domain.vocabulary());
    List<Integer> probes = solved();
    if (probes.stream().map(i -> assigned[i]).distinct().limit(2).count() < 2) {
      throw new InputException(
          "evaluation needs cases with a solution in two folds or more; the domain has "
              + Spelling.count(probes.size(), "case")
              + ".");
    }
    return run(folds, assigned, probes);
  }

  /**
   * Leaves out, one at a time, up to an equal number of each class: a quick look at recall, whose
   * accuracy is not that of the whole.
   */
  public Evaluation spotCheck() {
    List<Integer> order = new ArrayList<>(solved());
    Collections.shuffle(order, new Random(1));
    Map<String, List<Integer>> classes =
        order.stream()
            .collect(
                Collectors.groupingBy(
                    i -> Trial.label(cases.get(i).solution(), domain.vocabulary())));
    int each = Math.max(PROBES_PER_CLASS, PROBES / Math.max(1, classes.size()));
    List<Integer> probes =
        classes.values().stream()
            .flatMap(members -> members.stream().limit(each))
            .sorted()
            .toList();
    Folds folds = Folds.leaveOneOut();
    return run(folds, folds.assign(cases, domain.vocabulary()), probes);
  }

  private List<Integer> solved() {
    return IntStream.range(0, cases.size())
        .filter(i -> !cases.get(i).solution().isEmpty())
        .boxed()
        .toList();
  }

  private Evaluation run(Folds folds, int[] assigned, List<Integer> probes) {
    CaseBase.Edit all = CaseBase.empty(domain.vocabulary(), domain.similarity()).edit();
    cases.forEach(all::add);
    CaseBase base = all.commit(0);
    Map<String, Integer> foldOf = new HashMap<>();
    for (int i = 0; i < assigned.length; i++) {
      foldOf.put(cases.get(i).id(), assigned[i]);
    }
    AtomicLong done = new AtomicLong();
    List<Trial> trials =
        probes.parallelStream()
            .map(
                i -> {
                  Case held = cases.get(i);
                  Answer answer =
                      answer(held, base, id -> foldOf.getOrDefault(id, -1) == assigned[i]);
                  progress.report("Evaluating", done.incrementAndGet(), probes.size());
                  return new Trial(
                      held.solution(),
                      answer.guess(),
                      answer.decision().status(),
                      answer.decision().confidence(),
                      assigned[i]);
                })
            .toList();
    return new Scoring(domain.vocabulary(), trials).evaluation(folds.toString());
  }

  private Answer answer(Case held, CaseBase base, Predicate<String> hidden) {
    try {
      return cycle.rehearse(
          base,
          new Query(held.problem(), domain.k(), domain.similarity(), new Filter(0, null, hidden)));
    } catch (RuleException e) {
      throw new RuleException(
          e.getMessage() + " The problem was that of case " + Spelling.quote(held.id()) + ".", e);
    }
  }
}
