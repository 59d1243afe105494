package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * How much each attribute that a problem can give bears on an answer. A virtual attribute's weight
 * goes to those that it is computed from.
 */
public final class AttributeInfluence {
  private final Map<String, Double> shares = new TreeMap<>();

  public AttributeInfluence(Domain domain) {
    Similarity similarity = domain.similarity();
    similarity.criteria().stream()
        .sorted(Comparator.comparing(Criterion::name))
        .forEach(
            each -> add(each.attribute(), similarity.importance(each.name()), domain.vocabulary()));
  }

  /** By name. They sum to 1. */
  public Map<String, Double> shares() {
    return Collections.unmodifiableMap(shares);
  }

  /** The attributes that a problem lacks. */
  public List<String> unknown(Values problem) {
    return shares.keySet().stream().filter(name -> !Similarity.tells(problem.get(name))).toList();
  }

  /** The part that a problem gives. */
  public double known(Values problem) {
    return Math.max(
        0,
        Comparison.round(
            1
                - unknown(problem).stream()
                    .mapToDouble(name -> shares.getOrDefault(name, 0.0))
                    .sum()));
  }

  private void add(Attribute attribute, double share, Vocabulary vocabulary) {
    Formula formula = attribute.formula();
    if (formula == null) {
      shares.merge(attribute.name(), share, Double::sum);
      return;
    }
    ToDoubleFunction<String> size =
        name ->
            formula instanceof ProjectionAxis axis
                ? requireNonNull(axis.terms().get(name)).size() + Double.MIN_NORMAL
                : 1;
    double total = formula.inputs().stream().sorted().mapToDouble(size).sum();
    formula
        .inputs()
        .forEach(
            name ->
                add(
                    vocabulary.require(name),
                    share * size.applyAsDouble(name) / total,
                    vocabulary));
  }
}
