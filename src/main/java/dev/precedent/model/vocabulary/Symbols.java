package dev.precedent.model.vocabulary;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.words.Dipstick;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The listed values of a category or an ordinal, found however they are typed. */
public final class Symbols {
  private final List<String> names;
  private final List<Value> values;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();
  private final Map<Boolean, Integer> truths = new HashMap<>();

  /** Whether its numerals are codes, in which the last 0 of 345.10 counts. */
  private final boolean codes;

  private final boolean dipstick;

  public Symbols(List<String> names) {
    this.names = List.copyOf(names);
    this.values = names.stream().<Value>map(Value.Symbol::new).toList();
    dipstick = Dipstick.isScale(names);
    List<String> decimals =
        names.stream()
            .filter(name -> name.indexOf('.') > 0 && name.matches("\\w+\\.\\d+"))
            .map(name -> name.substring(name.indexOf('.')))
            .toList();
    codes =
        decimals.stream().anyMatch(part -> part.length() > 2 && part.endsWith("0"))
            && decimals.stream().map(String::length).distinct().count() > 1;
    for (int i = 0; i < names.size(); i++) {
      int index = i;
      exact.put(names.get(i), i);
      // Values that differ only in letter case, such as Aa and AA, must be typed exactly.
      folded.merge(keyOf(names.get(i)), i, (first, second) -> -1);
      Spelling.truth(names.get(i)).ifPresent(truth -> truths.put(truth, index));
    }
    if (truths.size() != names.size()) {
      truths.clear();
    }
  }

  /** What the spellings of one value have in common. */
  public static String key(String text) {
    return Numbers.canonical(Spelling.fold(text));
  }

  /** What the spellings of one of these values have in common. */
  public String keyOf(String text) {
    return codes
        ? Spelling.fold(text)
        : dipstick ? Dipstick.grade(text).map(grade -> "+" + grade).orElse(text) : key(text);
  }

  /** The values as they are listed. */
  public List<String> names() {
    return names;
  }

  /** The same, as values. */
  public List<Value> values() {
    return values;
  }

  public Value value(int index) {
    return values.get(index);
  }

  /** The place of an exactly spelt value in the list, or -1. */
  public int indexOf(String name) {
    return exact.getOrDefault(name, -1);
  }

  /** The listed value that a text stands for. A list of yes and no takes any spelling of them. */
  public Optional<Value> find(String text) {
    Integer index = exact.get(text);
    if (index == null) {
      index = folded.get(keyOf(text));
    }
    if (index == null && !truths.isEmpty()) {
      index = Spelling.truth(text).map(truths::get).orElse(null);
    }
    return index == null || index < 0 ? Optional.empty() : Optional.of(values.get(index));
  }

  public Value require(String text) {
    return find(text)
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.UNLISTED,
                    "no value " + Spelling.quote(text) + "." + Spelling.suggest(text, names)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Symbols symbols && names.equals(symbols.names);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  @Override
  public String toString() {
    return names.toString();
  }
}
