package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Equality;
import java.util.List;
import java.util.Map;

/** The type {@code boolean}. */
record BooleanKind() implements Kind {
  static Type declare(Declaration entry) {
    entry.allow("ticked");
    return new Type.Bool();
  }

  @Override
  public List<String> declaration() {
    return List.of();
  }

  @Override
  public Value read(CellText cell) {
    return cell.choice(Value.Symbol::new);
  }

  @Override
  public Measure usualMeasure() {
    return new Equality(false);
  }

  @Override
  public Measure measure(Yaml given) {
    return MeasureParser.tabled(given, new Type.Bool());
  }

  @Override
  public Appearance appearance() {
    return new Appearance(Boolean.class, Map.of("type", "boolean"));
  }
}
