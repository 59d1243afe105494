package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Evaluator;
import dev.precedent.evaluation.FindingHider;
import dev.precedent.evaluation.FoldCases;
import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Promise;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.ConfidenceModel;
import dev.precedent.knowledge.learned.ConfidenceSignals;
import dev.precedent.model.Case;
import dev.precedent.model.ContentType;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.statistics.NumberSpread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Turns held-out answers, with all their findings and with some hidden, into a calibration: of the
 * confidence, the intervals and the thresholds.
 */
public final class Calibrator {
  /** The fewest cases from which the authored similarity is calibrated. */
  public static final int LEAST_CASES = 40;

  private static final int LEAST_TRIALS = 10;

  /** With fewer cases, no run of right answers lets one skip review. */
  private static final int LEAST_TO_TRUST = 20;

  /** So many cases are answered for that, or a quarter as many where comparing them is costly. */
  private static final int COMPLETE = 2_000;

  /** Each held-out case is answered up to so many times with findings hidden. */
  private static final int REPEATS = 8;

  /** But no more than so often in all, or a quarter of that where comparing is costly. */
  private static final int PARTIAL = 3_000;

  /** From how much is known each level begins. One with too few trials joins the next. */
  private static final List<Double> LEVELS = List.of(Calibration.COMPLETE, 0.8, 0.6, 0.4, 0.2, 0.0);

  private static final int LEVEL_TRIALS = 30;

  /** A rarer class may name a person. */
  private static final int LEAST_MEMBERS = 5;

  private static final int MOST_ANSWERS = 200;

  final Calibration calibration;

  /** The threshold for the most complete problems. */
  final LearnReport.Review review;

  private final Examples all;
  private final double least;
  private final Tolerances tolerances;
  private final Map<String, Integer> places;

  private Calibrator(Examples all, List<Trial> trials, AttributeInfluence bearing, double least) {
    this.least = least;
    this.all = all;
    tolerances = new Tolerances(all.domain, all.cases);
    places = all.places();
    ErrorBudget budget = all.domain.budget();
    Map<Double, List<Trial>> levels = levels(trials);
    List<Calibration.Answer> answers =
        answers(DecisiveFindings.find(trials, all.domain.vocabulary(), bearing));
    List<Calibration.Level> unset =
        levels.entrySet().stream()
            .map(each -> new Calibration.Level(each.getKey(), 1, margins(each.getValue())))
            .toList();
    Calibration measuring =
        new Calibration(
            new ConfidenceModel(Map.of(), Map.of()), unset, answers, all.size(), budget, null);
    ConfidenceModel odds = OddsFit.fit(samples(trials, measuring), bearing);
    Calibration fitted = new Calibration(odds, unset, answers, all.size(), budget, null);
    List<LearnReport.Review> reviews = new ArrayList<>();
    levels.forEach(
        (known, some) ->
            reviews.add(
                threshold(known, some.stream().map(each -> mark(each, fitted)).toList(), reviews)));
    review = reviews.get(0);
    List<Trial> complete = levels.values().iterator().next();
    calibration =
        new Calibration(
            odds,
            IntStream.range(0, unset.size())
                .mapToObj(
                    i ->
                        new Calibration.Level(
                            unset.get(i).known(),
                            reviews.get(i).threshold(),
                            unset.get(i).margins()))
                .toList(),
            answers,
            all.size(),
            budget,
            new Promise(
                complete.size(),
                Numbers.significant(
                    (double) complete.stream().filter(Trial.judge(tolerances)).count()
                        / complete.size(),
                    6),
                Numbers.significant(review.unreviewed(), 6),
                Numbers.significant(review.error(), 6)));
  }

  /** A calibration of the authored similarity, and what its threshold does to complete problems. */
  public record Authored(Calibration calibration, LearnReport.Review review) {}

  /**
   * Calibrates a cycle as it is, on each of some cases in turn. Empty if they are too few.
   *
   * @param spotCheck if it mostly missed some class, no answer is to skip review
   */
  public static Optional<Authored> authored(Cycle cycle, List<Case> cases, Evaluation spotCheck) {
    Examples all = Examples.of(cycle.knowledge().authored(), cases, "");
    if (all.size() < LEAST_CASES || !all.vary()) {
      return Optional.empty();
    }
    FoldCases fold = new Evaluator(cycle, cases, Progress.NONE).leavingOneOut();
    List<Case> held = new ArrayList<>(all.cases);
    Collections.shuffle(held, new Random(1));
    held = held.subList(0, Math.min(held.size(), affordable(COMPLETE, all.domain)));
    List<Trial> trials = new ArrayList<>(fold.answerPartial(held, Purpose.CALIBRATION));
    trials.addAll(withFindingsHidden(fold, held, 1, 1));
    return of(
            all,
            trials,
            cycle.knowledge().policy().bearing(),
            spotCheck.mostlyMissed().isEmpty() ? 0 : 1)
        .map(made -> new Authored(made.calibration, made.review));
  }

  /** Empty if the vote decided too few of the trials. No threshold is below the least. */
  static Optional<Calibrator> of(
      Examples all, List<Trial> trials, AttributeInfluence bearing, double least) {
    List<Trial> decided =
        trials.stream()
            .filter(each -> each.signs().isPresent() && each.status() != Status.ABSTAINED)
            .toList();
    return decided.stream().map(each -> each.held().id()).distinct().count()
            < Math.min(LEAST_TRIALS, all.size() / 2)
        ? Optional.empty()
        : Optional.of(
            new Calibrator(all, decided, bearing, all.size() < LEAST_TO_TRUST ? 1 : least));
  }

  /** The trials of one of so many rounds, with findings hidden. */
  static List<Trial> withFindingsHidden(FoldCases fold, List<Case> held, int rounds, long seed) {
    Knowledge knowledge = fold.cycle().knowledge();
    FindingHider hiding = new FindingHider(knowledge, seed);
    List<Case> order = new ArrayList<>(held);
    Collections.shuffle(order, new Random(seed));
    return fold.answerPartial(
        IntStream.range(
                0,
                Math.min(REPEATS * held.size(), affordable(PARTIAL, knowledge.domain()) / rounds))
            .mapToObj(i -> hiding.asUsersDo(order.get(i % order.size())))
            .flatMap(Optional::stream)
            .toList(),
        Purpose.CALIBRATION);
  }

  private static int affordable(int trials, Domain domain) {
    return domain.similarity().criteria().stream()
            .anyMatch(each -> each.attribute().type() instanceof ContentType)
        ? trials / 4
        : trials;
  }

  /** By the least that is known in each, the most first. */
  private static Map<Double, List<Trial>> levels(List<Trial> trials) {
    Map<Double, List<Trial>> levels = new LinkedHashMap<>();
    List<Trial> rest = trials;
    for (double least : LEVELS) {
      Map<Boolean, List<Trial>> parts =
          rest.stream().collect(Collectors.partitioningBy(each -> signs(each).known() >= least));
      List<Trial> above = requireNonNull(parts.get(true));
      int enough = least == Calibration.COMPLETE || least == 0 ? LEAST_TRIALS : LEVEL_TRIALS;
      if (above.size() >= enough) {
        levels.put(least, above);
        rest = requireNonNull(parts.get(false));
      }
    }
    if (levels.isEmpty()) {
      levels.put(Calibration.COMPLETE, trials);
    }
    return levels;
  }

  private List<Calibration.Answer> answers(Map<Values, List<String>> needs) {
    List<Attribute> categories = all.domain.vocabulary().categories();
    return all.cases.stream()
        .collect(
            Collectors.groupingBy(
                each -> each.solution().only(categories),
                LinkedHashMap::new,
                Collectors.counting()))
        .entrySet()
        .stream()
        .filter(
            each ->
                each.getValue() >= LEAST_MEMBERS
                    && !each.getKey().isEmpty()
                    && categories.stream().allMatch(category -> category.type().isPlain()))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MOST_ANSWERS)
        .map(
            each ->
                new Calibration.Answer(
                    each.getKey(),
                    Numbers.significant((double) each.getValue() / all.size(), 3),
                    needs.getOrDefault(each.getKey(), List.of())))
        .toList();
  }

  /** Trials of one family are much alike, so n of them count as the root of n. */
  private List<OddsFit.Sample> samples(List<Trial> trials, Calibration measuring) {
    Function<Trial, List<Object>> kin =
        each -> List.of(family(each), signs(each).known() >= Calibration.COMPLETE);
    Map<List<Object>, Long> repeats =
        trials.stream().collect(Collectors.groupingBy(kin, Collectors.counting()));
    return trials.stream()
        .map(
            each ->
                new OddsFit.Sample(
                    signs(each),
                    measuring.measure(signs(each)),
                    tolerances.isRight(each.guess(), each.truth()),
                    1 / Math.sqrt(repeats.getOrDefault(kin.apply(each), 1L))))
        .toList();
  }

  /** An answer that other grounds send to review counts as having no confidence. */
  private ReviewThreshold.Mark mark(Trial trial, Calibration fitted) {
    ConfidenceSignals signs = signs(trial);
    double confidence = fitted.confidence(signs);
    boolean stopped = !fitted.needs(signs).isEmpty() || confidence < fitted.leastForItsClass(signs);
    return new ReviewThreshold.Mark(
        stopped ? -1 : confidence,
        tolerances.isRight(trial.guess(), trial.truth()),
        Trial.label(trial.truth(), all.domain.vocabulary()),
        family(trial));
  }

  /** No level's threshold is below that of one at which more is known. */
  private LearnReport.Review threshold(
      double known, List<ReviewThreshold.Mark> marks, List<LearnReport.Review> above) {
    ErrorBudget budget = all.domain.budget();
    double before = above.isEmpty() ? least : above.get(above.size() - 1).threshold();
    if (budget.stated() || all.domain.vocabulary().solutionKind().hasUsualErrorLimit()) {
      return ReviewThreshold.choose(
          marks, budget, Math.max(before, ReviewThreshold.floor(budget, known)));
    }
    return ReviewThreshold.forNumbers(
        marks, budget, before, above.isEmpty() ? 1 : above.get(0).error());
  }

  private Map<String, Calibration.Margin> margins(List<Trial> trials) {
    Map<String, Calibration.Margin> margins = new TreeMap<>();
    all.numbers.forEach(
        number ->
            margin(number.name(), trials).ifPresent(margin -> margins.put(number.name(), margin)));
    return margins;
  }

  /**
   * A conformal interval, scaled by the precedents' deviation (Papadopoulos and others 2008). Its
   * allowance for a small sample goes by the families, since a new problem is of a new one.
   */
  private Optional<Calibration.Margin> margin(String name, List<Trial> trials) {
    List<Trial> stated = trials.stream().filter(trial -> trial.error(name).isPresent()).toList();
    double families = Math.max(1, stated.stream().mapToInt(this::family).distinct().count());
    if (Calibration.LEVEL * (stated.size() + 1) > stated.size()) {
      return Optional.empty();
    }
    int rank =
        Math.min(
            stated.size(),
            (int) Math.ceil(Calibration.LEVEL * (families + 1) / families * stated.size()));
    NumberSpread truths =
        new NumberSpread(
            all.cases.stream()
                .mapToDouble(each -> each.solution().number(name).orElse(Double.NaN))
                .toArray());
    ToDoubleFunction<Trial> deviation = trial -> signs(trial).deviations().getOrDefault(name, 0.0);
    double floor =
        Numbers.significant(
            stated.stream().mapToDouble(deviation).average().orElseThrow() / 2
                + truths.deviation / 100,
            3);
    double[] ratios =
        stated.stream()
            .mapToDouble(
                trial -> trial.error(name).orElseThrow() / (deviation.applyAsDouble(trial) + floor))
            .sorted()
            .toArray();
    return Optional.of(
        new Calibration.Margin(
            Numbers.significant(ratios[rank - 1], 4), floor, tolerances.of(name)));
  }

  private int family(Trial trial) {
    return all.families[requireNonNull(places.get(trial.held().id()))];
  }

  private static ConfidenceSignals signs(Trial trial) {
    return trial.signs().orElseThrow();
  }
}
