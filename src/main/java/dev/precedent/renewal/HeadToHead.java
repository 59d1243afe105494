package dev.precedent.renewal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.Numbers;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the serving knowledge and a candidate answer the same problems, which neither has learned
 * from.
 *
 * @param problems how many both answered
 * @param outcomes for how many of them it is known what held
 * @param fixed on how many of those the candidate is better: right where the other is wrong, or
 *     else nearer
 * @param broken on how many it is worse
 * @param changed how many of all get another solution, or would be reviewed by one version only
 * @param pValue that of the exact sign test on the fixed and the broken ones
 * @param changes the first hundred that differ, the broken ones first. An erasure empties it
 */
public record HeadToHead(
    int problems,
    int outcomes,
    Side serving,
    Side candidate,
    int fixed,
    int broken,
    int changed,
    double pValue,
    Conclusion conclusion,
    List<Difference> changes) {
  /** With fewer outcomes a comparison shows nothing. */
  static final int LEAST = 10;

  /** What it shows of the candidate. */
  public enum Conclusion {
    BETTER,
    WORSE,
    /** Chance explains the difference. */
    LEVEL,
    /** Too few outcomes have come. */
    UNTESTED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One version's figures.
   *
   * @param accuracy null without an outcome
   * @param unreviewed how many of its answers would skip review
   * @param unreviewedWrong how many of those are known to be wrong
   * @param failed on how many problems one of its rules fails
   * @param alarms what these outcomes would raise under it
   */
  public record Side(
      @Nullable Double accuracy,
      Map<String, Double> meanAbsoluteErrors,
      int unreviewed,
      int unreviewedWrong,
      int failed,
      List<String> alarms) {}

  /** One version's answer, and whether that would skip review. */
  public record Given(Values solution, boolean unreviewed) {}

  /**
   * One problem that the two treat differently.
   *
   * @param kind {@code broken}, {@code fixed} or {@code changed}
   * @param id that of its decision or its case
   * @param truth what held; null if nobody has said
   */
  public record Difference(
      String kind, String id, Given serving, Given candidate, @Nullable Values truth) {}

  /** Whether the candidate can serve with nobody's approval. */
  @JsonIgnore
  public boolean isSound() {
    return (conclusion == Conclusion.BETTER
            || (conclusion == Conclusion.LEVEL && broken - fixed <= Math.sqrt(broken + fixed)))
        && candidate.alarms.isEmpty()
        && candidate.failed <= serving.failed
        && (!reviewsFarMore() || !serving.alarms.isEmpty());
  }

  private boolean reviewsFarMore() {
    return 2 * candidate.unreviewed < serving.unreviewed;
  }

  /** What it shows, in a sentence or two. */
  public String described() {
    String counts =
        " On %s that neither has learned from, it is better on %d and worse on %d (p = %s)."
            .formatted(
                Spelling.count(outcomes, "outcome"),
                fixed,
                broken,
                Numbers.exact(Numbers.significant(pValue, 2)));
    return switch (conclusion) {
          case BETTER -> "The candidate is better." + counts;
          case WORSE -> "The candidate is worse." + counts;
          case LEVEL -> "The candidate is neither clearly better nor clearly worse." + counts;
          case UNTESTED ->
              "The candidate is untested. That takes %d outcomes that neither version has learned from, and it has %d."
                  .formatted(LEAST, outcomes);
        }
        + (reviewsFarMore() ? " It would send far more answers to review." : "")
        + (candidate.alarms.isEmpty()
            ? ""
            : " It would raise an alarm. " + candidate.alarms.get(0) + ".")
        + (candidate.failed > serving.failed
            ? " One of its rules fails on " + Spelling.count(candidate.failed, "problem") + "."
            : "");
  }
}
