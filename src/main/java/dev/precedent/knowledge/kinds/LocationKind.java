package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.CurveParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Curve;
import dev.precedent.similarity.measures.GreatCircle;
import java.util.List;
import java.util.Map;

/** The type {@code location}. */
record LocationKind() implements Kind {

  /** The distance at which two places score 0, unless a measure says otherwise. */
  private static final double KILOMETRES = 100;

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
    return new GreatCircle(new Curve.Linear(KILOMETRES));
  }

  @Override
  public Measure measure(Yaml given) {
    return new GreatCircle(CurveParser.curve(given, () -> KILOMETRES));
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        Value.Place.class,
        Appearance.objectOf(
            Map.of("lat", Appearance.NUMBER, "lon", Appearance.NUMBER), "lat", "lon"),
        "text",
        "latitude, longitude");
  }
}
