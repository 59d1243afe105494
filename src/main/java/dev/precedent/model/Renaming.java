package dev.precedent.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A change of names in the vocabulary.
 *
 * @param attribute the attribute's old name
 * @param name its new name, which may be the same; empty if it is removed
 * @param values the new spelling of some of its values; several may share one
 */
public record Renaming(String attribute, String name, Map<String, String> values) {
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
