package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.ChecksParser;
import dev.precedent.knowledge.yaml.CurveParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type {@code number}. */
public record NumberKind(Type.Numeric type) implements Kind {
  static Type declare(Declaration entry) {
    Yaml keys = entry.allow("range", "valid", "scale", "missing").entry();
    Attribute bare =
        new Attribute(
            "", new Type.Numeric(null), "", keys.find("unit").map(Yaml::text).orElse(""), null);
    return scaled(TypeName.NUMBER, entry.range(end -> ChecksParser.position(end, bare)), keys);
  }

  static Type scaled(TypeName name, Type.@Nullable Range range, Yaml keys) {
    boolean logarithmic =
        keys.find("scale").map(word -> word.word("linear", "log").equals("log")).orElse(false);
    if (logarithmic && (range == null || range.low() <= 0)) {
      throw keys.fault(
          "a log scale needs a range that begins above 0. Smaller values are still allowed.");
    } else if (logarithmic && keys.find("measure").isPresent()) {
      throw keys.fault("a log scale is a measure of its own. Delete either scale or measure.");
    }
    return new Type.Numeric(name, range, logarithmic);
  }

  /** Reads one number, which may have a unit or a flag beside it. */
  public static double number(Attribute attribute, String cell, Conventions conventions) {
    if (new MeasuredValue(attribute, conventions).read(cell) instanceof Value.Real point) {
      return point.value();
    }
    throw new InputException(Spelling.quote(cell) + " is not a single number.");
  }

  /** Reads a numeral that is a part of some cell. */
  static double number(String text, String cell, Conventions conventions) {
    Numbers.Readings readings = Numbers.read(text);
    if (!readings.isNumber()) {
      throw new InputException(Spelling.quote(cell) + " is not a number.");
    } else if (!readings.isAmbiguous()) {
      return readings.under(Numbers.Mark.POINT);
    }
    return readings.under(conventions.mark(text).orElseThrow(() -> ambiguous(text, readings)));
  }

  static InputException ambiguous(String numeral, Numbers.Readings readings) {
    return new InputException(
            "%s could be %s or %s. Write it without a thousands mark, or add a 0 to its decimals."
                .formatted(
                    Spelling.quote(numeral),
                    Numbers.exact(readings.point()),
                    Numbers.exact(readings.comma())))
        .advising(Remedy.Action.DECIMAL_MARK);
  }

  @Override
  public List<String> declaration() {
    return Stream.concat(
            Declaration.rangeOf(type).stream(),
            type.logarithmic() ? Stream.of("scale: log") : Stream.empty())
        .toList();
  }

  @Override
  public Value read(CellText cell) {
    String text = cell.text();
    if (text.indexOf('|') < 0 && !text.contains("..")) {
      return new MeasuredValue(cell.attribute(), cell.conventions()).read(text);
    }
    // In 100..102 °F, the last unit is that of all.
    String last = CellText.pieces(text).reduce("", (first, second) -> second);
    String unit = NumberText.of(last).map(NumberText::suffix).orElse("");
    return cell.numbers(
        part ->
            number(
                cell.attribute(),
                Numbers.read(part).isNumber() ? (part + " " + unit).strip() : part,
                cell.conventions()));
  }

  @Override
  public Stream<String> numerals(String cell) {
    return CellText.pieces(cell)
        .flatMap(piece -> NumberText.of(piece).stream())
        .flatMap(NumberText::numerals);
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
    Type.Range range = type.range();
    return range == null
        ? new Appearance(Double.class, Appearance.NUMBER)
        : new Appearance(
            Double.class,
            Appearance.NUMBER,
            range.low() >= 0 ? "decimal" : "text",
            Numbers.rounded(range.low()) + " to " + Numbers.rounded(range.high()));
  }
}
