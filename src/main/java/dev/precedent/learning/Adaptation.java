package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.CasePair;
import dev.precedent.statistics.DifferenceTree;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The rules that adapt one number of the solution.
 *
 * @param target the number
 * @param inputs the problem's numbers, which the leaves name by their places
 * @param leaves one for each rule
 * @param reach the most by which a rule moves the number
 * @param neverNegative whether it must stay at 0 or above, as it is in every case
 */
record Adaptation(
    Attribute target,
    List<Attribute> inputs,
    List<DifferenceTree.Leaf> leaves,
    double reach,
    boolean neverNegative) {
  private static final int MOST_INPUTS = 8;

  /** A precedent with less of the vote would cost time, and teach nothing. */
  private static final double LEAST_SHARE = 0.02;

  /** Learns from the held-out cases of some rounds, passing over the precedents that are hidden. */
  static Adaptation induce(
      Examples all,
      Attribute target,
      RetrievalSetting setting,
      Tuning tuning,
      List<ValidationSplit> rounds,
      Set<String> hidden) {
    List<Values> problems = all.problems(all.domain.vocabulary());
    Similarity similarity = tuning.applyTo(all.domain).similarity();
    List<Attribute> inputs = new ArrayList<>();
    List<DifferenceTree.Term> terms = new ArrayList<>();
    for (Attribute attribute : byImportance(all.domain, similarity)) {
      NumberSpread spread = new NumberSpread(Feature.positions(attribute, problems));
      if (inputs.size() < MOST_INPUTS
          && spread.varies()
          && spread.count() > 0.8 * problems.size()) {
        terms.add(new DifferenceTree.Term(inputs.size(), false));
        if (spread.quantile(0) > 0 && spread.quantile(1) > 8 * spread.quantile(0)) {
          terms.add(new DifferenceTree.Term(inputs.size(), true));
        }
        inputs.add(attribute);
      }
    }
    IntFunction<double[]> numbers =
        place ->
            inputs.stream()
                .mapToDouble(each -> problems.get(place).number(each.name()).orElse(Double.NaN))
                .toArray();
    double[] solved =
        all.cases.stream()
            .mapToDouble(each -> each.solution().number(target.name()).orElse(Double.NaN))
            .toArray();
    List<CasePair> pairs = new ArrayList<>();
    for (ValidationSplit round : rounds) {
      for (Hearing hearing : round.hearings(setting.kind())) {
        double[] weights = setting.weigh(hearing, all.domain.weighting());
        double total = StatUtils.sum(weights);
        for (int i = 0; i < weights.length; i++) {
          int cited = hearing.listed[i];
          if (weights[i] >= LEAST_SHARE * total
              && all.labels[cited] == all.labels[hearing.asked]
              && !hidden.contains(all.cases.get(cited).id())) {
            pairs.add(
                new CasePair(
                    all.families[hearing.asked],
                    weights[i] / total,
                    numbers.apply(hearing.asked),
                    numbers.apply(cited),
                    solved[hearing.asked] - solved[cited]));
          }
        }
      }
    }
    pairs.removeIf(
        pair -> Double.isNaN(pair.gap + StatUtils.sum(pair.own) + StatUtils.sum(pair.past)));
    return new Adaptation(
        target,
        inputs,
        terms.isEmpty() ? List.of() : DifferenceTree.grow(terms, pairs),
        Numbers.significant(
            pairs.stream().mapToDouble(pair -> Math.abs(pair.gap)).max().orElse(0), 2),
        new NumberSpread(solved).quantile(0) >= 0);
  }

  private static List<Attribute> byImportance(Domain authored, Similarity learned) {
    return authored.similarity().criteria().stream()
        .map(Criterion::attribute)
        .filter(each -> each.isNumber() && learned.importance(each.name()) > 0)
        .sorted(
            Comparator.comparingDouble((Attribute each) -> -learned.importance(each.name()))
                .thenComparing(Attribute::name))
        .toList();
  }
}
