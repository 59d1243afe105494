package dev.precedent.cycle.reuse;

import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Value;
import dev.precedent.similarity.text.Wording;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What tells whether an item belongs in an answer, beyond its support: how well the precedents that
 * have it match in each attribute, where it stands in their plans, and what those say of the
 * problem's values. An {@link ItemModel} weighs these.
 */
public final class ItemSigns {
  /** A value with more words than this is no name that a step would mention. */
  private static final int NAME_WORDS = 8;

  private ItemSigns() {}

  /** For each sign, in the order of a model's weights, its value for each entry of a tally. */
  public static double[][] of(ItemTally tally, Collection<String> attributes) {
    int size = tally.entries.size();
    double[][] signs =
        new double[ItemModel.GENERAL + ItemModel.OF_ATTRIBUTE * attributes.size()][size];
    double[] places = signs[4];
    for (ItemTally.Entry entry : tally.entries) {
      signs[0][entry.index] = 1;
      signs[1][entry.index] = entry.support;
      signs[2][entry.index] = Math.sqrt(entry.support);
      signs[3][entry.index] = Math.sqrt(entry.backers) / 2;
      places[entry.index] = tally.composite.isOrdered() ? entry.place() : 0;
    }
    int first = ItemModel.GENERAL;
    for (String attribute : attributes) {
      double[][] own = Arrays.copyOfRange(signs, first, first + ItemModel.OF_ATTRIBUTE);
      matches(tally, attribute, own, places);
      mentions(tally, attribute, own);
      first += ItemModel.OF_ATTRIBUTE;
    }
    return signs;
  }

  /** The chance of each entry. */
  public static double[] chances(double[][] signs, double[] weights) {
    double[] sums = new double[signs[0].length];
    for (int sign = 0; sign < weights.length; sign++) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += weights[sign] * signs[sign][i];
      }
    }
    Arrays.setAll(sums, i -> Math.rint(1e4 / (1 + Math.exp(-sums[i]))) / 1e4);
    return sums;
  }

  /**
   * The best score of all precedents, that of the item's, and its support among those that score
   * well.
   */
  private static void matches(
      ItemTally tally, String attribute, double[][] signs, double[] places) {
    double[] scores = new double[tally.shares.length];
    Arrays.setAll(
        scores,
        voter ->
            Optional.ofNullable(tally.precedents.get(voter).attributes().get(attribute))
                .map(AttributeScore::similarity)
                .orElse(0.0));
    double top = StatUtils.max(scores);
    double[] weights = new double[scores.length];
    Arrays.setAll(
        weights,
        voter ->
            tally.shares[voter] * scores[voter] * scores[voter] * scores[voter] * scores[voter]);
    double scale = top / Math.max(1e-300, StatUtils.sum(weights));
    Arrays.fill(signs[0], top);
    for (int voter = 0; voter < scores.length; voter++) {
      for (ItemTally.Entry entry : tally.plans[voter]) {
        signs[1][entry.index] = Math.max(signs[1][entry.index], scores[voter]);
        signs[2][entry.index] += weights[voter] * scale;
      }
    }
    Arrays.setAll(signs[3], i -> places[i] * signs[1][i]);
  }

  /** How much of the problem's value the item has, a step from it on, and a step before it. */
  private static void mentions(ItemTally tally, String attribute, double[][] signs) {
    AttributeScore score = tally.precedents.get(0).attributes().get(attribute);
    Wording value =
        score != null && score.query() instanceof Value.Symbol text && score.matches() == null
            ? Wording.of(text.value())
            : null;
    for (int voter = 0;
        value != null && value.words.size() <= NAME_WORDS && voter < tally.plans.length;
        voter++) {
      ItemTally.Entry[] plan = tally.plans[voter];
      double[] covered = new double[plan.length];
      double earlier = 0;
      for (int at = 0; at < plan.length; at++) {
        covered[at] = tally.items[voter][at].covers(value);
        signs[4][plan[at].index] = covered[at];
        signs[6][plan[at].index] +=
            tally.composite.isOrdered()
                ? earlier * earlier * tally.shares[voter] / plan[at].support
                : 0;
        earlier = Math.max(earlier, covered[at]);
      }
      double later = 0;
      for (int at = plan.length - 1; at >= 0 && tally.composite.isOrdered(); at--) {
        later = Math.max(later, covered[at]);
        signs[5][plan[at].index] += later * later * tally.shares[voter] / plan[at].support;
      }
    }
  }
}
