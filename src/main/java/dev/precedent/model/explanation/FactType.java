package dev.precedent.model.explanation;

import java.util.List;
import java.util.Optional;

/**
 * A kind of fact that rules can match or insert.
 *
 * @param name as a rule writes it
 * @param groups the ruleflow-groups that see it or, if rules insert it, in which it has an effect
 * @param fields what a condition can read
 * @param inserts how a consequence makes one; empty for a fact that is only given
 */
public record FactType(String name, List<String> groups, List<Field> fields, List<String> inserts) {
  /**
   * One field of a fact.
   *
   * @param name as a condition writes it
   * @param type its Java type, or another fact's name
   * @param unit its unit, or empty
   * @param range its declared range, or empty
   * @param values the only values that it, or an item of it, can have; empty if it takes any
   * @param ordered whether those are in order
   * @param nullable whether it may be unknown, which is null
   */
  public record Field(
      String name,
      String type,
      String unit,
      String range,
      List<String> values,
      boolean ordered,
      boolean nullable) {
    /** A field that is always known, and takes any value of its type. */
    public Field(String name, String type) {
      this(name, type, "", "", List.of(), false, false);
    }
  }

  public Optional<Field> field(String fieldName) {
    return fields.stream().filter(each -> each.name.equals(fieldName)).findAny();
  }
}
