package dev.precedent.knowledge.learned;

import dev.precedent.model.InputException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What was learned of a set, a list or a text of the solution. It holds no item.
 *
 * @param slopes what each general sign of an item adds to the log-odds that it belongs in the
 *     answer; empty where the support alone decides
 * @param attributes by attribute of the problem, the same for the signs that go by it
 * @param threshold the least chance that an item needs
 * @param literal the attributes whose values are better not substituted
 */
public record ItemModel(
    List<Double> slopes,
    Map<String, List<Double>> attributes,
    double threshold,
    List<String> literal) {
  public static final ItemModel NONE = new ItemModel(List.of(), Map.of(), 0, List.of());

  /** How many general signs there are. */
  public static final int GENERAL = 5;

  /** How many there are for each attribute. */
  public static final int OF_ATTRIBUTE = 7;

  public ItemModel {
    slopes = List.copyOf(slopes);
    attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    literal = List.copyOf(literal);
    if ((!slopes.isEmpty() && slopes.size() != GENERAL)
        || attributes.values().stream().anyMatch(each -> each.size() != OF_ATTRIBUTE)) {
      throw new InputException("a model of items has too few or too many slopes.");
    }
  }

  /** From the general slopes, followed by those of each attribute in the order of their names. */
  public ItemModel with(List<Double> all, Collection<String> names, double newThreshold) {
    Map<String, List<Double>> own = new TreeMap<>();
    for (String name : new TreeSet<>(names)) {
      int from = GENERAL + OF_ATTRIBUTE * own.size();
      own.put(name, List.copyOf(all.subList(from, from + OF_ATTRIBUTE)));
    }
    return new ItemModel(all.subList(0, GENERAL), own, newThreshold, literal);
  }

  /** All slopes, in that order. */
  public double[] weights() {
    return Stream.concat(slopes.stream(), attributes.values().stream().flatMap(List::stream))
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  /** This model where the support alone decides. */
  public ItemModel plain() {
    return new ItemModel(List.of(), Map.of(), 0, literal);
  }

  /** With other names for the attributes. It cannot do without one that it weighs. */
  ItemModel renamed(UnaryOperator<String> names) {
    Map<String, List<Double>> renamed = new TreeMap<>();
    attributes.forEach((name, own) -> renamed.put(names.apply(name), own));
    ItemModel model =
        new ItemModel(
            slopes,
            renamed,
            threshold,
            literal.stream().map(names).filter(name -> !name.isEmpty()).toList());
    return renamed.containsKey("") ? model.plain() : model;
  }
}
