package dev.precedent.knowledge;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * What it costs to ask, and to be wrong.
 *
 * @param questions by attribute, the cost of finding out its value; 1 unless set
 * @param misses by a category of the solution and its value, the cost of missing it; 1 unless set
 * @param tolerances by a number of the solution, the error within which an answer counts as right
 */
public record Costs(
    Map<String, Double> questions,
    Map<String, Map<Value, Double>> misses,
    Map<String, Double> tolerances) {
  /** Unless the author sets one, a number's tolerance is this part of the span of its cases. */
  private static final double TOLERANCE = 0.1;

  private static final double LEAST = 1e-6;
  private static final double MOST = 1e6;

  public double ofAsking(String attribute) {
    return questions.getOrDefault(attribute, 1.0);
  }

  /** The greatest cost among a solution's values, other than its items. */
  public double ofMissing(Values solution) {
    return misses.isEmpty()
        ? 1
        : misses.entrySet().stream()
            .filter(each -> !(solution.get(each.getKey()) instanceof Value.Items))
            .mapToDouble(each -> each.getValue().getOrDefault(solution.get(each.getKey()), 1.0))
            .max()
            .orElse(1);
  }

  /** By item of a set or a list, the cost of missing it, where one is set. */
  public Map<String, Double> ofItems(String attribute) {
    Map<String, Double> costs = new HashMap<>(0);
    misses
        .getOrDefault(attribute, Map.of())
        .forEach(
            (value, cost) ->
                ((Value.Items) value).items().forEach(item -> costs.merge(item, cost, Math::max)));
    return costs;
  }

  /** How far a number may be off: what the author has set, or else a part of its span. */
  public double tolerance(String number, DoubleSupplier span) {
    Double stated = tolerances.get(number);
    return stated != null ? stated : TOLERANCE * span.getAsDouble();
  }

  public static Costs parse(Yaml problem, Yaml solution, Vocabulary vocabulary) {
    Map<String, Double> questions = new HashMap<>();
    problem
        .entries()
        .forEach(
            (name, entry) ->
                entry
                    .find("cost")
                    .ifPresent(cost -> questions.put(name, cost.number(LEAST, MOST))));
    Map<String, Map<Value, Double>> misses = new HashMap<>();
    Map<String, Double> tolerances = new HashMap<>();
    solution
        .entries()
        .forEach(
            (name, entry) -> {
              Attribute attribute = vocabulary.require(name);
              if (attribute.isNumber()
                  ? entry.find("costs").isPresent()
                  : !attribute.type().isComposite() && entry.find("tolerance").isPresent()) {
                throw entry.fault(
                    "a number takes a tolerance, and any other solution takes costs.");
              } else if (attribute.isNumber()) {
                entry.find("tolerance").ifPresent(given -> tolerances.put(name, given.positive()));
              }
              entry.find("costs").ifPresent(given -> misses.put(name, misses(given, attribute)));
            });
    return new Costs(Map.copyOf(questions), Map.copyOf(misses), Map.copyOf(tolerances));
  }

  private static Map<Value, Double> misses(Yaml given, Attribute attribute) {
    Map<Value, Double> costs = new HashMap<>();
    given
        .entries()
        .forEach(
            (text, cost) ->
                costs.put(
                    cost.at("the costs have", () -> attribute.type().point(new Value.Symbol(text))),
                    cost.number(LEAST, MOST)));
    return Map.copyOf(costs);
  }
}
