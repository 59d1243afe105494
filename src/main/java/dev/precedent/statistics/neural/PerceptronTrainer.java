package dev.precedent.statistics.neural;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** Fits a perceptron by Adam, over random batches, with a normal prior on its weights. */
final class PerceptronTrainer {
  private static final int BATCH = 128;

  private static final int LEAST_STEPS = 250;

  /** The most steps, times the weights. */
  private static final int WORK = 8_000_000;

  private static final double RATE = 0.012;
  private static final float MOMENTUM = 0.9f;
  private static final float MEMORY = 0.95f;

  /** What training lowers. */
  @FunctionalInterface
  interface Loss {
    /** Turns the outputs for some rows into the slope of each row's loss. */
    void differentiate(float[][] outputs, int[] rows);
  }

  private final Perceptron network;
  private final float[][][] momenta;
  private final float[][][] powers;

  private PerceptronTrainer(Perceptron network) {
    this.network = network;
    momenta = zeros(network);
    powers = zeros(network);
  }

  static Perceptron fit(float[][] inputs, int outputs, Loss loss, Smoothing smoothing, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PerceptronTrainer trainer =
        new PerceptronTrainer(Perceptron.random(inputs.length, outputs, random));
    int[] order = IntStream.range(0, inputs[0].length).toArray();
    int batch = Math.min(BATCH, order.length);
    int steps =
        Math.max(
            LEAST_STEPS,
            Math.min(smoothing.epochs() * order.length / batch, WORK / trainer.network.size()));
    for (int step = 0; step < steps; step++) {
      int from = step % (order.length / batch) * batch;
      for (int i = from; i < from + batch; i++) {
        ArrayUtils.swap(order, i, random.nextInt(i, order.length));
      }
      int[] rows = Arrays.copyOfRange(order, from, from + batch);
      Perceptron.Pass pass = trainer.network.new Pass(columns(inputs, rows));
      loss.differentiate(pass.outputs, rows);
      double bias =
          Math.sqrt(1 - StrictMath.pow(MEMORY, step + 1))
              / (1 - StrictMath.pow(MOMENTUM, step + 1));
      trainer.step(
          pass,
          (float) (RATE * bias * Math.min(1, 2 - 2.0 * step / steps)),
          (float) (smoothing.decay() * batch / order.length));
    }
    for (float[][] layer : trainer.network.layers()) {
      for (float[] unit : layer) {
        for (int i = 0; i < unit.length; i++) {
          unit[i] = Math.round(1e4 * unit[i]) / 1e4f;
        }
      }
    }
    return trainer.network;
  }

  private void step(Perceptron.Pass pass, float rate, float decay) {
    float[][][] factors = pass.back(pass.outputs, pass);
    for (int layer = 0; layer < factors.length; layer++) {
      float[][] slopes = Matrices.product(factors[layer], Matrices.transposed(pass.given[layer]));
      for (int unit = 0; unit < slopes.length; unit++) {
        float[] weights = network.layers()[layer][unit];
        float ofBias = slopes[unit][weights.length - 1];
        Matrices.add(slopes[unit], decay, weights);
        slopes[unit][weights.length - 1] = ofBias;
        move(weights, slopes[unit], momenta[layer][unit], powers[layer][unit], rate);
      }
    }
  }

  private static void move(
      float[] weights, float[] slopes, float[] momenta, float[] powers, float rate) {
    for (int i = 0; i < weights.length; i++) {
      // The small addends keep the sums clear of subnormal numbers, which are slow.
      momenta[i] = MOMENTUM * momenta[i] + (1 - MOMENTUM) * slopes[i] + 1e-12f;
      powers[i] = MEMORY * powers[i] + (1 - MEMORY) * slopes[i] * slopes[i] + 1e-11f;
      weights[i] -= rate * momenta[i] / (float) Math.sqrt(powers[i]);
    }
  }

  private static float[][] columns(float[][] inputs, int[] rows) {
    float[][] some = new float[inputs.length][rows.length];
    for (int input = 0; input < inputs.length; input++) {
      for (int i = 0; i < rows.length; i++) {
        some[input][i] = inputs[input][rows[i]];
      }
    }
    return some;
  }

  private static float[][][] zeros(Perceptron network) {
    return Stream.of(network.layers())
        .map(layer -> new float[layer.length][layer[0].length])
        .toArray(float[][][]::new);
  }
}
