package dev.precedent.retrieval;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.InputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.KthSelector;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * How learned knowledge picks precedents from a shortlist, and how it weighs them.
 *
 * @param sharpness how fast a weight falls with distance; with 0 the k nearest weigh the same
 * @param blend the part of the vote that goes by forest proximity
 * @param embedding the part that goes by affinity in the embedding; the rest goes by similarity
 * @param identical the part that is set aside for cases with the very same problem, if there are
 *     any
 * @param recent which cases count for more; null if all count the same
 */
public record PrecedentSelection(
    double sharpness,
    double blend,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) double embedding,
    double identical,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Recent recent) {
  /** The cases that came in a revision or later count so many times. */
  public record Recent(long since, double times) {
    public Recent {
      if (!(times >= 1 && times <= 1e6)) {
        throw new InputException("the weight of recent cases is out of range.");
      }
    }
  }

  /**
   * Added to each distance, as a part of the k-th, so that the nearest case has a finite weight.
   */
  private static final double SOFTNESS = 0.2;

  /** A smaller part is what rounding has left of none. */
  private static final double ROUNDING = 1e-9;

  private static final double[] NONE = {};

  public PrecedentSelection {
    if (!(sharpness >= 0
        && sharpness <= 100
        && blend >= 0
        && embedding >= 0
        && blend + embedding <= 1 + ROUNDING
        && identical >= 0
        && identical < 1)) {
      throw new InputException("the settings of the vote are out of range.");
    }
  }

  /** One in which a case's age does not matter. */
  public PrecedentSelection(double sharpness, double blend, double embedding, double identical) {
    this(sharpness, blend, embedding, identical, null);
  }

  public PrecedentSelection favouring(Recent cases) {
    return new PrecedentSelection(sharpness, blend, embedding, identical, cases);
  }

  /** The same without the parts that some models cannot give. */
  public PrecedentSelection using(ProximityModels models) {
    return new PrecedentSelection(
        sharpness,
        models.forest().isPresent() ? blend : 0,
        models.embedding().isPresent() ? embedding : 0,
        identical,
        recent);
  }

  /** Each case's weight. At most k are above 0, and those sum to 1. */
  public double[] weigh(Shortlist.Scores scores, int k) {
    return join(new Parts(scores, k, recent));
  }

  /** The same, from parts that many settings can share. */
  public double[] join(Parts parts) {
    double[] weights = parts.bySimilarity(sharpness);
    if (blend + embedding > 0) {
      weights = best(mix(weights, parts.byProximity, blend, parts.byAffinity, embedding), parts.k);
    }
    return identical > 0
        ? best(mix(weights, parts.byIdentity, identical, NONE, 0), parts.k)
        : weights;
  }

  /** The weights of a shortlist's cases by each score alone; none where all of those are 0. */
  public static final class Parts {
    private final int k;
    private final double[] distances;
    private final double[] favours;
    private final double[] byProximity;
    private final double[] byAffinity;
    private final double[] byIdentity;
    private final Map<Double, double[]> bySharpness = new HashMap<>();

    public Parts(Shortlist.Scores scores, int k) {
      this(scores, k, null);
    }

    private Parts(Shortlist.Scores scores, int k, @Nullable Recent recent) {
      favours =
          recent == null
              ? NONE
              : DoubleStream.of(scores.revisions())
                  .map(revision -> revision >= recent.since ? recent.times : 1)
                  .toArray();
      this.k = k;
      double[] similarities = scores.similarities();
      double farthest =
          similarities.length == 0 ? 0 : 1 - similarities[Math.min(k, similarities.length) - 1];
      distances = new double[similarities.length];
      double[] affinities = new double[similarities.length];
      for (int i = 0; i < distances.length; i++) {
        distances[i] = SOFTNESS + (1 - similarities[i]) / (farthest > 0 ? farthest : ROUNDING);
        // Among cases that the embedding cannot tell apart, the most similar are the ones to cite.
        affinities[i] = scores.affinities()[i] / distances[i];
      }
      byProximity = some(scores.proximities());
      byAffinity = some(affinities);
      byIdentity = some(scores.identical());
    }

    private double[] some(double[] scores) {
      return StatUtils.sum(scores) > 0 ? best(favoured(scores), k) : NONE;
    }

    private double[] favoured(double[] scores) {
      return favours.length == 0 ? scores : MathArrays.ebeMultiply(scores, favours);
    }

    private double[] bySimilarity(double sharpness) {
      return bySharpness.computeIfAbsent(
          sharpness,
          any -> {
            double[] near = new double[distances.length];
            for (int i = 0;
                i < (favours.length == 0 ? Math.min(k, near.length) : near.length);
                i++) {
              near[i] = StrictMath.pow(distances[i], -sharpness);
            }
            return best(favoured(near), k);
          });
    }
  }

  /** Gives two sets of weights their parts, and the first the rest. One that is empty gets none. */
  private static double[] mix(
      double[] first, double[] second, double secondPart, double[] third, double thirdPart) {
    double rest = 1 - (second.length > 0 ? secondPart : 0) - (third.length > 0 ? thirdPart : 0);
    double[] mixed = MathArrays.scale(rest > ROUNDING ? rest : 0, first);
    for (int i = 0; i < second.length; i++) {
      mixed[i] += secondPart * second[i];
    }
    for (int i = 0; i < third.length; i++) {
      mixed[i] += thirdPart * third[i];
    }
    return mixed;
  }

  /** The k greatest weights, scaled to sum to 1, and 0 for the rest. The earlier wins a tie. */
  private static double[] best(double[] weights, int k) {
    double[] above = new double[weights.length];
    int positive = 0;
    for (double weight : weights) {
      above[positive] = weight;
      positive += weight > 0 ? 1 : 0;
    }
    double least = 0;
    int ties = 0;
    if (positive > k) {
      least = new KthSelector().select(Arrays.copyOf(above, positive), null, positive - k);
      ties = k;
      for (double weight : weights) {
        ties -= weight > least ? 1 : 0;
      }
    }
    double[] kept = new double[weights.length];
    double total = 0;
    for (int i = 0; i < kept.length; i++) {
      if (weights[i] > least || (weights[i] == least && ties-- > 0)) {
        kept[i] = weights[i];
        total += weights[i];
      }
    }
    for (int i = 0; i < kept.length && total > 0; i++) {
      kept[i] /= total;
    }
    return kept;
  }
}
