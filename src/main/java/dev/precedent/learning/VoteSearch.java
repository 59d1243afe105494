package dev.precedent.learning;

import dev.precedent.retrieval.PrecedentSelection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Chooses the design, k and the vote's weighting, by the loss of the held-out cases' shortlists.
 */
final class VoteSearch {
  static final int MOST_PRECEDENTS = 25;

  /** Identical cases have the last word, unless the held-out cases show that they should not. */
  private static final double IDENTICAL = 0.6;

  /** Fewer precedents or a plainer design may lose this part, since they are easier to read. */
  private static final double MARGIN = 0.01;

  private final Examples all;
  private final List<ValidationSplit> rounds;
  private final Map<RetrievalSetting, double[]> losses = new HashMap<>();

  VoteSearch(Examples all, List<ValidationSplit> rounds) {
    this.all = all;
    this.rounds = rounds;
  }

  RetrievalSetting best() {
    RetrievalSetting best =
        plainest(Design.Kind.triedFor(all.domain).stream().map(this::best).toList());
    PrecedentSelection vote = best.vote();
    if (vote == null) {
      return best;
    }
    RetrievalSetting without =
        new RetrievalSetting(
            best.kind(), best.k(), new PrecedentSelection(vote.sharpness(), vote.blend(), 0));
    return NumberSpread.lead(losses(best), losses(without)) > 2 ? without : best;
  }

  RetrievalSetting best(Design.Kind kind) {
    Set<String> pinned = all.domain.pins().settings();
    List<Integer> counts =
        pinned.contains("k") ? List.of(all.domain.k()) : List.of(1, 3, 5, 10, 15, MOST_PRECEDENTS);
    if (pinned.contains("vote")) {
      return plainest(counts.stream().map(k -> new RetrievalSetting(kind, k, null)).toList());
    }
    RetrievalSetting setting = new RetrievalSetting(kind, counts.get(counts.size() - 1), null);
    for (int pass = 0; pass < 2; pass++) {
      PrecedentSelection vote = bestVote(kind, setting.k());
      setting = plainest(counts.stream().map(k -> new RetrievalSetting(kind, k, vote)).toList());
    }
    return setting;
  }

  private PrecedentSelection bestVote(Design.Kind kind, int k) {
    boolean forest = rounds.stream().allMatch(round -> round.design(kind).forest().isPresent());
    List<PrecedentSelection> votes = new ArrayList<>();
    for (double blend : forest ? List.of(0.0, 0.25, 0.5, 0.75, 1.0) : List.of(0.0)) {
      for (double sharpness : blend < 1 ? List.of(0.0, 1.0, 2.0, 4.0, 7.0, 11.0) : List.of(4.0)) {
        votes.add(new PrecedentSelection(sharpness, blend, IDENTICAL));
      }
    }
    return Collections.min(
        votes, Comparator.comparingDouble(vote -> loss(new RetrievalSetting(kind, k, vote))));
  }

  double loss(RetrievalSetting setting) {
    return StatUtils.mean(losses(setting));
  }

  /** The first that is nearly as good as the best. */
  private RetrievalSetting plainest(List<RetrievalSetting> settings) {
    double least = settings.stream().mapToDouble(this::loss).min().orElseThrow();
    return settings.stream()
        .filter(each -> loss(each) <= least * (1 + MARGIN) + 1e-4)
        .findFirst()
        .orElseThrow();
  }

  private double[] losses(RetrievalSetting setting) {
    return losses.computeIfAbsent(
        setting,
        key ->
            rounds.stream()
                .flatMap(round -> round.hearings(setting.kind()).stream())
                .toList()
                .parallelStream()
                .mapToDouble(
                    hearing -> loss(hearing, setting.weigh(hearing.scores, all.domain.weighting())))
                .toArray());
  }

  /**
   * The Brier score of the classes, times the cost of a miss, and that of the items, plus the
   * absolute error of each number.
   */
  private double loss(ValidationSplit.Hearing hearing, double[] weights) {
    double total = StatUtils.sum(weights);
    double[] supports = new double[all.classes];
    for (int i = 0; i < weights.length; i++) {
      supports[all.labels[hearing.listed[i]]] += weights[i] / total;
    }
    supports[all.labels[hearing.asked]] -= 1;
    double loss =
        StatUtils.sumSq(supports)
            * all.domain.costs().ofMissing(all.cases.get(hearing.asked).solution());
    for (PartCodes parts : all.parts) {
      loss += parts.loss(hearing.asked, hearing.listed, weights);
    }
    for (double[] numbers : all.scaled) {
      double sum = 0;
      double backing = 0;
      for (int i = 0; i < weights.length; i++) {
        int other = hearing.listed[i];
        if (all.labels[other] == all.labels[hearing.asked] && !Double.isNaN(numbers[other])) {
          sum += weights[i] * numbers[other];
          backing += weights[i];
        }
      }
      double error = Math.abs((backing > 0 ? sum / backing : 0) - numbers[hearing.asked]);
      loss += Double.isNaN(error) ? 0 : error;
    }
    return loss;
  }
}
