package dev.precedent.statistics.forest;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An attribute as the trees see it: a number, which is NaN where the value is no point.
 *
 * @param attribute the attribute
 * @param codes for a category, the place of each value that the trees tell apart; all others share
 *     the place after the last
 */
public record Feature(Attribute attribute, Map<String, Integer> codes) {
  /** A set of places is the bits of a whole number, which a double must hold exactly. */
  static final int MAX_CODES = 50;

  /** A rarer value of an open category may name a person, and teaches nothing. */
  private static final int OPEN_CASES = 5;

  /** A feature that tells these values of a category apart. */
  public static Feature of(Attribute attribute, List<String> values) {
    Map<String, Integer> codes = new LinkedHashMap<>();
    values.forEach(value -> codes.putIfAbsent(key(attribute, value), codes.size()));
    return new Feature(attribute, Collections.unmodifiableMap(codes));
  }

  /** The feature that suits some problems; none for a string, a set or a place. */
  public static Optional<Feature> find(Attribute attribute, List<Values> problems) {
    if (!(attribute.type() instanceof Type.Category category)) {
      return Optional.of(of(attribute, List.of()))
          .filter(
              any ->
                  attribute.type() instanceof Type.Ordered
                      || attribute.type() instanceof Type.Bool);
    }
    Map<String, Long> counts =
        problems.stream()
            .flatMap(problem -> problem.text(attribute.name()).stream())
            .collect(Collectors.groupingBy(value -> key(attribute, value), Collectors.counting()));
    return Optional.of(
        of(
            attribute,
            counts.entrySet().stream()
                .filter(entry -> !category.open() || entry.getValue() >= OPEN_CASES)
                .sorted(
                    Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_CODES)
                .map(Map.Entry::getKey)
                .toList()));
  }

  public String name() {
    return attribute.name();
  }

  public boolean isCategory() {
    return attribute.type() instanceof Type.Category;
  }

  public double read(Value value) {
    if (!(value instanceof Value.Point)) {
      return Double.NaN;
    } else if (value instanceof Value.Flag flag) {
      return flag.value() ? 1 : 0;
    }
    return attribute.type() instanceof Type.Ordered line
        ? line.position(value)
        : codes.getOrDefault(key(attribute, value.toString()), codes.size());
  }

  private static String key(Attribute attribute, String value) {
    return attribute.type().takesAnyText() ? value.toLowerCase(Locale.ROOT) : value;
  }

  /** The positions of an ordered attribute in some problems. */
  public static double[] positions(Attribute attribute, List<Values> problems) {
    Feature feature = of(attribute, List.of());
    return problems.stream()
        .mapToDouble(each -> feature.read(each.get(attribute.name())))
        .toArray();
  }
}
