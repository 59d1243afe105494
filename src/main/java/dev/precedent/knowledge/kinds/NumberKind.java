package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.CurveParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.List;

/** The type {@code number}. */
public record NumberKind(Type.Numeric type) implements Kind {
  static Type declare(Declaration entry) {
    return new Type.Numeric(entry.allow("range", "valid").range(Yaml::number));
  }

  /** Reads one number, which may have the attribute's unit beside it. */
  public static double number(Attribute attribute, String cell, Conventions conventions) {
    return number(CellText.withoutUnit(cell, attribute.unit()), cell, conventions);
  }

  /** Reads a numeral that is a part of some cell. */
  static double number(String text, String cell, Conventions conventions) {
    Numbers.Readings readings = Numbers.read(text);
    if (!readings.isNumber()) {
      throw new InputException(Spelling.quote(cell) + " is not a number.");
    } else if (!readings.isAmbiguous()) {
      return readings.under(Numbers.Mark.POINT);
    }
    return readings.under(
        conventions
            .mark(text)
            .orElseThrow(
                () ->
                    new InputException(
                            "%s could be %s or %s. Write it without a thousands mark."
                                .formatted(
                                    Spelling.quote(text),
                                    Numbers.exact(readings.point()),
                                    Numbers.exact(readings.comma())))
                        .advising(Remedy.Action.DECIMAL_MARK)));
  }

  @Override
  public List<String> declaration() {
    return Declaration.rangeOf(type);
  }

  @Override
  public Value read(CellText cell) {
    return cell.numbers(text -> number(cell.attribute(), text, cell.conventions()));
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
