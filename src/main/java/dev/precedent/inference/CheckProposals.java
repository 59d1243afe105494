package dev.precedent.inference;

import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import java.math.BigDecimal;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The checks that a file makes plain. */
final class CheckProposals {
  /** Fewer values show nothing about those to come. */
  private static final int ENOUGH = 40;

  /** A column with more decimals was computed, and has no step. */
  private static final int DECIMALS = 4;

  private static final double NOISE = 1e-6;

  /** What may well be negative, though it has not been so far. */
  private static final Pattern SIGNED =
      Pattern.compile(
          "(?i).*(temp|°|celsius|fahrenheit|delta|diff|change|offset|bias|drift|slope|trend|skew|excess|balance|profit|margin|angle|elevation|altitude|latitude|longitude|(?<!\\p{L})(lat|lon|lng|log|db|dbm|z|net|[xy]|deg"
              + " ?[cf]|[cf])(?!\\p{L})).*");

  private CheckProposals() {}

  static Checks of(Attribute attribute, Sample sample, boolean solution) {
    if (attribute.type() instanceof Type.Category category) {
      return new Checks(false, null, 0, !solution && !category.open());
    }
    double[] sorted =
        sample.cases.stream()
            .flatMapToDouble(
                each ->
                    (solution ? each.solution() : each.problem()).number(attribute.name()).stream())
            .sorted()
            .toArray();
    if (sorted.length < ENOUGH) {
      return Checks.NONE;
    }
    // Among columns that go below 0, one whose tail nearly reaches it may do so too; and a computed
    // 0 may come out as -0.000000001.
    boolean nearlyNegative =
        sorted[0] < NOISE
            ? decimals(sorted) > DECIMALS
            : sample.hasNegatives() && tailsOffAtZero(sorted) && decimals(sorted) > 0;
    boolean neverNegative =
        sample.range(attribute.name()).orElseThrow().low() >= 0
            && !nearlyNegative
            && !SIGNED.matcher(attribute.column() + " " + attribute.unit()).matches();
    return new Checks(
        false,
        neverNegative ? new Type.Range(0, Double.POSITIVE_INFINITY) : null,
        solution ? step(sorted) : 0,
        false);
  }

  /** Whether the lowest values thin out, and nearly reach 0. Those that 0 bounds crowd there. */
  private static boolean tailsOffAtZero(double[] sorted) {
    IntToDoubleFunction percentile = part -> sorted[sorted.length * part / 100];
    double tail = percentile.applyAsDouble(5) - sorted[0];
    return sorted[0] < tail
        && tail > 0.4 * (percentile.applyAsDouble(70) - percentile.applyAsDouble(30));
  }

  /** The file's own last decimal, or a finer one where that would leave fewer than 100 steps. */
  private static double step(double[] sorted) {
    double span = sorted[sorted.length - 1] - sorted[0];
    int decimals =
        Math.max(decimals(sorted), span > 0 ? (int) Math.ceil(-Math.log10(span / 100)) : 0);
    return decimals > DECIMALS ? 0 : BigDecimal.ONE.movePointLeft(decimals).doubleValue();
  }

  private static int decimals(double[] numbers) {
    return DoubleStream.of(numbers)
        .mapToInt(x -> BigDecimal.valueOf(x).stripTrailingZeros().scale())
        .reduce(0, Math::max);
  }
}
