package dev.precedent.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A change of names in the vocabulary.
 *
 * @param attribute the attribute's old name
 * @param name its new name, which may be the same; empty if it is removed
 * @param values the new spelling of some of its values; several may share one
 */
public record Renaming(String attribute, String name, Map<String, String> values) {
  /** Whether two of some values get one spelling. */
  public boolean merges(List<String> listed) {
    return listed.stream().map(this::value).distinct().count() < listed.size();
  }

  /** The way back, given the values that the attribute listed; merged ones have none. */
  public Renaming inverse(List<String> listed) {
    Map<String, String> back = new LinkedHashMap<>();
    if (!merges(listed)) {
      values.forEach((old, renamed) -> back.put(renamed, old));
    }
    return name.isEmpty()
        ? new Renaming(attribute, attribute, back)
        : new Renaming(name, attribute, back);
  }

  /** A problem or a solution under the new names. */
  public Values apply(Values old) {
    Map<String, Value> renamed = new LinkedHashMap<>();
    old.known()
        .forEach(
            (key, value) -> {
              if (!key.equals(attribute)) {
                renamed.putIfAbsent(key, value);
              } else if (!name.isEmpty()) {
                renamed.put(name, apply(value));
              }
            });
    return new Values(renamed);
  }

  /** A value of the attribute under its new spelling; the old one may be in any letter case. */
  public String value(String old) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(old))
        .min(Comparator.comparing(entry -> !entry.getKey().equals(old)))
        .map(Map.Entry::getValue)
        .orElse(old);
  }

  private Value apply(Value old) {
    if (old instanceof Value.Symbol symbol) {
      return new Value.Symbol(value(symbol.value()));
    } else if (old instanceof Value.Items set) {
      return new Value.Items(set.items().stream().map(this::value).toList());
    }
    return old instanceof Value.OneOf set
        ? Value.oneOf(set.points().stream().map(this::apply).toList())
        : old;
  }
}
