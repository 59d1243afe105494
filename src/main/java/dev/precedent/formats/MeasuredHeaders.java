package dev.precedent.formats;

import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.support.Lazy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds the number that a header such as {@code Temp [°F]} names, whatever the unit of its own
 * header is.
 */
final class MeasuredHeaders {
  /** By the folded name, and by the folded header without its unit. */
  private final Supplier<Map<String, Set<Attribute>>> numbers;

  MeasuredHeaders(Vocabulary vocabulary) {
    numbers =
        new Lazy<>(
            () -> {
              Map<String, Set<Attribute>> found = new HashMap<>();
              Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
                  .filter(Attribute::isNumber)
                  .forEach(
                      each ->
                          Stream.of(each.name(), UnitHeader.of(each.column()).name())
                              .forEach(
                                  stem ->
                                      found
                                          .computeIfAbsent(
                                              Spelling.fold(stem), any -> new HashSet<>())
                                          .add(each)));
              return found;
            });
  }

  Optional<Attribute> find(String header) {
    if (header.isEmpty() || !Character.isLetter(header.charAt(0))) {
      return Optional.empty();
    }
    UnitHeader given = UnitHeader.of(header);
    String unit = given.unit();
    List<Attribute> named =
        numbers.get().getOrDefault(Spelling.fold(given.name()), Set.of()).stream()
            .filter(
                each ->
                    unit.isEmpty()
                        ? Units.isKnown(each.measuredIn())
                        : (Units.isKnown(unit)
                            || Units.areSame(unit, each.measuredIn())
                            || unit.contains(":")))
            .toList();
    return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
  }
}
