package dev.precedent.rules;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Content;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.rules.drools.FactModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A fact whose changes are found by comparing, since a rule need not announce them. */
final class WatchedFact {
  private final FactModel.Shape shape;
  private final List<Attribute> attributes;
  private final Supplier<@Nullable Object> fact;
  private final @Nullable String precedent;
  private final Set<String> changed = new HashSet<>(0);
  private Values values;

  WatchedFact(
      FactModel.Shape shape,
      List<Attribute> attributes,
      Values values,
      Supplier<@Nullable Object> fact,
      @Nullable String precedent) {
    this.shape = shape;
    this.attributes = attributes;
    this.values = values;
    this.fact = fact;
    this.precedent = precedent;
  }

  /** Starts again from these values, which Java and not a rule has put in the fact. */
  void begin(Values given) {
    values = given;
  }

  /** Puts other values in the fact, for Java's own reasons. */
  void overwrite(Values given) {
    Object current = fact.get();
    if (current != null && !given.equals(values)) {
      attributes.forEach(
          each ->
              shape.set(current, each.name(), shape.asField(each.name(), given.get(each.name()))));
      values = given;
    }
  }

  /** Sets a field as a rule would, from a value of any class. */
  void set(Attribute attribute, Object plain) {
    shape.set(
        requireNonNull(fact.get()),
        attribute.name(),
        shape.asField(attribute.name(), read(attribute, plain)));
  }

  boolean hasChanged(String attribute) {
    return changed.contains(attribute);
  }

  void overlook(String attribute) {
    changed.remove(attribute);
  }

  Values values() {
    return values;
  }

  /**
   * The changes since the last look.
   *
   * @throws InputException if a new value is not one of its attribute's
   */
  List<Firing.Change> look() {
    Object current = fact.get();
    List<Firing.Change> changes = new ArrayList<>(0);
    for (Attribute attribute : attributes) {
      String name = attribute.name();
      Object now = current == null ? null : shape.get(current, name);
      Value before = values.get(name);
      if (!Objects.equals(now, shape.asField(name, before))) {
        Value after = read(attribute, now);
        if (current != null) {
          shape.set(current, name, shape.asField(name, after));
        }
        if (!after.equals(before)) {
          changes.add(new Firing.Change(name, before, after, precedent));
          changed.add(name);
          values = values.with(Map.of(name, after)).only(attributes);
        }
      }
    }
    return changes;
  }

  private static Value read(Attribute attribute, @Nullable Object plain) {
    if (plain == null) {
      return Value.UNKNOWN;
    }
    try {
      if (plain instanceof List<?> items) {
        return attribute
            .type()
            .point(new Value.Items(items.stream().map(String::valueOf).toList()));
      }
      return attribute
          .type()
          .point(
              plain instanceof Content content
                  ? content
                  : plain instanceof Double number
                      ? new Value.Real(number)
                      : new Value.Symbol(plain.toString()));
    } catch (InputException e) {
      throw new InputException("set " + attribute.name() + " wrongly: " + e.getMessage(), e);
    }
  }
}
