package dev.precedent.inference;

import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds columns that restate the solution, which a new problem could not give. It asks for strong
 * evidence, since leaving out a true sign does more harm than keeping a leak.
 */
final class LeakDetector {
  private static final int ROWS = 100;
  private static final int FLAGGED_ROWS = 10;
  private static final double PURE = 0.99;

  /** The part of the errors of always answering the commonest class that a leak removes. */
  private static final double ALONE = 0.97;

  private static final double TOGETHER = 0.9;

  private final Attribute solution;
  private final List<Case> cases;
  private final Map<Value, Long> classes;
  private final long baselineErrors;

  private LeakDetector(Attribute solution, List<Case> all) {
    this.solution = solution;
    cases = all.stream().filter(value -> value.get(solution.name()).isKnown()).toList();
    classes = count(cases, solution);
    baselineErrors = cases.size() - most(classes);
  }

  /** The leaking attributes among some, each with the reason. */
  static Map<String, String> find(
      List<Attribute> attributes, Attribute solution, List<Case> cases) {
    LeakDetector leaks = new LeakDetector(solution, cases);
    Map<String, String> found = new HashMap<>();
    if (leaks.cases.size() >= ROWS && leaks.baselineErrors >= FLAGGED_ROWS) {
      attributes.stream()
          .filter(leaks::restates)
          .forEach(
              attribute ->
                  found.put(
                      attribute.name(), "it leaks the answer: it alone tells " + solution.name()));
      if (!solution.isNumber()) {
        leaks.flags(
            attributes.stream().filter(attribute -> !found.containsKey(attribute.name())).toList(),
            found);
      }
    }
    return found;
  }

  private boolean restates(Attribute attribute) {
    if (solution.isNumber()) {
      return cases.stream()
              .filter(value -> value.get(attribute.name()).equals(value.get(solution.name())))
              .count()
          >= PURE * cases.size();
    }
    Map<Value, List<Case>> groups =
        cases.stream().collect(Collectors.groupingBy(value -> value.get(attribute.name())));
    if (attribute.isNumber() && groups.size() > classes.size()) {
      return false;
    }
    // A value that occurs once would predict itself, so it counts as an error.
    long errors =
        groups.values().stream()
            .mapToLong(group -> group.size() == 1 ? 1 : group.size() - most(count(group, solution)))
            .sum();
    return errors <= (1 - ALONE) * baselineErrors;
  }

  /**
   * Flags that each mark one class and together tell nearly all, such as one for each failure mode.
   */
  private void flags(List<Attribute> attributes, Map<String, String> found) {
    Map<Attribute, Value> rare = new LinkedHashMap<>();
    for (Attribute attribute : attributes) {
      Map<Value, Long> counts = count(cases, attribute);
      counts.remove(Value.UNKNOWN);
      if (counts.size() == 2) {
        rare.put(
            attribute,
            Collections.min(
                counts.keySet(),
                Comparator.comparing((Value value) -> counts.getOrDefault(value, 0L))
                    .thenComparing(Value::toString)));
      }
    }
    Map<Attribute, Value> marks = new LinkedHashMap<>();
    rare.forEach(
        (attribute, value) -> {
          List<Case> flagged = flagged(attribute, value);
          if (flagged.size() >= FLAGGED_ROWS
              && most(count(flagged, solution)) >= PURE * flagged.size()) {
            marks.put(attribute, value);
          }
        });
    List<Case> rest =
        cases.stream()
            .filter(
                value ->
                    marks.entrySet().stream()
                        .noneMatch(mark -> value.get(mark.getKey().name()).equals(mark.getValue())))
            .toList();
    if (marks.size() < 2
        || rest.size() - most(count(rest, solution)) > (1 - TOGETHER) * baselineErrors) {
      return;
    }
    marks
        .keySet()
        .forEach(
            attribute ->
                found.put(
                    attribute.name(),
                    "it leaks the answer: it is one of %d flags that tell %s"
                        .formatted(marks.size(), solution.name())));
    // A flag of the same family may be too rare or too noisy to prove itself.
    long rarest =
        marks.entrySet().stream()
            .mapToLong(mark -> flagged(mark.getKey(), mark.getValue()).size())
            .min()
            .orElseThrow();
    rare.forEach(
        (attribute, value) -> {
          if (marks.containsValue(value) && flagged(attribute, value).size() < rarest) {
            found.putIfAbsent(
                attribute.name(), "it may leak the answer: it is a rare flag like those that do");
          }
        });
  }

  private List<Case> flagged(Attribute attribute, Value flag) {
    return cases.stream().filter(value -> value.get(attribute.name()).equals(flag)).toList();
  }

  private static Map<Value, Long> count(List<Case> cases, Attribute attribute) {
    return cases.stream()
        .collect(
            Collectors.groupingBy(
                value -> value.get(attribute.name()), HashMap::new, Collectors.counting()));
  }

  private static long most(Map<Value, Long> counts) {
    return counts.values().stream().max(Long::compare).orElse(0L);
  }
}
