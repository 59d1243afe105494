package dev.precedent.knowledge.learned;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.retrieval.Surroundings;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A logistic model of an answer being right.
 *
 * @param slopes by sign, what it adds to the log-odds with all findings, and with none. In between,
 *     the slope follows the part that is known
 * @param lacking by attribute, what it adds to them that the attribute is unknown
 */
public record ConfidenceModel(Map<Sign, List<Double>> slopes, Map<String, Double> lacking) {
  /** A unanimous vote is no proof, and its log-odds must be finite. */
  private static final double DOUBT = 0.002;

  /** The same for a share among many cases. */
  private static final double WIDE_DOUBT = 0.01;

  public ConfidenceModel {
    slopes = Collections.unmodifiableMap(new TreeMap<>(slopes));
    lacking = Collections.unmodifiableMap(new TreeMap<>(lacking));
    slopes.values().forEach(ends -> Objects.checkIndex(1, ends.size()));
  }

  /** What is weighed. Each but the first grows as an answer gets safer. */
  public enum Sign {
    /** Always 1. */
    BASE,
    /** The log-odds of the vote. */
    VOTE,
    /** Those among the nearest cases. */
    NEARBY,
    /** Those by the forest's proximity. */
    FOREST,
    /** How much nearer the answer's nearest case is than any other. */
    LEAD,
    /** How near the nearest case is. */
    NEARNESS,
    /** The log-odds of the answer among all cases. */
    COMMONNESS,
    /** How narrow the intervals are, against the tolerances. */
    NARROWNESS,
    /** The log-odds of the closest call among the items. */
    ITEMS;

    static Map<Sign, Double> measure(ConfidenceSignals signs, double share, double spread) {
      Surroundings.Reading around = signs.around();
      boolean voted = !signs.answer().isEmpty();
      return Stream.of(values())
          .collect(
              Collectors.toMap(
                  sign -> sign,
                  sign ->
                      switch (sign) {
                        case BASE -> 1.0;
                        case VOTE -> logOdds(signs.vote());
                        case NEARBY -> logOdds(around.nearby(), WIDE_DOUBT);
                        case FOREST -> logOdds(around.forest(), DOUBT);
                        case LEAD -> 3 * around.lead();
                        case ITEMS -> logOdds(signs.sureness(), WIDE_DOUBT);
                        case NEARNESS -> -StrictMath.log(10 * (around.distance() + 0.02));
                        case COMMONNESS -> voted ? logOdds(share, WIDE_DOUBT) : 0;
                        case NARROWNESS -> -StrictMath.log(spread + WIDE_DOUBT);
                      }));
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static double logOdds(double share) {
    return logOdds(share, DOUBT);
  }

  /** The share of some such log-odds. */
  public static double share(double logOdds) {
    return Math.max(0, Math.min(1, (1 + 2 * DOUBT) / (1 + StrictMath.exp(-logOdds)) - DOUBT));
  }

  private static double logOdds(double share, double doubt) {
    return StrictMath.log((share + doubt) / (1 - share + doubt));
  }

  /** To four decimals, and never certain. */
  double chance(Map<Sign, Double> measured, ConfidenceSignals signs) {
    double sum =
        signs.unknown().stream().mapToDouble(name -> lacking.getOrDefault(name, 0.0)).sum();
    for (Map.Entry<Sign, List<Double>> each : slopes.entrySet()) {
      double slope =
          signs.known() * each.getValue().get(0) + (1 - signs.known()) * each.getValue().get(1);
      sum += slope * measured.getOrDefault(each.getKey(), 0.0);
    }
    return Math.min(0.9999, Math.rint(1e4 / (1 + StrictMath.exp(-sum))) / 1e4);
  }
}
