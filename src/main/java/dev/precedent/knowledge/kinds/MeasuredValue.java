package dev.precedent.knowledge.kinds;

import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.lang3.Strings;

/** Reads a number, or a limit such as {@code <0.5}, into its attribute's unit. */
record MeasuredValue(Attribute attribute, Conventions conventions) {
  Value read(String cell) {
    Numbers.Readings plain = Numbers.read(cell);
    if (plain.isNumber()) {
      double number = plain.isAmbiguous() ? settle(cell) : plain.under(Numbers.Mark.POINT);
      return new Value.Real(
          conventions.unit().isEmpty()
              ? number
              : conversion(conventions.unit(), cell).applyAsDouble(number));
    }
    if (MissingWords.isBelowDetection(cell)) {
      Type.Range range = attribute.type() instanceof Type.Numeric type ? type.range() : null;
      conventions.remark(range == null ? "taken as unknown" : "read as up to the range's low end");
      return range == null ? Value.UNKNOWN : Value.between(Double.NEGATIVE_INFINITY, range.low());
    }
    NumberText text =
        NumberText.of(cell).or(() -> besideOwnUnit(cell)).orElseThrow(() -> notANumber(cell));
    // An L is litres where those are meant, and else a laboratory's flag.
    boolean unflagged =
        text.suffix().equals(text.unit())
            || Units.conversion(text.suffix(), attribute.measuredIn()).isPresent();
    String unit = unflagged ? text.suffix() : text.unit();
    DoubleUnaryOperator into = conversion(unit.isEmpty() ? conventions.unit() : unit, cell);
    double low =
        text.low().isEmpty() ? Double.NEGATIVE_INFINITY : into.applyAsDouble(settle(text.low()));
    double high =
        text.high().isEmpty() ? Double.POSITIVE_INFINITY : into.applyAsDouble(settle(text.high()));
    if (low > high) {
      throw notANumber(cell);
    } else if (!unflagged || text.qualified()) {
      conventions.remark("read without a flag or mark");
    } else if (cell.startsWith("(") || cell.endsWith("-")) {
      conventions.remark("read as negative");
    } else if (!text.isPoint()) {
      conventions.remark("read as a span, and not as one number");
    }
    return Value.between(low, high);
  }

  /** An author's unit may be any text, and stand before the number or after it. */
  private Optional<NumberText> besideOwnUnit(String cell) {
    String rest =
        Strings.CS
            .removeStart(Strings.CS.removeEnd(cell, attribute.unit()), attribute.unit())
            .strip();
    return Numbers.read(rest).isNumber()
        ? Optional.of(new NumberText(rest, rest, attribute.unit(), false))
        : Optional.empty();
  }

  /** Where all values are in the hundreds or more, 1.200 is hardly meant as 1.2. */
  private double settle(String numeral) {
    double number = NumberKind.number(numeral, numeral, conventions);
    Numbers.Readings readings = Numbers.read(numeral);
    if (readings.isAmbiguous()
        && !conventions.isSure()
        && attribute.type() instanceof Type.Numeric type
        && type.range() != null
        && 10 * number < type.range().low()
        && number > 0
        && 1000 * number <= 2 * type.range().high()) {
      throw NumberKind.ambiguous(numeral, readings);
    }
    return number;
  }

  private DoubleUnaryOperator conversion(String unit, String cell) {
    String own = unit.isEmpty() ? "" : attribute.measuredIn();
    if (unit.equals(own)) {
      return DoubleUnaryOperator.identity();
    }
    Optional<DoubleUnaryOperator> found = Units.conversion(unit, own);
    if (found.isPresent()) {
      if (!Units.areSame(unit, own)) {
        conventions.remark("converted from " + unit + " to " + own);
      }
      return found.get();
    } else if (unit.equals("%")
        && own.isEmpty()
        && attribute.type() instanceof Type.Numeric type
        && type.range() != null) {
      boolean fractions = type.range().high() <= 1 && type.range().low() >= -1;
      conventions.remark(
          fractions
              ? "read as a fraction, since the range ends at 1"
              : "read without the percent sign");
      return number -> fractions ? Numbers.significant(number / 100, 15) : number;
    } else if (Units.isCurrency(unit) && own.isEmpty()) {
      conventions.remark("read without the currency " + unit + ", since the attribute has none");
      return DoubleUnaryOperator.identity();
    } else if (!Units.isKnown(unit) && own.isEmpty()) {
      throw notANumber(cell);
    }
    throw new InputException(
        Spelling.quote(cell)
            + " is in "
            + unit
            + (own.isEmpty()
                ? ", but the attribute has no unit to convert that to."
                : ", which cannot be converted to " + own + "."));
  }

  private static InputException notANumber(String cell) {
    return new InputException(Spelling.quote(cell) + " is not a number.");
  }
}
