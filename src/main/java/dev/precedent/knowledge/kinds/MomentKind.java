package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.ChecksParser;
import dev.precedent.knowledge.yaml.CurveParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The types {@code date}, {@code time} and {@code datetime}. */
record MomentKind(Type.Moment type) implements Kind {
  private static final Pattern BIRTH =
      Pattern.compile("(?i).*(birth|born|geburt|built|install|manufactur).*|d_?o_?b_?");

  static Type declare(Declaration entry) {
    Moments.Kind kind = Moments.Kind.valueOf(entry.name().name());
    Attribute plain = new Attribute("", new Type.Moment(kind, null));
    return new Type.Moment(
        kind, entry.allow("range", "valid").range(end -> ChecksParser.position(end, plain)));
  }

  @Override
  public List<String> declaration() {
    return Declaration.rangeOf(type);
  }

  @Override
  public Value read(CellText cell) {
    UnaryOperator<String> iso =
        text ->
            text.isEmpty()
                ? ""
                : notInTheFuture(cell, Moments.iso(text, type.kind(), cell.conventions()::order));
    List<String> ends = CellText.ends(cell.text());
    return ends.size() == 2
        ? type.fit(new Value.Period(iso.apply(ends.get(0)), iso.apply(ends.get(1))))
        : cell.choice(part -> new Value.Symbol(iso.apply(part)));
  }

  @Override
  public Measure usualMeasure() {
    return OrderedMeasure.usual(type);
  }

  @Override
  public Measure measure(Yaml given) {
    return new OrderedMeasure(type, CurveParser.difference(given, type));
  }

  @Override
  public Appearance appearance() {
    return switch (type.kind()) {
      case DATE ->
          new Appearance(LocalDate.class, Map.of("type", "string", "format", "date"), "date", "");
      case TIME -> new Appearance(LocalTime.class, Appearance.STRING, "time", "");
      case DATETIME -> new Appearance(LocalDateTime.class, Appearance.STRING, "datetime-local", "");
    };
  }

  /** Whoever was born in 35 was so in the last century. */
  private String notInTheFuture(CellText cell, String iso) {
    boolean early =
        type.kind() != Moments.Kind.TIME
            && BIRTH.matcher(cell.attribute().name()).matches()
            && iso.substring(0, 10).compareTo(LocalDate.now(ZoneOffset.UTC).plusDays(1).toString())
                > 0
            && !cell.text().contains(iso.substring(0, 4));
    return early ? LocalDate.parse(iso.substring(0, 10)).minusYears(100) + iso.substring(10) : iso;
  }
}
