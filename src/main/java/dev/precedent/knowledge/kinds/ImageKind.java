package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Picture;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.ImageMeasure;
import java.util.List;
import java.util.Map;

/** The type {@code image}. */
record ImageKind() implements Kind {

  @Override
  public List<String> declaration() {
    return List.of();
  }

  @Override
  public Value read(CellText cell) {
    return cell.content().get();
  }

  @Override
  public Measure usualMeasure() {
    return new ImageMeasure.Pixels(ImageMeasure.SIDE);
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("pixels", "texture", "shape");
    return switch (choice.word()) {
      case "texture" -> choice.plain(new ImageMeasure.Surface());
      case "shape" -> choice.plain(new ImageMeasure.Shape());
      default ->
          new ImageMeasure.Pixels(
              choice.given().map(side -> side.whole(1, Picture.PREVIEW)).orElse(ImageMeasure.SIDE));
    };
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        Picture.class,
        Map.of(
            "anyOf",
            List.of(
                Map.of("type", "string", "pattern", "^data:"),
                Appearance.objectOf(
                    Map.of("image", Appearance.STRING, "preview", Appearance.STRING), "image"))));
  }
}
