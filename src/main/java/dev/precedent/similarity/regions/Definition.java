package dev.precedent.similarity.regions;

import dev.precedent.expression.Span;
import java.util.List;
import java.util.stream.DoubleStream;

/** What a variable is: an attribute, or one operation on earlier variables. */
sealed interface Definition permits Axis, Definition.Sum, Definition.Product, Definition.Bend {
  int[] inputs();

  double value(double[] values);

  /** An interval that holds its value wherever its inputs lie in a box. */
  Span span(Box box);

  /** Narrows its inputs to what can give a result; false if nothing can. */
  boolean explain(Span result, Box box);

  /** Its derivative in the nth of its inputs. */
  double slope(int n, double[] values);

  /** A constant, and other variables, none of them a sum, each times a factor. */
  @SuppressWarnings("ArrayRecordComponent") // they are never compared or changed
  record Sum(@Override int[] inputs, double[] factors, double constant) implements Definition {
    @Override
    public double value(double[] values) {
      double sum = constant;
      for (int n = 0; n < inputs.length; n++) {
        sum += factors[n] * values[inputs[n]];
      }
      return sum;
    }

    /** The sum of its terms' sizes. */
    double size(double[] values) {
      double sum = Math.abs(constant);
      for (int n = 0; n < inputs.length; n++) {
        sum += Math.abs(factors[n] * values[inputs[n]]);
      }
      return sum;
    }

    @Override
    public Span span(Box box) {
      double low = constant;
      double high = constant;
      for (int n = 0; n < inputs.length; n++) {
        low += least(n, box);
        high += most(n, box);
      }
      return new Span(low, high);
    }

    /**
     * The other terms are added up anew for each, since taking one from the total would lose
     * digits.
     */
    @Override
    public boolean explain(Span result, Box box) {
      double[] lowAfter = new double[inputs.length + 1];
      double[] highAfter = new double[inputs.length + 1];
      for (int n = inputs.length - 1; n >= 0; n--) {
        lowAfter[n] = lowAfter[n + 1] + least(n, box);
        highAfter[n] = highAfter[n + 1] + most(n, box);
      }
      double lowBefore = constant;
      double highBefore = constant;
      for (int n = 0; n < inputs.length; n++) {
        double from = (result.low() - highBefore - highAfter[n + 1]) / factors[n];
        double to = (result.high() - lowBefore - lowAfter[n + 1]) / factors[n];
        // The result was met within its own rounding error, which a small factor would magnify.
        int input = inputs[n];
        box.narrow(
            input,
            box.clamp(input, factors[n] > 0 ? from : to),
            box.clamp(input, factors[n] > 0 ? to : from));
        lowBefore += least(n, box);
        highBefore += most(n, box);
      }
      return true;
    }

    @Override
    public double slope(int n, double[] values) {
      return factors[n];
    }

    private double least(int n, Box box) {
      return factors[n] * (factors[n] > 0 ? box.low : box.high)[inputs[n]];
    }

    private double most(int n, Box box) {
      return factors[n] * (factors[n] > 0 ? box.high : box.low)[inputs[n]];
    }
  }

  record Product(int first, int second) implements Definition {
    @Override
    public int[] inputs() {
      return new int[] {first, second};
    }

    @Override
    public double value(double[] values) {
      return values[first] * values[second];
    }

    @Override
    public Span span(Box box) {
      return box.span(first).times(box.span(second));
    }

    @Override
    public boolean explain(Span result, Box box) {
      return divide(result, second, first, box) && divide(result, first, second, box);
    }

    @Override
    public double slope(int n, double[] values) {
      return values[n == 0 ? second : first];
    }

    private static boolean divide(Span result, int divisor, int quotient, Box box) {
      double low = box.low[divisor];
      double high = box.high[divisor];
      boolean zeroFits = result.low() <= 0 && result.high() >= 0 && low <= 0 && high >= 0;
      return zeroFits
          || (low < 0 && high > 0)
          || (low == 0 && high == 0)
          || box.narrow(
              quotient, result.times(new Span(1 / (high == 0 ? -0.0 : high), 1 / (low + 0.0))));
    }
  }

  record Bend(UnaryFunction function, int input) implements Definition {
    @Override
    public int[] inputs() {
      return new int[] {input};
    }

    @Override
    public double value(double[] values) {
      return function.at(values[input]);
    }

    @Override
    public Span span(Box box) {
      return Span.hull(
          sides(box).stream()
              .flatMapToDouble(side -> DoubleStream.of(side.low(), side.high()))
              .map(function::at)
              .toArray());
    }

    @Override
    public boolean explain(Span result, Box box) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (Span side : sides(box)) {
        boolean rises = function.at(side.low()) <= function.at(side.high());
        double atLeast = rises ? side.low() : side.high();
        double atMost = rises ? side.high() : side.low();
        double least = function.at(atLeast);
        double most = function.at(atMost);
        if (!(result.low() > most + 1e-12 * Math.abs(most)
            || result.high() < least - 1e-12 * Math.abs(least))) {
          double sign = side.low() < 0 ? -1 : 1;
          Span kept =
              Span.hull(
                  result.low() <= least
                      ? atLeast
                      : result.low() >= most ? atMost : function.root(result.low(), sign),
                  result.high() >= most
                      ? atMost
                      : result.high() <= least ? atLeast : function.root(result.high(), sign));
          low = Math.min(low, least == most ? side.low() : kept.low());
          high = Math.max(high, least == most ? side.high() : kept.high());
        }
      }
      return low <= high && box.narrow(input, box.clamp(input, low), box.clamp(input, high));
    }

    @Override
    public double slope(int n, double[] values) {
      return function.slope(values[input]);
    }

    /** The parts of the input on which the function only rises or only falls. */
    private List<Span> sides(Box box) {
      double low = box.low[input];
      double high = box.high[input];
      if (low >= 0 || high <= 0) {
        return List.of(
            low >= 0 ? new Span(low + 0.0, high + 0.0) : new Span(low, high == 0 ? -0.0 : high));
      }
      return List.of(new Span(low, -0.0), new Span(0, high));
    }
  }
}
