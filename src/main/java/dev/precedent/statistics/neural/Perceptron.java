package dev.precedent.statistics.neural;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A multilayer perceptron. Its last layer sees the inputs beside the last hidden layer, so that a
 * straight line needs no hidden unit. A unit gives (z + sqrt(z² + 1) - 1) / 2, a rectifier with a
 * smooth bend (Barron 2021).
 *
 * <p>Every matrix of values has a row for each unit, and a column for each case.
 *
 * @param layers for each unit of each layer, the weights of its inputs and then its bias
 */
@SuppressWarnings("ArrayRecordComponent") // it is never compared
public record Perceptron(float[][][] layers) {
  private static final int HIDDEN_LAYERS = 2;
  private static final int UNITS = 32;

  static Perceptron random(int inputs, int outputs, SplittableRandom random) {
    float[][][] layers = new float[HIDDEN_LAYERS + 1][][];
    for (int layer = 0; layer < layers.length; layer++) {
      boolean last = layer == HIDDEN_LAYERS;
      int width = layer == 0 ? inputs : last ? UNITS + inputs : UNITS;
      layers[layer] = new float[last ? outputs : UNITS][width + 1];
      for (float[] unit : layers[layer]) {
        for (int i = 0; i < width; i++) {
          unit[i] = (float) ((last ? 0.1 : 1) * random.nextGaussian() / Math.sqrt(width));
        }
        unit[width] = last ? 0 : (float) (random.nextGaussian() / 2);
      }
    }
    return new Perceptron(layers);
  }

  /** How many weights it has. */
  int size() {
    return Stream.of(layers).mapToInt(layer -> layer.length * layer[0].length).sum();
  }

  /** Whether its layers fit one another, and so many inputs. */
  boolean takes(int inputs) {
    for (int layer = 0; layer < layers.length; layer++) {
      int width =
          layer == 0
              ? inputs
              : layers[layer - 1].length + (layer == layers.length - 1 ? inputs : 0);
      if (layers[layer].length == 0
          || Stream.of(layers[layer]).anyMatch(unit -> unit.length != width + 1)) {
        return false;
      }
    }
    return layers.length > 1;
  }

  /** The values of all units for some cases. */
  final class Pass {
    final float[][] outputs;

    /** What each layer was given, with a last row of ones. */
    final float[][][] given = new float[layers.length][][];

    /** Each hidden unit's z, and its sqrt(z² + 1). */
    private final float[][][] sums = new float[layers.length - 1][][];

    private final float[][][] roots = new float[layers.length - 1][][];

    Pass(float[][] inputs) {
      int cases = inputs[0].length;
      float[] ones = new float[cases];
      Arrays.fill(ones, 1);
      float[][] values = inputs;
      for (int layer = 0; layer < sums.length; layer++) {
        given[layer] = ArrayUtils.add(values, ones);
        sums[layer] = Matrices.product(layers[layer], given[layer]);
        roots[layer] = new float[sums[layer].length][cases];
        values = new float[sums[layer].length][cases];
        for (int unit = 0; unit < values.length; unit++) {
          activate(sums[layer][unit], roots[layer][unit], values[unit]);
        }
      }
      given[sums.length] = ArrayUtils.add(ArrayUtils.addAll(values, inputs), ones);
      outputs = Matrices.product(layers[sums.length], given[sums.length]);
    }

    /**
     * Carries factors of the outputs back, and gives those of each layer's sums. Each unit passes
     * them on by its slope between this pass and another; with itself, that is the gradient.
     */
    float[][][] back(float[][] factors, Pass other) {
      float[][][] all = new float[layers.length][][];
      all[sums.length] = factors;
      for (int layer = sums.length - 1; layer >= 0; layer--) {
        float[][] weights =
            Arrays.copyOf(Matrices.transposed(layers[layer + 1]), sums[layer].length);
        all[layer] = Matrices.product(weights, all[layer + 1]);
        for (int unit = 0; unit < weights.length; unit++) {
          slope(
              all[layer][unit],
              sums[layer][unit],
              other.sums[layer][unit],
              roots[layer][unit],
              other.roots[layer][unit]);
        }
      }
      return all;
    }

    /**
     * What each input adds to the only output, beyond what it does in another pass. These sum to
     * the difference of the outputs (the rescale rule of Shrikumar and others 2017).
     */
    float[][] contributions(Pass other) {
      float[][][] factors = back(new float[][] {given[0][given[0].length - 1]}, other);
      float[][] parts =
          Matrices.product(
              Arrays.copyOf(Matrices.transposed(layers[0]), given[0].length - 1), factors[0]);
      float[] direct = layers[sums.length][0];
      for (int input = 0; input < parts.length; input++) {
        float weight = direct[direct.length - 1 - parts.length + input];
        for (int i = 0; i < parts[input].length; i++) {
          parts[input][i] =
              (parts[input][i] + weight) * (given[0][input][i] - other.given[0][input][i]);
        }
      }
      return parts;
    }
  }

  private static void activate(float[] sums, float[] roots, float[] values) {
    for (int i = 0; i < sums.length; i++) {
      roots[i] = (float) Math.sqrt(sums[i] * sums[i] + 1);
      values[i] = 0.5f * (sums[i] + roots[i] - 1);
    }
  }

  private static void slope(
      float[] factors, float[] sums, float[] otherSums, float[] roots, float[] otherRoots) {
    for (int i = 0; i < factors.length; i++) {
      factors[i] *= 0.5f + 0.5f * (sums[i] + otherSums[i]) / (roots[i] + otherRoots[i]);
    }
  }
}
