package dev.precedent.learning;

import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.Calibration;
import dev.precedent.knowledge.Costs;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.PowellOptimizer;

/**
 * Turns held-out answers into a calibration: of the confidence, the intervals and the threshold.
 */
final class Calibrator {

  final Calibration calibration;
  final LearnReport.Review review;

  private final Examples all;
  private final Map<String, Calibration.Margin> margins = new LinkedHashMap<>();

  /** The trials are those that the vote decided, and that were answered; there is at least one. */
  Calibrator(Examples all, List<Trial> trials, Draft draft) {
    List<Values> problems = all.problems(all.domain.vocabulary());
    List<String> needs =
        draft.bearing(all.domain).stream()
            .filter(
                name -> problems.stream().allMatch(each -> each.get(name) instanceof Value.Point))
            .toList();
    this.all = all;
    all.numbers.forEach(
        number ->
            margin(number.name(), trials).ifPresent(margin -> margins.put(number.name(), margin)));
    double[] line = fit(trials);
    double coverage =
        new Spread(trials.stream().mapToDouble(Trial::coverage).toArray()).quantile(0.02);
    // A little less coverage than the cases have changes too little to matter.
    double least = Math.floor(coverage * 90) / 100;
    ErrorBudget budget = all.domain.budget();
    Calibration unset =
        new Calibration(line[0], line[1], least, needs, all.size(), 0, budget, margins);
    Vocabulary vocabulary = all.domain.vocabulary();
    review =
        ReviewThreshold.choose(
            trials.stream()
                .map(
                    each ->
                        new ReviewThreshold.Mark(
                            unset.confidence(each.confidence()),
                            isRight(each),
                            Trial.label(each.truth(), vocabulary)))
                .toList(),
            budget,
            budget.stated() || !vocabulary.categories().isEmpty());
    calibration =
        new Calibration(
            line[0], line[1], least, needs, all.size(), review.threshold(), budget, margins);
  }

  /** Right in its categories or, in a solution of numbers alone, within each tolerance. */
  private boolean isRight(Trial trial) {
    Vocabulary vocabulary = all.domain.vocabulary();
    return vocabulary.categories().isEmpty()
        ? margins.entrySet().stream()
            .allMatch(each -> trial.error(each.getKey()).orElse(0) <= each.getValue().tolerance())
        : trial.isRight(vocabulary);
  }

  /** A conformal interval, scaled by the precedents' deviation (Papadopoulos and others 2008). */
  private Optional<Calibration.Margin> margin(String name, List<Trial> trials) {
    List<Trial> stated = trials.stream().filter(trial -> trial.error(name).isPresent()).toList();
    int rank = (int) Math.ceil(Calibration.LEVEL * (stated.size() + 1));
    if (rank > stated.size()) {
      return Optional.empty();
    }
    Spread truths =
        new Spread(
            all.cases.stream()
                .mapToDouble(each -> each.solution().number(name).orElse(Double.NaN))
                .toArray());
    ToDoubleFunction<Trial> deviation =
        trial -> trial.deviations().orElseThrow().getOrDefault(name, 0.0);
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
    double span = Math.max(truths.quantile(0.99) - truths.quantile(0.01), truths.deviation);
    return Optional.of(
        new Calibration.Margin(
            Numbers.significant(ratios[rank - 1], 4),
            floor,
            all.domain
                .costs()
                .tolerances()
                .getOrDefault(name, Numbers.significant(Costs.TOLERANCE * span, 2))));
  }

  /**
   * Platt's scaling: the slope and offset of a logistic regression, which a weak prior keeps
   * finite.
   */
  private double[] fit(List<Trial> trials) {
    double[] odds =
        trials.stream().mapToDouble(trial -> Calibration.logOdds(trial.confidence())).toArray();
    double[] signs = trials.stream().mapToDouble(trial -> isRight(trial) ? 1 : -1).toArray();
    MultivariateFunction loss =
        line -> {
          double sum = (line[0] - 0.7) * (line[0] - 0.7) + line[1] * line[1] / 50;
          for (int i = 0; i < odds.length; i++) {
            double against = -signs[i] * (Math.abs(line[0]) * odds[i] + line[1]);
            sum += Math.max(0, against) + StrictMath.log1p(StrictMath.exp(-Math.abs(against)));
          }
          return sum;
        };
    double[] line =
        new PowellOptimizer(1e-10, 1e-10)
            .optimize(
                MaxEval.unlimited(),
                new ObjectiveFunction(loss),
                GoalType.MINIMIZE,
                new InitialGuess(new double[] {0.7, 0}))
            .getPoint();
    return new double[] {
      Numbers.significant(Math.abs(line[0]), 4), Numbers.significant(line[1], 4)
    };
  }
}
