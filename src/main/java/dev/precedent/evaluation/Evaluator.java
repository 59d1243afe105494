package dev.precedent.evaluation;

import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Answers held-out cases through the real cycle, on all cores, and stores nothing. */
public final class Evaluator {
  /** The most folds in which a whole learning is repeated. */
  public static final int LEARNED_FOLDS = 50;

  /** The parts of the findings with which the cases are answered again. */
  private static final List<Double> PARTS = List.of(0.9, 0.6, 0.3);

  /** With more held-out cases than this, so many are answered with each part. */
  private static final int MOST_PARTIAL = 3_000;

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
    return evaluate(folds, "");
  }

  /** The same, with a remark for the method's name. */
  public Evaluation evaluate(Folds folds, String remark) {
    int[] assigned = folds.assign(cases, domain);
    List<Integer> probes = probes(folds, assigned);
    // A hidden text must not count towards its terms' rarity, where a base for each fold is cheap.
    if (domain.similarity().readsTexts() && byFold(probes, assigned).size() <= LEARNED_FOLDS) {
      return evaluate(folds, seen -> cycle, remark);
    }
    Results results = new Results(probes.size());
    results.add(together(folds, assigned), probes);
    return results.evaluation(folds, assigned, remark);
  }

  /** How many folds have a case to answer. */
  public int count(Folds folds) {
    int[] assigned = folds.assign(cases, domain);
    return byFold(probes(folds, assigned), assigned).size();
  }

  /**
   * The same, each fold with the cycle that is made from the cases that it may see.
   *
   * @param making how that is done, for the method's name
   */
  public Evaluation evaluate(Folds folds, Function<List<Case>, Cycle> maker, String making) {
    int[] assigned = folds.assign(cases, domain);
    List<Integer> probes = probes(folds, assigned);
    Map<Integer, List<Integer>> byFold = byFold(probes, assigned);
    if (byFold.size() > LEARNED_FOLDS) {
      throw new InputException(
              "learning is repeated in each fold, so there may be %d at most, not %d."
                  .formatted(LEARNED_FOLDS, byFold.size()))
          .advising(Remedy.Action.AUTHORED);
    }
    Results results = new Results(probes.size());
    byFold.forEach(
        (fold, held) -> {
          progress.report("Evaluating", done.get(), probes.size());
          List<Case> seen =
              solved().stream()
                  .filter(i -> cases.get(i).isConstrained() || !folds.hides(assigned[i], fold))
                  .map(cases::get)
                  .toList();
          results.add(FoldCases.apart(maker.apply(seen), seen, fold), held);
        });
    return results.evaluation(folds, assigned, making);
  }

  /** Each case is answered from all others but its relatives. */
  public FoldCases leavingOneOut() {
    Folds folds = Folds.leaveOneOut();
    return together(folds, folds.assign(cases, domain));
  }

  private static Map<Integer, List<Integer>> byFold(List<Integer> probes, int[] assigned) {
    return probes.stream()
        .collect(Collectors.groupingBy(i -> assigned[i], TreeMap::new, Collectors.toList()));
  }

  /** The trials so far, with all findings and with each part of them. */
  private final class Results {
    private final int total;
    private final List<Trial> whole = new ArrayList<>();
    private final Map<Double, List<Trial>> partial = new LinkedHashMap<>();
    private final FindingHider hiding = new FindingHider(cycle.knowledge(), 1);
    private final Random random = new Random(1);

    Results(int total) {
      this.total = total;
    }

    void add(FoldCases fold, List<Integer> held) {
      whole.addAll(answer(fold, held, total));
      List<Case> some =
          held.stream()
              .filter(any -> random.nextInt(total) < MOST_PARTIAL)
              .map(cases::get)
              .toList();
      for (double part : hiding.canHide() ? PARTS : List.<Double>of()) {
        partial
            .computeIfAbsent(part, key -> new ArrayList<>())
            .addAll(
                fold.answerPartial(
                    some.stream().map(each -> hiding.keeping(each, part)).toList(),
                    Purpose.SCREENING));
      }
    }

    Evaluation evaluation(Folds folds, int[] assigned, String making) {
      Predicate<Trial> right = Trial.judge(new Tolerances(domain, cases));
      Scoring scoring = new Scoring(domain, whole);
      List<Evaluation.Partial> rows = new ArrayList<>(List.of(scoring.partial(1, right)));
      partial.values().removeIf(List::isEmpty);
      partial.forEach((part, trials) -> rows.add(new Scoring(domain, trials).partial(part, right)));
      return scoring.evaluation(
          folds + (making.isEmpty() ? "" : ", " + making),
          List.copyOf(rows),
          folds.notes(cases, domain, assigned));
    }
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
    return Optional.of(
        new Scoring(domain, answer(leavingOneOut(), probes, probes.size())).evaluation(""));
  }

  private List<Integer> solved() {
    return IntStream.range(0, cases.size()).filter(i -> cases.get(i).canAnswer()).boxed().toList();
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

  /** One base of all cases, of which each held-out one sees those that its fold may. */
  private FoldCases together(Folds folds, int[] assigned) {
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    Map<String, Integer> foldOf = new HashMap<>();
    for (int i = 0; i < assigned.length; i++) {
      if (!cases.get(i).isConstrained()) {
        foldOf.put(cases.get(i).id(), assigned[i]);
      }
    }
    ToIntFunction<Case> fold = held -> requireNonNull(foldOf.get(held.id()));
    return new FoldCases(
        cycle,
        base,
        held -> {
          int own = fold.applyAsInt(held);
          return new Filter(
              0, null, id -> foldOf.containsKey(id) && folds.hides(foldOf.get(id), own));
        },
        fold);
  }

  private List<Trial> answer(FoldCases fold, List<Integer> probes, int total) {
    return probes.parallelStream()
        .map(
            i -> {
              Trial trial = fold.answer(cases.get(i), Purpose.TRIAL);
              progress.report("Evaluating", done.incrementAndGet(), total);
              return trial;
            })
        .toList();
  }
}
