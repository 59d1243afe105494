package dev.precedent.statistics.neural;

/**
 * Products of matrices whose rows are arrays, in loops that the compiler turns into vector code.
 */
final class Matrices {
  private Matrices() {}

  static float[][] product(float[][] left, float[][] right) {
    float[][] product = new float[left.length][right[0].length];
    for (int row = 0; row < left.length; row++) {
      int i = 0;
      for (; i + 3 < right.length; i += 4) {
        addFour(product[row], left[row], right, i);
      }
      for (; i < right.length; i++) {
        add(product[row], left[row][i], right[i]);
      }
    }
    return product;
  }

  static float[][] transposed(float[][] matrix) {
    float[][] turned = new float[matrix[0].length][matrix.length];
    for (int row = 0; row < matrix.length; row++) {
      float[] own = matrix[row];
      for (int i = 0; i < own.length; i++) {
        turned[i][row] = own[i];
      }
    }
    return turned;
  }

  static void add(float[] sum, float factor, float[] addend) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * addend[i];
    }
  }

  private static void addFour(float[] sum, float[] factors, float[][] rows, int from) {
    float a = factors[from];
    float b = factors[from + 1];
    float c = factors[from + 2];
    float d = factors[from + 3];
    float[] first = rows[from];
    float[] second = rows[from + 1];
    float[] third = rows[from + 2];
    float[] fourth = rows[from + 3];
    for (int i = 0; i < sum.length; i++) {
      sum[i] += a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
    }
  }
}
