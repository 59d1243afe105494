package dev.precedent.knowledge;

import dev.precedent.model.ContentType;
import dev.precedent.model.Picture;
import dev.precedent.model.Type;
import dev.precedent.similarity.GraphMeasure;
import dev.precedent.similarity.ImageMeasure;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.SeriesMeasure;
import dev.precedent.similarity.TextMeasure;
import dev.precedent.similarity.VectorMeasure;
import dev.precedent.similarity.Warping;
import dev.precedent.text.Analysis;
import dev.precedent.text.TextQuery;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the measure of a text, a series, a vector, a graph or an image. */
final class ContentMeasureParser {
  private ContentMeasureParser() {}

  static Measure text(Yaml entry, Type.Prose type) {
    Yaml.Choice choice = entry.choice("tf-idf", "bm25");
    choice.given().ifPresent(given -> given.allow("words", "grams"));
    boolean words = choice.find("words").map(Yaml::truth).orElse(true);
    int grams = choice.find("grams").map(length -> length.whole(0, 10)).orElse(TextMeasure.GRAMS);
    if (!words && grams == 0) {
      throw entry.fault("with neither words nor grams there is nothing to compare.");
    }
    return new TextMeasure(
        Analysis.of(type.language(), words, grams),
        choice.word().equals("bm25") ? TextQuery.Scoring.BM25 : TextQuery.Scoring.TF_IDF);
  }

  static Measure content(Yaml entry, ContentType type) {
    if (type instanceof ContentType.Series series) {
      return series(entry, series);
    }
    Yaml.Choice choice =
        type instanceof ContentType.Vector
            ? entry.choice("cosine", "euclidean")
            : type instanceof ContentType.Image
                ? entry.choice("pixels", "texture", "shape")
                : entry.choice("weisfeiler-lehman", "edit-distance");
    return switch (choice.word()) {
      case "cosine" -> choice.plain(new VectorMeasure.Cosine());
      case "euclidean" ->
          new VectorMeasure.Euclidean(choice.given().map(Yaml::positive).orElse(1.0));
      case "pixels" ->
          new ImageMeasure.Pixels(
              choice.given().map(side -> side.whole(1, Picture.PREVIEW)).orElse(ImageMeasure.SIDE));
      case "texture" -> choice.plain(new ImageMeasure.Surface());
      case "shape" -> choice.plain(new ImageMeasure.Shape());
      case "edit-distance" -> choice.plain(new GraphMeasure.Edits());
      default ->
          new GraphMeasure.WeisfeilerLehman(
              choice.given().map(rounds -> rounds.whole(0, 10)).orElse(GraphMeasure.ROUNDS));
    };
  }

  private static Measure series(Yaml entry, ContentType.Series type) {
    Yaml.Choice choice = entry.choice("minkowski", "dtw");
    String key = choice.word().equals("dtw") ? "window" : "p";
    Optional<Yaml> mapping = choice.given().filter(Yaml::isMapping);
    mapping.ifPresent(given -> given.allow(key, "ignore", "slopes"));
    Optional<Yaml> parameter = mapping.isPresent() ? choice.find(key) : choice.given();
    List<String> ignored =
        mapping.flatMap(given -> given.find("ignore")).stream()
            .flatMap(given -> given.isList() ? given.items().stream() : Stream.of(given))
            .map(item -> item.word("offset", "scale"))
            .toList();
    Type.Range range = type.range();
    if (range == null && !ignored.contains("scale")) {
      throw entry.fault("this measure needs the range of the readings, unless it ignores scale.");
    }
    return new SeriesMeasure(
        choice.word().equals("dtw")
            ? new Warping(parameter.map(Yaml::fraction).orElse(Warping.WINDOW))
            : new SeriesMeasure.Pointwise(parameter.map(ContentMeasureParser::power).orElse(2.0)),
        new SeriesMeasure.Preparation(
            mapping.flatMap(given -> given.find("slopes")).map(Yaml::truth).orElse(false),
            ignored.contains("offset"),
            ignored.contains("scale")),
        range == null ? 0 : range.width());
  }

  private static double power(Yaml given) {
    String word = given.word("1", "2", "inf", ".inf", "infinity");
    return word.contains("inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(word);
  }
}
