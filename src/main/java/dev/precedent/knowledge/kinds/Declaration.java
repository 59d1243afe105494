package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An attribute's entry in {@code domain.yaml}.
 *
 * @param shared the keys that it may have whatever its type is
 */
public record Declaration(Yaml entry, List<String> shared) {
  TypeName name() {
    return TypeName.valueOf(
        entry
            .require("type")
            .word(Stream.of(TypeName.values()).map(TypeName::toString).toArray(String[]::new))
            .toUpperCase(Locale.ROOT));
  }

  /** Refuses any key but the shared ones and these. */
  public Declaration allow(String... keys) {
    entry.allow(Stream.concat(shared.stream(), Stream.of(keys)).toArray(String[]::new));
    return this;
  }

  /** Gives back a type that has no keys of its own. */
  Type plain(Type type) {
    allow();
    return type;
  }

  Type.@Nullable Range range(ToDoubleFunction<Yaml> position) {
    Yaml range = entry.find("range").orElse(null);
    if (range == null) {
      return null;
    }
    double[] ends = range.items().stream().mapToDouble(position).toArray();
    if (ends.length != 2 || ends[0] > ends[1]) {
      throw range.fault("a range is [low, high], with a decimal point and the lower number first.");
    }
    Type.Range result = new Type.Range(ends[0], ends[1]);
    if (Double.isInfinite(result.width())) {
      throw range.fault("the range is too wide to compute with.");
    }
    return result;
  }

  Symbols symbols(boolean open, List<String> nodes) {
    Optional<Yaml> values =
        open || !nodes.isEmpty() ? entry.find("values") : Optional.of(entry.require("values"));
    Set<String> names = new LinkedHashSet<>();
    for (Yaml item : values.map(Yaml::items).orElse(List.of())) {
      if (!names.add(item.text())) {
        throw item.fault(Spelling.quote(item.text()) + " is listed twice.");
      }
    }
    Symbols listed = new Symbols(List.copyOf(names));
    nodes.stream().filter(node -> listed.find(node).isEmpty()).forEach(names::add);
    if (names.isEmpty() && !open) {
      throw entry.fault("list at least one value, or set open: true.");
    }
    return new Symbols(List.copyOf(names));
  }

  /** The key that declares the range of a line, if it has one. */
  static List<String> rangeOf(Type.Ordered line) {
    Type.Range range = line.range();
    return range == null
        ? List.of()
        : List.of("range: [%s, %s]".formatted(line.at(range.low()), line.at(range.high())));
  }
}
