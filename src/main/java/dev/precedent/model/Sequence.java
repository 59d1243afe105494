package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.codecs.Resampling;
import dev.precedent.model.words.Spelling;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** The numbers of a series or a vector, in order. */
public final class Sequence extends Content {
  /** Squares of differences must stay finite. */
  private static final double GREATEST = 1e100;

  private final double[] numbers;

  /** Copies the numbers. */
  public Sequence(double... numbers) {
    if (numbers.length == 0 || numbers.length > Limits.SEQUENCE) {
      throw Limits.tooManyNumbers();
    }
    this.numbers = new double[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      if (!(Math.abs(numbers[i]) <= GREATEST)) {
        throw new InputException(
            "number " + (i + 1) + " is " + numbers[i] + ", which is too great or no number.");
      }
      this.numbers[i] = numbers[i] + 0.0;
    }
  }

  public int getLength() {
    return numbers.length;
  }

  /** The number at a place, counted from 0. */
  public double get(int place) {
    return numbers[place];
  }

  public double getMin() {
    return StatUtils.min(numbers);
  }

  public double getMax() {
    return StatUtils.max(numbers);
  }

  public double getMean() {
    return StatUtils.mean(numbers);
  }

  /** The root of the mean square. */
  public double getRms() {
    return Math.sqrt(StatUtils.sumSq(numbers) / numbers.length);
  }

  /** A copy of the numbers. */
  public double[] toArray() {
    return numbers.clone();
  }

  /** The same curve through so many points. */
  public double[] resampled(int length) {
    return length == numbers.length
        ? toArray()
        : new Resampling(numbers.length, length).apply(numbers);
  }

  @Override
  public String brief() {
    return Spelling.count(numbers.length, "number");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sequence sequence && Arrays.equals(numbers, sequence.numbers);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(numbers);
  }

  @Override
  public String toString() {
    return DoubleStream.of(numbers).mapToObj(Numbers::exact).collect(joining(", ", "[", "]"));
  }
}
