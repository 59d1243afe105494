package dev.precedent.monitoring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.Bins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Parts some decisions by an attribute: a category by its commonest values, and a number or a date
 * by quartiles.
 */
final class Subgroups {
  private static final int MOST = 30;
  private static final int QUARTERS = 4;

  private Subgroups() {}

  /** The attribute of a name, if decisions can be grouped by it. */
  static Attribute attribute(Vocabulary vocabulary, String name) {
    Attribute attribute = vocabulary.require(name);
    if (vocabulary.inSolution(attribute) || !MonitorOptions.groups(attribute)) {
      throw new InputException(
          "decisions can be grouped by a category, a number or a date of the problem, and "
              + attribute.name()
              + " is none.");
    }
    return attribute;
  }

  static Map<String, List<Sampled>> of(
      Vocabulary vocabulary, Attribute attribute, List<Sampled> decisions) {
    Function<Sampled, Value> value =
        each -> vocabulary.derive(each.seen().problem()).get(attribute.name());
    Map<Boolean, List<Sampled>> known =
        decisions.stream()
            .collect(
                Collectors.partitioningBy(
                    each ->
                        value.apply(each) instanceof Value.Point point
                            && ShiftFinder.fits(attribute.type(), point)));
    List<Sampled> stated = requireNonNull(known.get(true));
    Map<String, List<Sampled>> groups = new LinkedHashMap<>();
    if (attribute.type() instanceof Type.Ordered line) {
      Bins bins =
          new Bins(
              line,
              stated.stream().map(value).toList(),
              line instanceof Type.Ordinal ? MOST : QUARTERS);
      stated.stream()
          .collect(
              Collectors.groupingBy(
                  each -> bins.of(value.apply(each)), TreeMap::new, Collectors.toList()))
          .values()
          .forEach(
              own -> {
                List<Value> sorted =
                    own.stream()
                        .map(value)
                        .sorted(Comparator.comparingDouble(line::position))
                        .toList();
                groups.put(
                    Stream.of(sorted.get(0), sorted.get(sorted.size() - 1))
                        .map(Texts::value)
                        .distinct()
                        .collect(joining(" to ")),
                    own);
              });
    } else {
      stated.stream()
          .collect(
              Collectors.groupingBy(
                  each -> Spelling.fold(value.apply(each).toString()),
                  TreeMap::new,
                  Collectors.toList()))
          .values()
          .stream()
          .sorted(Comparator.comparingDouble(own -> -Sampled.sum(own)))
          .forEachOrdered(
              own ->
                  groups
                      .computeIfAbsent(
                          groups.size() < MOST ? Texts.value(value.apply(own.get(0))) : "(other)",
                          any -> new ArrayList<>())
                      .addAll(own));
    }
    if (stated.size() < decisions.size()) {
      groups.put("(unknown)", requireNonNull(known.get(false)));
    }
    return groups;
  }
}
