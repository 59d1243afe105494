package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.ContentType;
import dev.precedent.model.Limits;
import dev.precedent.model.Sequence;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.VectorMeasure;
import java.util.List;

/** The type {@code vector}. */
record VectorKind(ContentType.Vector type) implements Kind {
  static Type declare(Declaration entry) {
    return new ContentType.Vector(
        entry.allow("length").entry().require("length").whole(1, Limits.SEQUENCE));
  }

  @Override
  public List<String> declaration() {
    return List.of("length: " + type.length());
  }

  @Override
  public Value read(CellText cell) {
    return cell.content().get();
  }

  @Override
  public Measure usualMeasure() {
    return new VectorMeasure.Cosine();
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("cosine", "euclidean");
    return choice.word().equals("cosine")
        ? choice.plain(usualMeasure())
        : new VectorMeasure.Euclidean(choice.given().map(Yaml::positive).orElse(1.0));
  }

  @Override
  public Appearance appearance() {
    return new Appearance(Sequence.class, Appearance.arrayOf(Appearance.NUMBER));
  }
}
