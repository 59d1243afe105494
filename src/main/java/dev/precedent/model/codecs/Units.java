package dev.precedent.model.codecs;

import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Lazy;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import javax.measure.IncommensurableException;
import javax.measure.Unit;
import javax.measure.UnitConverter;

/** Converts between units as people spell them. One that it does not know equals only itself. */
public final class Units {
  private static final int LONGEST = 30;
  private static final int REMEMBERED = 1_000;

  /** Enough for any measurement, and few enough that 101.3 °F is just 38.5 °C. */
  private static final int DIGITS = 12;

  private static final Supplier<UnitTable> TABLE = new Lazy<>(UnitTable::new);
  private static final Map<String, String> CURRENCIES = Map.of("$", "USD", "€", "EUR", "£", "GBP");
  private static final Map<List<String>, Optional<DoubleUnaryOperator>> CONVERSIONS =
      new ConcurrentHashMap<>();

  private Units() {}

  public static boolean isKnown(String unit) {
    return isCurrency(unit) || parse(unit).isPresent();
  }

  public static boolean isCurrency(String unit) {
    return unit.matches("\\p{Sc}|USD|EUR|GBP|CHF");
  }

  /** What turns a number of one unit into that of another, if they measure the same. */
  public static Optional<DoubleUnaryOperator> conversion(String from, String to) {
    if (from.isEmpty() || to.isEmpty()) {
      return Optional.empty();
    } else if (from.equals(to)) {
      return Optional.of(DoubleUnaryOperator.identity());
    } else if (CONVERSIONS.size() > REMEMBERED) {
      CONVERSIONS.clear();
    }
    return CONVERSIONS.computeIfAbsent(List.of(from, to), any -> find(from, to));
  }

  /** Whether they are one unit, however it is spelt. */
  public static boolean areSame(String one, String other) {
    return conversion(one, other).filter(each -> each.applyAsDouble(7) == 7).isPresent();
  }

  private static Optional<DoubleUnaryOperator> find(String from, String to) {
    Optional<Unit<?>> source = parse(from);
    Optional<Unit<?>> target = parse(to);
    if (source.isEmpty() || target.isEmpty()) {
      return label(from).equals(label(to))
          ? Optional.of(DoubleUnaryOperator.identity())
          : Optional.empty();
    }
    try {
      UnitConverter converter = source.get().getConverterToAny(target.get());
      double zero = converter.inverse().convert(BigDecimal.ZERO).doubleValue();
      double slope = converter.convert(BigDecimal.valueOf(zero).add(BigDecimal.ONE)).doubleValue();
      return Optional.of(
          zero == 0 && slope == 1
              ? DoubleUnaryOperator.identity()
              : number -> Numbers.significant((number - zero) * slope, DIGITS));
    } catch (IncommensurableException e) {
      return Optional.empty();
    }
  }

  /** A word such as cycles is the same in any letter case, and in the singular. */
  private static String label(String unit) {
    return Spelling.fold(CURRENCIES.getOrDefault(unit, unit))
        .replace(" ", "")
        .replaceFirst("(?<=\\p{L}{2})s$", "");
  }

  private static Optional<Unit<?>> parse(String unit) {
    return unit.length() > LONGEST
        ? Optional.empty()
        : TABLE.get().parse(unit.replaceFirst("(?<=\\p{L})\\.$", ""));
  }
}
