package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.similarity.Comparison;
import dev.precedent.statistics.NumberSpread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.util.MathArrays;

/**
 * Chooses the design, k and the vote, by the loss of the held-out cases. The best of many settings
 * is often just the luckiest, so it takes their mean, each weighed by how well it did.
 */
final class VoteSearch {
  static final int MOST_PRECEDENTS = 25;

  /** Identical cases have the last word, unless the held-out cases show that they should not. */
  private static final double IDENTICAL = 0.6;

  /** With so many that have an identical case, any harm shows that. */
  private static final int MANY_TWINS = 20;

  /** Fewer precedents or a plainer design may lose this part, since they are easier to read. */
  private static final double MARGIN = 0.01;

  /** A model with a smaller part of the vote is not worth its time. */
  private static final double LEAST_PART = 0.1;

  /** With so many held-out cases, a later design needs a lead of one standard error. */
  private static final double DOUBT = 60;

  /** How many times the vote's loss a similarity must gain by itself. */
  private static final double MUCH = 30;

  private static final List<Double> PARTS = List.of(0.0, 0.25, 0.5, 0.75, 1.0);
  private static final List<Double> SHARPNESSES = List.of(0.5, 2.0, 5.0, 10.0);
  private static final List<Double> STRENGTHS = List.of(0.25, 0.5, 0.75, 1.0);

  private final Domain domain;
  private final List<ValidationSplit> rounds;
  private final List<Design.Kind> kinds;
  private final List<Integer> smoothnesses;
  private final HeldOutLoss loss;

  /** The rounds were played with those kinds and smoothnesses. */
  VoteSearch(
      Examples all,
      List<ValidationSplit> rounds,
      List<Design.Kind> kinds,
      List<Integer> smoothnesses) {
    domain = all.domain;
    this.rounds = rounds;
    this.kinds = kinds;
    this.smoothnesses = smoothnesses;
    loss = new HeldOutLoss(all, rounds);
  }

  /** The best that adjusts no number. */
  RetrievalSetting best() {
    return finished(first(kinds.stream().map(this::best).toList()));
  }

  /** The best that adjusts numbers along trends, if there are any. */
  Optional<RetrievalSetting> bestAdjusting() {
    List<RetrievalSetting> settings =
        kinds.stream()
            .filter(
                kind -> rounds.stream().noneMatch(round -> round.neural(kind).trends().isEmpty()))
            .map(this::best)
            .map(this::adjusting)
            .toList();
    return settings.isEmpty() ? Optional.empty() : Optional.of(finished(first(settings)));
  }

  /** By how many standard errors a setting does better than another. */
  double lead(RetrievalSetting setting, RetrievalSetting other) {
    return NumberSpread.lead(loss.each(other), loss.each(setting));
  }

  private RetrievalSetting best(Design.Kind kind) {
    Set<String> pinned = domain.pins().settings();
    int k = pinned.contains("k") ? domain.k() : MOST_PRECEDENTS;
    RetrievalSetting plain = new RetrievalSetting(kind, k, null, 0, 0);
    if (pinned.contains("vote")) {
      return fewest(plain);
    }
    List<RetrievalSetting> choices =
        new ArrayList<>(
            List.of(
                mean(votes(plain, List.of(0.0), List.of(0.0))),
                mean(votes(plain, blends(kind), List.of(0.0)))));
    boolean embeds =
        rounds.stream()
            .allMatch(round -> round.neural(kind).embedding(smoothnesses.get(0)).isPresent());
    if (embeds) {
      choices.add(
          smoothnesses.stream()
              .map(
                  each ->
                      mean(
                          votes(new RetrievalSetting(kind, k, null, each, 0), blends(kind), PARTS)))
              .min(Comparator.comparingDouble(loss::mean))
              .orElseThrow());
    }
    return plainest(choices);
  }

  /** Adjusted numbers may call for another vote. */
  private RetrievalSetting adjusting(RetrievalSetting plain) {
    PrecedentSelection vote = plain.vote();
    List<RetrievalSetting> votes =
        vote == null
            ? List.of(plain)
            : votes(plain, blends(plain.kind()), List.of(vote.embedding()));
    return mean(votes.stream().flatMap(each -> STRENGTHS.stream().map(each::adjusting)).toList());
  }

  private List<Double> blends(Design.Kind kind) {
    return rounds.stream().allMatch(round -> round.design(kind).forest().isPresent())
        ? PARTS
        : List.of(0.0);
  }

  private static List<RetrievalSetting> votes(
      RetrievalSetting setting, List<Double> blends, List<Double> embeddings) {
    List<RetrievalSetting> votes = new ArrayList<>();
    for (double blend : blends) {
      for (double embedding : embeddings.stream().filter(each -> blend + each <= 1).toList()) {
        for (double sharpness : blend + embedding < 1 ? SHARPNESSES : List.of(4.0)) {
          votes.add(setting.voting(new PrecedentSelection(sharpness, blend, embedding, IDENTICAL)));
        }
      }
    }
    return votes;
  }

  /** A setting counts e times less for each typical miss by which it trails the best. */
  private RetrievalSetting mean(List<RetrievalSetting> settings) {
    RetrievalSetting best = Collections.min(settings, Comparator.comparingDouble(loss::mean));
    double least = StatUtils.sum(loss.each(best));
    double miss = Math.max(1e-9, StatUtils.sumSq(loss.each(best)) / Math.max(1e-9, least));
    double[] weights =
        settings.stream()
            .mapToDouble(each -> StrictMath.exp((least - StatUtils.sum(loss.each(each))) / miss))
            .toArray();
    ToDoubleFunction<ToDoubleFunction<RetrievalSetting>> mean =
        part ->
            Math.rint(
                    20
                        * new Mean()
                            .evaluate(settings.stream().mapToDouble(part).toArray(), weights))
                / 20;
    RetrievalSetting adjusted = best.adjusting(mean.applyAsDouble(RetrievalSetting::strength));
    if (best.vote() == null) {
      return adjusted;
    }
    double blend = mean.applyAsDouble(each -> requireNonNull(each.vote()).blend());
    double embedding =
        Math.min(
            Comparison.round(1 - blend),
            mean.applyAsDouble(each -> requireNonNull(each.vote()).embedding()));
    return adjusted.voting(
        new PrecedentSelection(
            mean.applyAsDouble(each -> requireNonNull(each.vote()).sharpness()),
            blend < LEAST_PART ? 0 : blend,
            embedding < LEAST_PART ? 0 : embedding,
            IDENTICAL));
  }

  private RetrievalSetting finished(RetrievalSetting setting) {
    RetrievalSetting best = fewest(setting);
    PrecedentSelection vote = best.vote();
    if (vote == null) {
      return best;
    }
    RetrievalSetting without =
        best.voting(new PrecedentSelection(vote.sharpness(), vote.blend(), vote.embedding(), 0));
    long twins =
        rounds.stream()
            .flatMap(round -> round.hearings(best.kind()).stream())
            .filter(Hearing::hasTwin)
            .count();
    return lead(without, best) > (twins < MANY_TWINS ? 2 : 0) ? without : best;
  }

  private RetrievalSetting fewest(RetrievalSetting setting) {
    return domain.pins().settings().contains("k")
        ? setting
        : plainest(Stream.of(1, 3, 5, 10, 15, MOST_PRECEDENTS).map(setting::citing).toList());
  }

  /**
   * Each setting is richer than the one before it. A richer one is the better bet, so a plainer
   * must be nearly as good even if its loss is a standard error greater than it seems.
   */
  private RetrievalSetting plainest(List<RetrievalSetting> settings) {
    RetrievalSetting best = settings.get(settings.size() - 1);
    for (int i = settings.size() - 2; i >= 0; i--) {
      NumberSpread excess =
          new NumberSpread(MathArrays.ebeSubtract(loss.each(settings.get(i)), loss.each(best)));
      if (excess.mean + excess.deviation / Math.sqrt(excess.count())
          <= MARGIN * loss.mean(best) + 1e-4) {
        best = settings.get(i);
      }
    }
    return best;
  }

  /** A later design is fitted more closely, and so must lead by more the fewer the cases are. */
  private RetrievalSetting first(List<RetrievalSetting> settings) {
    RetrievalSetting best = settings.get(0);
    for (RetrievalSetting other : settings) {
      boolean better =
          loss.mean(best) > loss.mean(other) * (1 + MARGIN / 2) + 1e-4
              && lead(other, best) > DOUBT / loss.each(best).length;
      if (better || retrievesFarBetter(other, best)) {
        best = other;
      }
    }
    return best;
  }

  /**
   * A forest can make up for a poor similarity in a vote, but {@code retrieve} has the similarity
   * alone. So the vote may lose a little where that gains much.
   */
  private boolean retrievesFarBetter(RetrievalSetting setting, RetrievalSetting other) {
    RetrievalSetting own = new RetrievalSetting(setting.kind(), Domain.DEFAULT_K, null, 0, 0);
    RetrievalSetting rival = new RetrievalSetting(other.kind(), Domain.DEFAULT_K, null, 0, 0);
    double gain = loss.mean(rival) - loss.mean(own);
    return gain > loss.mean(own)
        && lead(own, rival) > 2
        && loss.mean(setting) - loss.mean(other) < gain / MUCH;
  }
}
