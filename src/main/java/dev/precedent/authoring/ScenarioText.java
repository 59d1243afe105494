package dev.precedent.authoring;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Columns;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Outcome;
import dev.precedent.model.Picture;
import dev.precedent.model.Remedy;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.TaskResult;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes a decision as a scenario. */
final class ScenarioText {
  private static final int DIGITS = 12;

  private ScenarioText() {}

  /**
   * The scenario expects the answer as it was given or, if a person corrected that, the correction.
   *
   * @param today gives old values under the names that they have now
   * @param rules those of its firings that the scenario should expect
   */
  static String of(
      String name,
      String id,
      Decision decision,
      Optional<List<Case>> cases,
      UnaryOperator<Values> today,
      List<String> rules) {
    List<String> lines =
        new ArrayList<>(List.of("# From decision " + id + ".", "name: " + DomainText.scalar(name)));
    if (!decision.context().isEmpty()) {
      lines.add("context: " + DomainText.scalar(decision.context()));
    }
    cases.ifPresent(
        all -> {
          lines.add(all.isEmpty() ? "cases: {}" : "cases:");
          all.forEach(
              each -> lines.add("  " + DomainText.scalar(each.id()) + ": " + flow(each, today)));
        });
    lines.add("problem: " + flow(today.apply(decision.asked()).known()));
    lines.add("date: " + decision.date());
    lines.addAll(decision.process().tasks().isEmpty() ? List.of() : List.of("tasks:"));
    for (TaskResult task : decision.process().tasks()) {
      lines.add(
          "  - {name: "
              + DomainText.scalar(task.name())
              + (task.error().isEmpty()
                  ? ", findings: " + flow(today.apply(task.findings()).known())
                  : ", error: " + DomainText.scalar(task.error()))
              + "}");
    }
    lines.add("expect:");
    Optional<Values> corrected = correction(decision);
    Values solution = corrected.orElse(decision.solution());
    if (corrected.isEmpty()) {
      lines.add("  status: " + decision.status());
    }
    lines.add("  solution: " + (solution == null ? "null" : flow(rounded(today.apply(solution)))));
    if (corrected.isEmpty() && !rules.isEmpty()) {
      lines.add("  fired:");
      rules.forEach(rule -> lines.add("    - " + DomainText.scalar(rule)));
    }
    String text = String.join("\n", lines) + "\n";
    if (text.length() > Limits.KNOWLEDGE_BYTES) {
      throw new InputException(
              "with its cases the scenario would pass the limit of "
                  + (Limits.KNOWLEDGE_BYTES >> 20)
                  + " MB.")
          .advising(Remedy.Action.STORED_CASES);
    }
    return text;
  }

  /** What a person said held, if that is not what was answered. */
  static Optional<Values> correction(Decision decision) {
    return decision
        .outcome()
        .map(Outcome::solution)
        .filter(held -> !held.equals(decision.solution()));
  }

  /** Without the last digits of a computed number, which a scenario does not compare. */
  private static Map<String, Value> rounded(Values solution) {
    Map<String, Value> values = new LinkedHashMap<>(solution.known());
    values.replaceAll(
        (name, value) ->
            value instanceof Value.Real real
                ? new Value.Real(
                    BigDecimal.valueOf(real.value()).round(new MathContext(DIGITS)).doubleValue())
                : value);
    return values;
  }

  private static String flow(Case stored, UnaryOperator<Values> today) {
    Map<String, Value> values = new LinkedHashMap<>(today.apply(stored.problem()).known());
    values.putAll(today.apply(stored.solution()).known());
    if (stored.standsFor() > 1) {
      values.putIfAbsent(ScenarioFiles.STANDS_FOR, new Value.Real(stored.standsFor()));
    }
    if (stored.isConstrained()) {
      values.putIfAbsent(Columns.CONSTRAINTS, new Value.Symbol(stored.constraints().toString()));
    }
    return flow(values);
  }

  /** A picture goes as its preview, which is all that a measure sees. */
  private static String flow(Map<String, Value> values) {
    return values.entrySet().stream()
        .map(
            each ->
                DomainText.scalar(each.getKey())
                    + ": "
                    + (each.getValue() instanceof Value.Items set
                        ? DomainText.list(set.items())
                        : each.getValue() instanceof Value.Real
                            ? each.getValue()
                            : DomainText.scalar(Picture.small(each.getValue()).toString())))
        .collect(joining(", ", "{", "}"));
  }
}
