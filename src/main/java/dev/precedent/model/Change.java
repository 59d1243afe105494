package dev.precedent.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to the case base, which a rule inserts or a program passes to {@code maintenance()}. A
 * case is given by its id or as a {@code StoredCase}, and a value as in a problem.
 */
public abstract sealed class Change {
  private final List<Object> cases;
  private final Map<String, Object> widened = new LinkedHashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();
  private String reason = "";
  private Constraints constraints = Constraints.NONE;

  private Change(Object... cases) {
    this.cases = List.of(cases);
  }

  /** Says why, for the preview and the history. Without it a rule's name does. */
  public final Change because(String why) {
    reason = requireNonNull(why);
    return this;
  }

  /** The operation's name, such as {@code cross}. */
  public final String operation() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  public final List<Object> cases() {
    return cases;
  }

  /** The attributes that are generalized, with their wider values. */
  public final Map<String, Object> widened() {
    return Collections.unmodifiableMap(widened);
  }

  /** The other attributes that get a value. */
  public final Map<String, Object> values() {
    return Collections.unmodifiableMap(values);
  }

  public final String reason() {
    return reason;
  }

  /** Those of a case that is added. */
  public final Constraints constraints() {
    return constraints;
  }

  final void widen(String attribute, Object value) {
    widened.put(requireNonNull(attribute), requireNonNull(value));
  }

  final void set(String attribute, @Nullable Object value) {
    values.put(requireNonNull(attribute), requireNonNullElse(value, Value.UNKNOWN));
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName();
  }

  /** Adds a case. */
  public static final class Add extends Change {
    /** Takes the values of its problem and its solution, by name. */
    public Add(Map<String, ?> values) {
      values.forEach(this::set);
    }

    /** The same for a generalized case with constraints. */
    public Add(Map<String, ?> values, List<String> constraints) {
      this(values);
      super.constraints = Constraints.of(constraints);
    }
  }

  /** Adds a case that is marked as artificial. */
  public static final class Invent extends Change {
    public Invent(Map<String, ?> values) {
      values.forEach(this::set);
    }
  }

  /** Gives unknown attributes values, which are marked as inferred. It never replaces one. */
  public static final class Infer extends Change {
    public Infer(Object stored, Map<String, ?> values) {
      super(stored);
      values.forEach(this::set);
    }
  }

  /** Moves a prototype towards a case with its categories, and takes that case in. */
  public static final class Absorb extends Change {
    public Absorb(Object prototype, Object other) {
      super(prototype, other);
    }
  }

  /**
   * Proposes that a group of novel problems become a class. Only a person, by naming it, carries
   * that out.
   */
  public static final class NewClass extends Change {
    public NewClass(String group) {
      super(group);
    }
  }

  /** Takes a case out of use; it stays in history. */
  public static final class Retire extends Change {
    public Retire(Object stored) {
      super(stored);
    }
  }

  /** Makes an attribute "any", or a wider region or a taxonomy's ancestor. */
  public static final class Generalize extends Change {
    public Generalize(Object stored, String attribute) {
      this(stored, attribute, Value.ANY);
    }

    public Generalize(Object stored, String attribute, Object wider) {
      super(stored);
      widen(attribute, wider);
    }
  }

  /** Gives an attribute that is a region or unknown a value, or a narrower region. */
  public static final class Specialize extends Change {
    public Specialize(Object stored, String attribute, Object value) {
      super(stored);
      set(attribute, value);
    }
  }

  /** Gives an attribute another value. */
  public static final class Modify extends Change {
    public Modify(Object stored, String attribute, @Nullable Object value) {
      super(stored);
      set(attribute, value);
    }
  }

  /** Makes one attribute "any", and specializes another. */
  public static final class Alter extends Change {
    public Alter(Object stored, String generalized, String specialized, Object value) {
      super(stored);
      widen(generalized, Value.ANY);
      set(specialized, value);
    }
  }

  /**
   * Merges two cases with the same solution. They keep what they share, and the rest becomes "any".
   */
  public static final class Cross extends Change {
    public Cross(Object first, Object second) {
      super(first, second);
    }
  }

  /**
   * Merges two cases with the same solution and no conflicting value into one with the values of
   * both.
   */
  public static final class Join extends Change {
    public Join(Object first, Object second) {
      super(first, second);
    }
  }
}
