package dev.precedent.statistics;

import dev.precedent.model.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** How some numbers are spread. Those that are NaN are left out. */
public final class NumberSpread {
  public final double mean;
  public final double deviation;
  private final double[] sorted;

  public NumberSpread(double[] values) {
    sorted = DoubleStream.of(values).filter(Double::isFinite).sorted().toArray();
    mean = sorted.length == 0 ? 0 : StatUtils.mean(sorted);
    deviation = sorted.length == 0 ? 0 : Math.sqrt(StatUtils.populationVariance(sorted));
  }

  public int count() {
    return sorted.length;
  }

  /** Whether they differ, by an amount that can be computed with. */
  public boolean varies() {
    return deviation > 1e-100 && deviation < 1e100 && sorted[0] < sorted[sorted.length - 1];
  }

  /** The number below which this part of them lies. */
  public double quantile(double part) {
    return sorted[(int) Math.min(sorted.length - 1, part * sorted.length)];
  }

  /** A standard deviation that outliers do not widen. */
  public double typical() {
    double inner = (quantile(0.9) - quantile(0.1)) / 2.56;
    return inner > 0 ? Math.min(deviation, inner) : deviation;
  }

  /** The least and the greatest, rounded outward so that they are no case's own values. */
  public List<Double> range() {
    double unit = Math.pow(10, Math.floor(Math.log10(quantile(1) - quantile(0))) - 1);
    return List.of(
        Numbers.significant(Math.floor(quantile(0) / unit) * unit, 14),
        Numbers.significant(Math.ceil(quantile(1) / unit) * unit, 14));
  }

  /** By how many standard errors the second losses are lower than the first, case by case. */
  public static double lead(double[] first, double[] second) {
    double[] gains = new double[first.length];
    Arrays.setAll(gains, i -> first[i] - second[i]);
    NumberSpread spread = new NumberSpread(gains);
    return spread.mean / Math.max(1e-12, spread.deviation / Math.sqrt(spread.count()));
  }
}
