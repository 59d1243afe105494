package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.TaxonomyParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Equality;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The type {@code category}. */
record CategoryKind(Type.Category type) implements Kind {
  static Type.Category declare(Declaration entry) {
    boolean open =
        entry
            .allow("values", "open", "inferred")
            .entry()
            .find("open")
            .map(Yaml::truth)
            .orElse(false);
    return new Type.Category(entry.symbols(open, TaxonomyParser.nodes(entry.entry())), open);
  }

  @Override
  public List<String> declaration() {
    return List.of(
        "values: " + DomainText.list(type.symbols().names()) + (type.open() ? ", open: true" : ""));
  }

  @Override
  public Value read(
      CellText cell) { // In a stored case of an open category, a bar may be part of the text.
    boolean open = type.open() && !cell.attribute().checks().inferred();
    Predicate<String> listed = text -> type.symbols().find(text).isPresent();
    List<String> parts = CellText.parts(cell.text());
    return parts.size() == 1
            || listed.test(cell.text())
            || (open && !parts.stream().allMatch(listed))
        ? cell.whole()
        : cell.choice(Value.Symbol::new);
  }

  @Override
  public Measure usualMeasure() {
    return new Equality(type.open());
  }

  @Override
  public Measure measure(Yaml given) {
    return MeasureParser.named(given, type);
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        String.class,
        type.open() ? Appearance.STRING : Map.of("type", "string", "enum", type.symbols().names()));
  }
}
