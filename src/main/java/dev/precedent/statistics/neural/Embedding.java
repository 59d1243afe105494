package dev.precedent.statistics.neural;

import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.statistics.forest.Feature;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Places problems in a space where those with the same class lie together. A network is fitted to
 * the classes, and a problem's place is the roots of its probabilities. A case is placed by its
 * problem alone, so it votes for its own solution, whatever the network expects. Threads may share
 * it.
 */
public final class Embedding {
  /** All rarer classes share the last dimension. */
  private static final int DIMENSIONS = 64;

  /** An affinity is exp(-this * distance), where the distance is sqrt(2) at most. */
  private static final double SHARPNESS = 6;

  private final NeuralModel model;
  private final List<Feature> features;

  public Embedding(NeuralModel model, Vocabulary vocabulary) {
    this.model = model;
    features = model.features(vocabulary);
  }

  /** Learns one, given each case's class, from 0. */
  public static NeuralModel learn(
      TrainingInputs inputs, int[] labels, Smoothing smoothing, long seed) {
    int[] sizes = new int[IntStream.of(labels).max().orElseThrow() + 1];
    IntStream.of(labels).forEach(label -> sizes[label]++);
    List<Integer> commonest =
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingInt(label -> -sizes[label]))
            .limit(DIMENSIONS - 1)
            .toList();
    int[] places =
        IntStream.of(labels)
            .map(label -> Math.floorMod(commonest.indexOf(label), DIMENSIONS))
            .toArray();
    PerceptronTrainer.Loss crossEntropy =
        (outputs, rows) -> {
          toProbabilities(outputs);
          for (int i = 0; i < rows.length; i++) {
            outputs[places[rows[i]]][i]--;
          }
        };
    return new NeuralModel(
        inputs.features,
        List.of(
            PerceptronTrainer.fit(
                inputs.values, Math.min(DIMENSIONS, sizes.length), crossEntropy, smoothing, seed)));
  }

  public NeuralModel model() {
    return model;
  }

  public List<Feature> features() {
    return features;
  }

  /**
   * Each case's affinity to a problem, from 0 to 1. What the problem lacks is hidden in the cases
   * too, so that like is compared with like.
   *
   * @param problem the value of each feature
   * @param cases for each feature, the value of each case
   */
  public double[] affinities(double[] problem, double[][] cases) {
    int count = cases[0].length;
    double[][] read = new double[problem.length][];
    for (int f = 0; f < read.length; f++) {
      read[f] = Arrays.copyOf(cases[f], count + 1);
      Arrays.fill(read[f], Double.isNaN(problem[f]) ? 0 : count, count + 1, problem[f]);
    }
    float[][] chances =
        model.members().get(0).new Pass(NeuralModel.encode(model.inputs(), read)).outputs;
    toProbabilities(chances);
    double[] affinities = new double[count];
    for (float[] own : chances) {
      double asked = Math.sqrt(own[count]);
      for (int i = 0; i < count; i++) {
        double apart = Math.sqrt(own[i]) - asked;
        affinities[i] += apart * apart;
      }
    }
    Arrays.setAll(affinities, i -> (float) Math.exp(-SHARPNESS * Math.sqrt(affinities[i])));
    return affinities;
  }

  private static void toProbabilities(float[][] outputs) {
    for (int i = 0; i < outputs[0].length; i++) {
      float most = outputs[0][i];
      for (float[] own : outputs) {
        most = own[i] > most ? own[i] : most;
      }
      float sum = 0;
      for (float[] own : outputs) {
        own[i] = (float) Math.exp(Math.max(-30, own[i] - most));
        sum += own[i];
      }
      for (float[] own : outputs) {
        own[i] /= sum;
      }
    }
  }
}
