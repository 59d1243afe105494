package dev.precedent.learning;

import dev.precedent.statistics.neural.Trend;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** What a setting loses on each held-out case of some rounds, judged by their shortlists alone. */
final class HeldOutLoss {
  private final Examples all;
  private final List<ValidationSplit> rounds;
  private final BiFunction<ValidationSplit, Design.Kind, List<Hearing>> hearings;
  private final Map<RetrievalSetting, double[]> known = new HashMap<>();

  HeldOutLoss(Examples all, List<ValidationSplit> rounds) {
    this(all, rounds, ValidationSplit::hearings);
  }

  /** On other hearings than the rounds' own. */
  HeldOutLoss(
      Examples all,
      List<ValidationSplit> rounds,
      BiFunction<ValidationSplit, Design.Kind, List<Hearing>> hearings) {
    this.hearings = hearings;
    this.all = all;
    this.rounds = rounds;
  }

  double mean(RetrievalSetting setting) {
    return StatUtils.mean(each(setting));
  }

  double[] each(RetrievalSetting setting) {
    return known.computeIfAbsent(
        setting.essential(),
        key -> rounds.stream().flatMapToDouble(round -> in(round, key)).toArray());
  }

  private DoubleStream in(ValidationSplit round, RetrievalSetting setting) {
    Map<String, Trend.Fit> trends = new HashMap<>();
    if (setting.strength() > 0) {
      round
          .neural(setting.kind())
          .trends()
          .forEach(each -> trends.put(each.fit().target(), each.fit().at(setting.strength())));
    }
    return DoubleStream.of(
        hearings.apply(round, setting.kind()).parallelStream()
            .mapToDouble(
                hearing -> loss(hearing, setting.weigh(hearing, all.domain.weighting()), trends))
            .toArray());
  }

  /**
   * The Brier score of the classes, times the cost of a miss, and that of the items, plus the
   * absolute error of each number in its standard deviations.
   */
  private double loss(Hearing hearing, double[] weights, Map<String, Trend.Fit> trends) {
    double total = StatUtils.sum(weights);
    double[] supports = new double[hearing.classes];
    for (int i = 0; i < weights.length; i++) {
      supports[hearing.labels[i]] += weights[i] / total;
    }
    supports[hearing.labels[hearing.listed.length]] -= 1;
    double loss =
        StatUtils.sumSq(supports)
            * all.domain.costs().ofMissing(all.cases.get(hearing.asked).solution());
    for (PartCodes parts : all.parts) {
      loss += parts.loss(hearing.asked, hearing.listed, weights);
    }
    for (int number = 0; number < all.scaled.length; number++) {
      double error = error(hearing, weights, number, trends.get(all.numbers.get(number).name()));
      loss += Double.isNaN(error) ? 0 : Math.abs(error);
    }
    return loss;
  }

  private double error(Hearing hearing, double[] weights, int number, Trend.@Nullable Fit trend) {
    double[] values = all.values.get(number);
    double[] differences =
        hearing.differences.getOrDefault(all.numbers.get(number).name(), new double[0]);
    double sum = 0;
    double backing = 0;
    for (int i = 0; i < weights.length; i++) {
      int other = hearing.listed[i];
      if (weights[i] > 0
          && all.labels[other] == all.labels[hearing.asked]
          && !Double.isNaN(values[other])) {
        sum +=
            weights[i]
                * (trend == null ? values[other] : trend.moved(values[other], differences[i]));
        backing += weights[i];
      }
    }
    return backing > 0
        ? (sum / backing - values[hearing.asked]) / all.deviations.get(number)
        : all.scaled[number][hearing.asked];
  }
}
