package dev.precedent.evaluation;

import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Answers held-out cases through the real cycle, on all cores, and stores nothing. */
public final class Evaluator {
  /** The most folds in which a whole learning is repeated. */
  public static final int LEARNED_FOLDS = 50;

  private static final int PROBES = 600;
  private static final int PROBES_PER_CLASS = 10;
  private static final int MOST_PROBES = 2_000;

  private final Cycle cycle;
  private final Domain domain;
  private final List<Case> cases;
  private final Progress progress;
  private final AtomicLong done = new AtomicLong();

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
    List<Integer> probes = probes(folds, assigned);
    // A hidden text must not count towards its terms' rarity, where a base for each fold is cheap.
    return domain.similarity().readsTexts() && byFold(probes, assigned).size() <= LEARNED_FOLDS
        ? new Scoring(domain.vocabulary(), apart(folds, assigned, probes, seen -> cycle))
            .evaluation(folds.toString())
        : run(folds, assigned, probes);
  }

  /** The same, each fold with the cycle that a learner makes from the cases that it may see. */
  public Evaluation evaluate(Folds folds, Function<List<Case>, Cycle> learner) {
    int[] assigned = folds.assign(cases, domain.vocabulary());
    List<Integer> probes = probes(folds, assigned);
    int count = byFold(probes, assigned).size();
    if (count > LEARNED_FOLDS) {
      throw new InputException(
          "learning is repeated in each fold, so there may be %d at most, not %d. Choose fewer, or leave out what was learned with --authored."
              .formatted(LEARNED_FOLDS, count));
    }
    return new Scoring(domain.vocabulary(), apart(folds, assigned, probes, learner))
        .evaluation(folds + ", learning in each");
  }

  private static Map<Integer, List<Integer>> byFold(List<Integer> probes, int[] assigned) {
    return probes.stream()
        .collect(Collectors.groupingBy(i -> assigned[i], TreeMap::new, Collectors.toList()));
  }

  /** Answers each fold from a case base of its own. */
  private List<Trial> apart(
      Folds folds, int[] assigned, List<Integer> probes, Function<List<Case>, Cycle> learner) {
    List<Trial> trials = new ArrayList<>();
    byFold(probes, assigned)
        .forEach(
            (fold, held) -> {
              progress.report("Evaluating", done.get(), probes.size());
              List<Case> seen =
                  solved().stream()
                      .filter(i -> cases.get(i).isConstrained() || !folds.hides(assigned[i], fold))
                      .map(cases::get)
                      .toList();
              Cycle taught = learner.apply(seen);
              Domain tuned = taught.knowledge().domain();
              CaseBase base = CaseBase.of(tuned.vocabulary(), tuned.similarity(), seen);
              trials.addAll(
                  held.parallelStream()
                      .map(
                          i ->
                              counted(
                                  Trial.run(taught, base, Filter.NONE, cases.get(i), fold), probes))
                      .toList());
            });
    return trials;
  }

  /**
   * Leaves out, one at a time, up to an equal number of each class: a quick look at recall, whose
   * accuracy is not that of the whole. Empty with fewer than two cases.
   */
  public Optional<Evaluation> spotCheck() {
    List<Integer> order = new ArrayList<>(asked());
    if (order.size() < 2) {
      return Optional.empty();
    }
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
            .limit(MOST_PROBES)
            .sorted()
            .toList();
    Folds folds = Folds.leaveOneOut();
    return Optional.of(run(folds, folds.assign(cases, domain.vocabulary()), probes));
  }

  private List<Integer> solved() {
    return IntStream.range(0, cases.size())
        .filter(i -> !cases.get(i).solution().isEmpty())
        .boxed()
        .toList();
  }

  /** A case with constraints answers, but is no problem to ask. */
  private List<Integer> asked() {
    return solved().stream().filter(i -> !cases.get(i).isConstrained()).toList();
  }

  /** The cases with a solution whose fold has any other to be answered from. */
  private List<Integer> probes(Folds folds, int[] assigned) {
    List<Integer> solved = asked();
    var span = solved.stream().mapToInt(i -> assigned[i]).summaryStatistics();
    boolean helped = !solved.isEmpty() && cases.stream().anyMatch(Case::isConstrained);
    if (span.getMin() >= span.getMax() && !helped) {
      throw new InputException(
          "evaluation needs cases with a solution in two folds or more; the domain has "
              + Spelling.count(solved.size(), "case")
              + (cases.stream().anyMatch(Case::isConstrained) ? " without constraints" : "")
              + (solved.size() < 2 ? "." : ", all in one fold."));
    }
    return solved.stream()
        .filter(
            i ->
                helped
                    || !folds.hides(span.getMin(), assigned[i])
                    || !folds.hides(span.getMax(), assigned[i]))
        .toList();
  }

  private Evaluation run(Folds folds, int[] assigned, List<Integer> probes) {
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    Map<String, Integer> foldOf = new HashMap<>();
    for (int i = 0; i < assigned.length; i++) {
      if (!cases.get(i).isConstrained()) {
        foldOf.put(cases.get(i).id(), assigned[i]);
      }
    }
    List<Trial> trials =
        probes.parallelStream()
            .map(
                i -> {
                  Filter visible =
                      new Filter(
                          0,
                          null,
                          id -> foldOf.containsKey(id) && folds.hides(foldOf.get(id), assigned[i]));
                  return counted(
                      Trial.run(cycle, base, visible, cases.get(i), assigned[i]), probes);
                })
            .toList();
    return new Scoring(domain.vocabulary(), trials).evaluation(folds.toString());
  }

  private Trial counted(Trial trial, List<Integer> probes) {
    progress.report("Evaluating", done.incrementAndGet(), probes.size());
    return trial;
  }
}
