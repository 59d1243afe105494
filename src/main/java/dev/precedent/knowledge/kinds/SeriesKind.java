package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.ContentType;
import dev.precedent.model.Limits;
import dev.precedent.model.Sequence;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.SeriesMeasure;
import dev.precedent.similarity.measures.Warping;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The type {@code series}. */
record SeriesKind(ContentType.Series type) implements Kind {
  static Type declare(Declaration entry) {
    return new ContentType.Series(
        entry.allow("range", "length").range(Yaml::number),
        entry.entry().find("length").map(given -> given.whole(1, Limits.SEQUENCE)).orElse(null));
  }

  @Override
  public List<String> declaration() {
    return Stream.concat(
            Stream.ofNullable(type.length()).map(length -> "length: " + length),
            Declaration.rangeOf(new Type.Numeric(type.range())).stream())
        .toList();
  }

  @Override
  public Value read(CellText cell) {
    return cell.content().get();
  }

  @Override
  public Measure usualMeasure() {
    Type.Range range = type.range();
    return new SeriesMeasure(
        new SeriesMeasure.Pointwise(2),
        SeriesMeasure.Preparation.NONE,
        range == null ? 0 : range.width());
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("minkowski", "dtw");
    String key = choice.word().equals("dtw") ? "window" : "p";
    Optional<Yaml> mapping = choice.given().filter(Yaml::isMapping);
    mapping.ifPresent(each -> each.allow(key, "ignore", "slopes"));
    Optional<Yaml> parameter = mapping.isPresent() ? choice.find(key) : choice.given();
    List<String> ignored =
        mapping.flatMap(each -> each.find("ignore")).stream()
            .flatMap(each -> each.isList() ? each.items().stream() : Stream.of(each))
            .map(item -> item.word("offset", "scale"))
            .toList();
    Type.Range range = type.range();
    if (range == null && !ignored.contains("scale")) {
      throw given.fault("this measure needs the range of the readings, unless it ignores scale.");
    }
    return new SeriesMeasure(
        choice.word().equals("dtw")
            ? new Warping(parameter.map(Yaml::fraction).orElse(Warping.WINDOW))
            : new SeriesMeasure.Pointwise(parameter.map(SeriesKind::power).orElse(2.0)),
        new SeriesMeasure.Preparation(
            mapping.flatMap(each -> each.find("slopes")).map(Yaml::truth).orElse(false),
            ignored.contains("offset"),
            ignored.contains("scale")),
        range == null ? 0 : range.width());
  }

  @Override
  public Appearance appearance() {
    return new Appearance(Sequence.class, Appearance.arrayOf(Appearance.NUMBER));
  }

  private static double power(Yaml given) {
    String word = given.word("1", "2", "inf", ".inf", "infinity");
    return word.contains("inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(word);
  }
}
