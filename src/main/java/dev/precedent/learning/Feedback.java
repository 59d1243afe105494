package dev.precedent.learning;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Lets reviewers' preferences move the weights. */
final class Feedback {
  /** The weight from which a dropped attribute may come back, and what it must reach to stay. */
  private static final double DORMANT = 0.1;

  private static final double AWAKE = 0.2;

  /** How many decisions it takes to move a weight far; each gives many pairs, but is one voice. */
  private static final double PRIOR = 2;

  private Feedback() {}

  /** How many preferences a similarity agrees with. */
  static int met(Domain domain, List<Preference> preferences) {
    Vocabulary vocabulary = domain.vocabulary();
    return (int)
        preferences.stream()
            .filter(
                each -> {
                  Comparison comparison =
                      domain.similarity().against(vocabulary.derive(each.problem()));
                  return !comparison.isEmpty()
                      && comparison.score(vocabulary.derive(each.better()))
                          > comparison.score(vocabulary.derive(each.worse()));
                })
            .count();
  }

  static Tuning apply(Tuning tuning, Domain authored, List<Preference> preferences, long seed) {
    if (preferences.isEmpty()) {
      return tuning;
    }
    Domain domain = tuning.applyTo(authored);
    Vocabulary vocabulary = domain.vocabulary();
    List<Criterion> criteria =
        domain.similarity().declared().stream()
            .filter(each -> each.weight() > 0 || !authored.pins().weights().contains(each.name()))
            .sorted(Comparator.comparing(Criterion::name))
            .toList();
    Function<Values, Value[]> row =
        problem -> RankingExample.values(criteria, vocabulary.derive(problem));
    List<RankingExample> contests =
        preferences.stream()
            .map(
                each ->
                    new RankingExample(
                        RankingExample.distances(
                            criteria,
                            MeasureSearch.power(domain.similarity()),
                            row.apply(each.problem()),
                            List.of(row.apply(each.better()), row.apply(each.worse()))),
                        new double[] {1, 0},
                        new double[0][]))
            .toList();
    double[] start =
        criteria.stream()
            .mapToDouble(
                each ->
                    authored.pins().weights().contains(each.name())
                        ? each.weight()
                        : Math.max(DORMANT, each.weight()))
            .toArray();
    double[] weights =
        new WeightTuner(
                contests,
                start,
                MeasureSearch.free(criteria, authored.pins()),
                PRIOR
                    * preferences.size()
                    / preferences.stream().map(Preference::decision).distinct().count(),
                seed)
            .weights;
    int[] kept =
        IntStream.range(0, weights.length)
            .filter(i -> criteria.get(i).weight() > 0 || weights[i] >= AWAKE)
            .toArray();
    return MeasureSearch.weighted(
        tuning,
        IntStream.of(kept).mapToObj(criteria::get).toList(),
        IntStream.of(kept)
            .mapToDouble(
                i ->
                    weights[i] >= AWAKE || criteria.get(i).weight() == 0
                        ? weights[i]
                        : weights[i] * criteria.get(i).weight() / start[i])
            .toArray(),
        authored.pins());
  }
}
