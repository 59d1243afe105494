package dev.precedent.learning;

import dev.precedent.model.Case;
import dev.precedent.retrieval.PrecedentSelection;
import dev.precedent.statistics.NumberSpread;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Finds out whether recent cases should count for more. The latest held-out cases are answered in
 * the order of time, each from older cases alone.
 */
final class RecencySearch {
  /** So many of the latest cases are asked at most, and at least. */
  private static final int MOST = 1_000;

  private static final int LEAST = 20;

  /** The standard errors by which a recency must lead, since many are tried. */
  private static final double CLEARLY = 2.5;

  private static final List<Double> TIMES = List.of(4.0, 30.0, 1_000.0);

  private RecencySearch() {}

  /**
   * The setting with the best recency; empty if none is clearly better, or the cases came all at
   * once.
   */
  static Optional<RetrievalSetting> improve(
      Examples all, List<ValidationSplit> rounds, RetrievalSetting plain) {
    PrecedentSelection vote = plain.vote();
    long[] revisions = all.cases.stream().mapToLong(Case::dated).sorted().toArray();
    Optional<RetrievalSetting> best = Optional.empty();
    if (vote == null || revisions[0] == revisions[revisions.length - 1]) {
      return best;
    }
    Map<ValidationSplit, List<Hearing>> heard = new HashMap<>();
    long first = Math.max(revisions[0] + 1, revisions[Math.max(0, revisions.length - MOST)]);
    rounds.forEach(
        round ->
            heard.put(
                round,
                round.hearInTimeOrder(
                    plain, round.held.stream().filter(each -> each.dated() >= first).toList())));
    HeldOutLoss loss =
        new HeldOutLoss(all, rounds, (round, kind) -> heard.getOrDefault(round, List.of()));
    double[] usual = loss.each(plain);
    double least = StatUtils.sum(usual);
    for (long since : starts(revisions)) {
      for (double times : TIMES) {
        RetrievalSetting setting =
            plain.voting(vote.favouring(new PrecedentSelection.Recent(since, times)));
        double[] own = loss.each(setting);
        if (own.length >= LEAST
            && StatUtils.sum(own) < least
            && NumberSpread.lead(usual, own) > CLEARLY) {
          least = StatUtils.sum(own);
          best = Optional.of(setting);
        }
      }
    }
    return best;
  }

  /** The revisions from which about 20, 30, 45 cases and so on are left. */
  private static long[] starts(long[] revisions) {
    return LongStream.concat(
            IntStream.iterate(LEAST, count -> count < revisions.length, count -> count * 3 / 2)
                .mapToLong(count -> revisions[revisions.length - count]),
            LongStream.of(revisions).filter(each -> each > revisions[0]).limit(1))
        .filter(each -> each > revisions[0])
        .distinct()
        .toArray();
  }
}
