package dev.precedent.similarity.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * What the terms of a text say about its solution: a logistic regression from its terms to the
 * classes of the cases. Two texts that point to the same classes are alike, even with no word in
 * common. It holds hashes, and only those of terms that several cases have.
 */
public final class Topics {
  /** The most classes that it is learned for. */
  public static final int CLASSES = 200;

  private final int[] terms;
  private final double[] rarities;
  private final double[][] weights;
  private final double[] biases;

  /** That of a term which it does not know. */
  private final double rarest;

  /** An entry lasts as long as something else holds its key. */
  private final Cache<Terms, double[]> ofText = Caffeine.newBuilder().weakKeys().build();

  private final Cache<Object, double[][]> ofLeaf = Caffeine.newBuilder().weakKeys().build();

  /** As it is written: for each term its hash, its rarity, and a weight for each class. */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  public record Table(
      double rarest, double[] biases, int[] terms, double[] rarities, double[][] weights) {}

  /** The table's terms are in rising order. */
  public Topics(Table table) {
    terms = table.terms;
    rarities = table.rarities;
    weights = table.weights;
    biases = table.biases;
    rarest = table.rarest;
  }

  public Table table() {
    return new Table(rarest, biases, terms, rarities, weights);
  }

  /** The overlap of two texts' profiles (Bhattacharyya's coefficient), from 0 to 1. */
  public static double agreement(double[] one, double[] other) {
    double sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return Math.min(1, sum);
  }

  /** The root of each class's probability. */
  public double[] profile(Terms text) {
    return ofText.get(
        text, any -> DoubleStream.of(probabilities(features(text))).map(Math::sqrt).toArray());
  }

  /** That of each row of a leaf; empty for one without a text. */
  public double[][] profiles(@Nullable Terms[] texts) {
    return ofLeaf.get(
        texts,
        any ->
            Stream.of(texts)
                .map(text -> text == null ? new double[0] : profile(text))
                .toArray(double[][]::new));
  }

  /** A text's TF-IDF weights, scaled to a length of 1, and their terms' places here. */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  record Features(int[] places, double[] sizes) {}

  Features features(Terms text) {
    int[] places =
        IntStream.range(0, text.size())
            .map(i -> Arrays.binarySearch(terms, text.hash(i)))
            .toArray();
    double[] sizes = new double[places.length];
    Arrays.setAll(
        sizes, i -> Terms.damped(text.count(i)) * (places[i] < 0 ? rarest : rarities[places[i]]));
    double norm = Math.sqrt(StatUtils.sumSq(sizes));
    int[] known = IntStream.range(0, places.length).filter(i -> places[i] >= 0).toArray();
    return new Features(
        IntStream.of(known).map(i -> places[i]).toArray(),
        IntStream.of(known).mapToDouble(i -> sizes[i] / norm).toArray());
  }

  double[] probabilities(Features text) {
    double[] sums = biases.clone();
    for (int i = 0; i < text.places.length; i++) {
      double[] row = weights[text.places[i]];
      for (int label = 0; label < sums.length; label++) {
        sums[label] += text.sizes[i] * row[label];
      }
    }
    double most = StatUtils.max(sums);
    Arrays.setAll(sums, label -> StrictMath.exp(sums[label] - most));
    return MathArrays.normalizeArray(sums, 1);
  }
}
