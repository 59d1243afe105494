package dev.precedent.learning;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Figures;
import dev.precedent.evaluation.FoldCases;
import dev.precedent.evaluation.Scoring;
import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.statistics.NumberSpread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** How one version of the knowledge did on some held-out cases. */
final class HeldOutResults {
  /** About how much one case's error differs from the baseline's, as a part of that. */
  private static final double SPREAD = 0.4;

  final List<Trial> trials;

  /** That of each round. */
  final List<Cycle> cycles;

  private final Domain domain;
  final Evaluation evaluation;

  HeldOutResults(Domain domain, List<Trial> trials) {
    this(domain, trials, List.of());
  }

  private HeldOutResults(Domain domain, List<Trial> trials, List<Cycle> cycles) {
    this.cycles = cycles;
    this.domain = domain;
    this.trials = trials;
    evaluation = new Scoring(domain, trials).evaluation("");
  }

  /**
   * Answers some of each round's held-out cases from its other cases, through a cycle of its own.
   */
  static HeldOutResults of(
      Domain domain,
      List<ValidationSplit> rounds,
      Function<ValidationSplit, Cycle> cycles,
      Predicate<Case> wanted) {
    List<Trial> trials = new ArrayList<>();
    List<Cycle> used = rounds.stream().map(cycles).toList();
    for (int i = 0; i < rounds.size(); i++) {
      ValidationSplit round = rounds.get(i);
      trials.addAll(
          FoldCases.apart(used.get(i), round.seen, round.number)
              .answer(round.held.stream().filter(wanted).toList(), Purpose.CALIBRATION));
    }
    return new HeldOutResults(domain, trials, used);
  }

  /**
   * One figure, higher for better: the mean of the accuracy, with misses at their cost, and the
   * balanced accuracy; less each number's error as a part of that of always answering its mean;
   * plus the F1 of each set, list and text.
   */
  double score() {
    double cost = 0;
    double missed = 0;
    for (Trial trial : trials) {
      cost += domain.costs().ofMissing(trial.truth());
      missed += trial.isRight(domain.vocabulary()) ? 0 : domain.costs().ofMissing(trial.truth());
    }
    double errors =
        evaluation.numbers().stream()
            .filter(each -> each.baseline() > 0)
            .mapToDouble(each -> each.meanAbsoluteError() / each.baseline())
            .sum();
    return Numbers.significant(
        (1 - missed / cost + requireNonNullElse(evaluation.balancedAccuracy(), 1.0)) / 2
            - errors
            + evaluation.parts().stream().mapToDouble(Evaluation.PartResult::f1).sum(),
        6);
  }

  /**
   * Whether the answers are better than ones that ignore the problem, by some standard errors. The
   * cases of one family are much alike, so n of them count as the root of n.
   */
  boolean beatsChance(double lead, Examples all) {
    Map<String, Integer> places = all.places();
    double evidence =
        trials.stream()
            .collect(
                Collectors.groupingBy(
                    trial -> all.families[requireNonNull(places.get(trial.held().id()))],
                    TreeMap::new,
                    Collectors.counting()))
            .values()
            .stream()
            .mapToDouble(Math::sqrt)
            .sum();
    double errors = lead * Math.sqrt(trials.size() / evidence);
    List<Evaluation.ClassResult> classes = evaluation.classes();
    double chance = 1.0 / Math.max(1, classes.size());
    // The variance of a guesser's balanced accuracy, who gives each class as often as these answers
    // do.
    double variance = 0;
    Map<String, Integer> answers = Scoring.answers(evaluation.confusion());
    for (Evaluation.ClassResult each : classes) {
      double given = (double) answers.getOrDefault(each.name(), 0) / trials.size();
      variance += chance * chance * given * (1 - given) / each.cases();
    }
    return requireNonNullElse(evaluation.balancedAccuracy(), 0.0)
            > chance + errors * Math.sqrt(variance)
        || evaluation.parts().stream()
            .anyMatch(
                each ->
                    1 - each.f1()
                        < (1 - each.baseline()) * (1 - SPREAD * errors / Math.sqrt(each.cases())))
        || evaluation.numbers().stream()
            .anyMatch(
                each ->
                    each.meanAbsoluteError()
                        < each.baseline() * (1 - SPREAD * errors / Math.sqrt(each.cases())));
  }

  /** By how many standard errors its numbers are nearer than those of the same cases in others. */
  double leadOver(HeldOutResults other) {
    return NumberSpread.lead(other.errors(), errors());
  }

  private double[] errors() {
    return trials.stream()
        .mapToDouble(
            trial ->
                evaluation.numbers().stream()
                    .filter(each -> each.baseline() > 0)
                    .mapToDouble(
                        each ->
                            trial.error(each.attribute()).orElse(each.baseline()) / each.baseline())
                    .sum())
        .toArray();
  }

  Figures figures() {
    return evaluation.figures();
  }
}
