package dev.precedent.statistics.neural;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Numbers;
import dev.precedent.model.vocabulary.Renaming;
import dev.precedent.statistics.forest.Feature;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.moment.Skewness;
import org.jspecify.annotations.Nullable;

/**
 * How an attribute becomes inputs of a network: one for a number, and one for each value of a
 * category. An unknown value gives 0, which is their mean.
 *
 * @param values a category's, in the order of its inputs
 * @param means the mean of each input, before it is subtracted
 * @param deviation a number's standard deviation
 * @param weight what the inputs are multiplied by, so that telling attributes are heard first
 * @param shift if the number goes by its logarithm, what is added to it before that
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record EncodedFeature(
    String attribute,
    List<String> values,
    List<Double> means,
    double deviation,
    double weight,
    @Nullable Double shift) {
  /** A number counts as at most so many standard deviations from its mean. */
  private static final double FARTHEST = 4;

  /** The skew by which the logarithm must be better, for numbers that may be 0. */
  private static final double SHIFTED = 0.3;

  /** Those that suit a feature's values; none if these do not differ. */
  public static Optional<EncodedFeature> of(Feature feature, double[] read, double weight) {
    double[] known = DoubleStream.of(read).filter(Double::isFinite).toArray();
    if (DoubleStream.of(known).distinct().limit(2).count() < 2) {
      return Optional.empty();
    } else if (feature.isCategory()) {
      return Optional.of(
          new EncodedFeature(
              feature.name(),
              List.copyOf(feature.codes().keySet()),
              feature.codes().values().stream()
                  .map(code -> DoubleStream.of(known).filter(x -> x == code).count())
                  .map(count -> Numbers.significant((double) count / known.length, 2))
                  .toList(),
              1,
              Numbers.significant(weight, 3),
              null));
    }
    Double shift = feature.attribute().isNumber() ? logShift(known) : null;
    double[] scaled =
        shift == null ? known : DoubleStream.of(known).map(x -> Math.log(x + shift)).toArray();
    double deviation = Math.sqrt(StatUtils.populationVariance(scaled));
    return deviation > 1e-100 && deviation < 1e100
        ? Optional.of(
            new EncodedFeature(
                feature.name(),
                List.of(),
                List.of(Numbers.significant(StatUtils.mean(scaled), 9)),
                Numbers.significant(deviation, 3),
                Numbers.significant(weight, 3),
                shift))
        : Optional.empty();
  }

  /** What to add to some numbers so that their logarithms are less skewed; null if none will do. */
  static @Nullable Double logShift(double[] numbers) {
    double least = StatUtils.min(numbers);
    double shift =
        least > 0
            ? 0
            : Numbers.significant(DoubleStream.of(numbers).filter(x -> x > 0).min().orElse(1), 1);
    if (least < 0 || DoubleStream.of(numbers).distinct().limit(3).count() < 3) {
      return null;
    }
    double[] logs = DoubleStream.of(numbers).map(x -> Math.log(x + shift)).toArray();
    return Math.abs(new Skewness().evaluate(logs)) + (least > 0 ? 0 : SHIFTED)
            < Math.abs(new Skewness().evaluate(numbers))
        ? shift
        : null;
  }

  /** Its inputs for values as {@link Feature#read} gives them. */
  float[][] encode(double[] read) {
    float[][] inputs = new float[means.size()][read.length];
    for (int input = 0; input < inputs.length; input++) {
      double mean = means.get(input);
      float[] own = inputs[input];
      if (values.isEmpty()) {
        for (int i = 0; i < read.length; i++) {
          double x = shift == null ? read[i] : Math.log(Math.max(0, read[i] + shift));
          own[i] = Double.isNaN(x) ? 0 : scaled(x - mean);
        }
      } else {
        float with = scaled(1 - mean);
        float without = scaled(0 - mean);
        for (int i = 0; i < read.length; i++) {
          own[i] = Double.isNaN(read[i]) ? 0 : read[i] == input ? with : without;
        }
      }
    }
    return inputs;
  }

  private float scaled(double offset) {
    double z = offset / deviation;
    return (float) (weight * (Math.abs(z) < FARTHEST ? z : Math.copySign(FARTHEST, z)));
  }

  EncodedFeature renamed(Renaming renaming) {
    return attribute.equals(renaming.attribute())
        ? new EncodedFeature(
            renaming.name(), renaming.places(values), means, deviation, weight, shift)
        : this;
  }
}
