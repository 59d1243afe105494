package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.StringMeasure;
import java.util.List;

/** The type {@code string}. */
record StringKind() implements Kind {

  @Override
  public List<String> declaration() {
    return List.of();
  }

  @Override
  public Value read(CellText cell) {
    return cell.whole();
  }

  @Override
  public Measure usualMeasure() {
    return new StringMeasure.Edits();
  }

  @Override
  public Measure measure(Yaml given) {
    return MeasureParser.named(given, new Type.ShortText());
  }

  @Override
  public Appearance appearance() {
    return new Appearance(String.class, Appearance.STRING);
  }
}
