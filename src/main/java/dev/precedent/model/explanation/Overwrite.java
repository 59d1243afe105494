package dev.precedent.model.explanation;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Firing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One value that several rules wrote, so that their order matters.
 *
 * @param attribute the attribute
 * @param precedents those in whose copy that happened; none for the problem or the solution
 * @param rules the rules, in the order in which they wrote it
 */
public record Overwrite(String attribute, List<String> precedents, List<String> rules) {
  /** Those among some firings. */
  public static List<Overwrite> among(List<Firing> firings) {
    Map<List<String>, List<String>> writers = new LinkedHashMap<>();
    for (Firing firing : firings.stream().filter(each -> !each.isAdjustment()).toList()) {
      for (Firing.Change change : firing.changes()) {
        writers
            .computeIfAbsent(
                List.of(change.attribute(), requireNonNullElse(change.precedent(), "")),
                any -> new ArrayList<>())
            .add(firing.name());
      }
    }
    Map<List<Object>, Overwrite> found = new LinkedHashMap<>();
    writers.forEach(
        (value, names) -> {
          List<String> rules = names.stream().distinct().toList();
          List<String> precedents = value.get(1).isEmpty() ? List.of() : List.of(value.get(1));
          if (rules.size() > 1) {
            found.merge(
                List.of(value.get(0), precedents.isEmpty(), rules),
                new Overwrite(value.get(0), precedents, rules),
                (first, next) ->
                    new Overwrite(
                        first.attribute,
                        Stream.concat(first.precedents.stream(), next.precedents.stream()).toList(),
                        rules));
          }
        });
    return List.copyOf(found.values());
  }
}
