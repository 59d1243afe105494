package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.vocabulary.Attribute;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A problem or a solution: values by attribute name. An attribute that is absent is unknown.
 *
 * @param known the values that are not unknown, in the vocabulary's order
 */
public record Values(@JsonValue Map<String, Value> known) {
  /** Nothing known. */
  public static final Values NONE = new Values(Map.of());

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Values {
    known = ValueMap.copyOf(known);
  }

  /** The values that a map has for some attributes, in their order. */
  public static Values of(List<Attribute> attributes, Map<String, Value> values) {
    return of(attributes, attribute -> values.getOrDefault(attribute.name(), Value.UNKNOWN));
  }

  /** The values that a function gives for some attributes, in their order. */
  public static Values of(List<Attribute> attributes, Function<Attribute, Value> values) {
    ValueMap kept = new ValueMap(attributes.size());
    for (Attribute attribute : attributes) {
      kept.append(attribute.name(), values.apply(attribute));
    }
    return new Values(kept);
  }

  /** The attribute's value, or {@link Value#UNKNOWN}. */
  public Value get(String attribute) {
    return known.getOrDefault(attribute, Value.UNKNOWN);
  }

  /** The attribute's number, if it holds one. */
  public OptionalDouble number(String attribute) {
    return get(attribute) instanceof Value.Real real
        ? OptionalDouble.of(real.value())
        : OptionalDouble.empty();
  }

  /** The attribute's category or ordinal value, if it holds one. */
  public Optional<String> text(String attribute) {
    return get(attribute) instanceof Value.Symbol symbol
        ? Optional.of(symbol.value())
        : Optional.empty();
  }

  public boolean isEmpty() {
    return known.isEmpty();
  }

  /** These values with some replaced; {@link Value#UNKNOWN} removes one. */
  public Values with(Map<String, Value> changes) {
    Map<String, Value> changed = new LinkedHashMap<>(known);
    changed.putAll(changes);
    return new Values(changed);
  }

  /** The values of these attributes alone, in their order. */
  public Values only(List<Attribute> attributes) {
    return of(attributes, known);
  }

  /** These values, less those of some attributes. */
  public Values without(Collection<String> attributes) {
    if (attributes.isEmpty()) {
      return this;
    }
    Map<String, Value> kept = new LinkedHashMap<>(known);
    attributes.forEach(kept::remove);
    return new Values(kept);
  }

  /** The attributes whose values pass a test. */
  public List<String> where(Predicate<Value> test) {
    return known.keySet().stream().filter(name -> test.test(get(name))).toList();
  }

  /** How many of the values are regions. */
  public int regions() {
    return ((ValueMap) known).regions();
  }

  @Override
  public String toString() {
    return known.entrySet().stream().map(Object::toString).collect(joining(", "));
  }
}
