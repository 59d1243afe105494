package dev.precedent.learning;

import dev.precedent.knowledge.Knowledge;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tells what twice the cases would be likely to gain. The chosen design is learned again from half
 * of them, and the next doubling is taken to do a little less than the last.
 */
final class LearningCurve {
  /** Rounds are repeated until so many cases were held out. */
  private static final int ENOUGH = 400;

  /** Half of fewer families teaches nothing. */
  private static final int LEAST_FAMILIES = 10;

  /**
   * The power of the last doubling's factor. Errors fall ever more slowly, towards the noise, and
   * the setting was chosen to suit the whole.
   */
  private static final double FADING = 0.65;

  /** No doubling is expected to leave less of the error than this. */
  private static final double BEST = 0.55;

  private LearningCurve() {}

  static Optional<LearnReport.Outlook> extend(
      Knowledge knowledge,
      Examples all,
      List<ValidationSplit> rounds,
      RetrievalSetting setting,
      long seed) {
    if (IntStream.of(all.families).distinct().count() < LEAST_FAMILIES) {
      return Optional.empty();
    }
    List<ValidationSplit> some =
        rounds.subList(0, Math.min(rounds.size(), 1 + ENOUGH / rounds.get(0).held.size()));
    List<ValidationSplit> halves = some.stream().map(round -> round.halved(seed)).toList();
    List<Integer> smoothnesses =
        setting.usesEmbedding() ? List.of(setting.smoothness()) : List.of();
    halves.parallelStream()
        .forEach(
            round ->
                round.play(
                    knowledge, List.of(setting.kind()), smoothnesses, Effort.THOROUGH, seed));
    double half = new HeldOutLoss(all, halves).mean(setting);
    double left = half > 0 ? Math.pow(new HeldOutLoss(all, some).mean(setting) / half, FADING) : 1;
    return Optional.of(
        new LearnReport.Outlook(
            2 * all.size(), Math.rint(100 * (1 - Math.max(BEST, Math.min(1, left)))) / 100));
  }
}
