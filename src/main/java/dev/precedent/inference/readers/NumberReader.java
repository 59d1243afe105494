package dev.precedent.inference.readers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.inference.Doubt;
import dev.precedent.knowledge.kinds.CellText;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.words.Spelling;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Numbers, with their units, flags, limits of detection and words for missing. */
final class NumberReader {
  private NumberReader() {}

  /**
   * A few cells that are no numbers do not make a category: they are refused by row, and do not
   * spoil the column in silence.
   */
  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    String unit = unit(column);
    Predicate<String> numeric =
        cell ->
            isIn(cell, unit)
                || (!unit.isEmpty()
                    && cellUnit(cell)
                        .filter(other -> other.length() > 1 && Units.isKnown(other))
                        .isPresent());
    double numbers = profile.numbers + profile.cells(numeric);
    double others = profile.known() - numbers;
    double[] values = values(profile);
    List<NumberText> texts =
        profile.measured().stream()
            .flatMap(CellText::pieces)
            .flatMap(piece -> NumberText.of(piece).stream())
            .toList();
    // Without one plain measurement, "<30" and "≥30" are two labels.
    if (profile.numbers == 0
        && texts.stream().noneMatch(NumberText::isPoint)
        && (others > 0
            || (texts.size() < 3 && !texts.stream().allMatch(text -> text.low().isEmpty())))) {
      return Optional.empty();
    }
    boolean fractions = DoubleStream.of(values).anyMatch(value -> value % 1 != 0);
    return values.length > 0
            && numbers > others
            && (others < 1.5 || 20 * others <= numbers || values.length > 10 || fractions)
        ? Optional.of(numbers(column))
        : Optional.empty();
  }

  /** The reading of a column that is known to hold numbers. */
  static ColumnReading numbers(FileColumn column) {
    Profile profile = column.profile();
    double[] values = values(profile);
    List<Double> missing = Sentinels.among(profile, values);
    ColumnReading reading =
        new ColumnReading(new Type.Numeric(null)).in(unit(column)).withGaps(missing, false);
    String listed = missing.stream().map(Numbers::exact).collect(joining(","));
    if (!missing.isEmpty()) {
      return withUnit(
          column,
          reading.doubting(
              column,
              listed.replace(",", " and ")
                  + " lies far from the other numbers, so it is taken as unknown.",
              new Doubt.Choice("number:" + listed, "it means unknown"),
              new Doubt.Choice("number", "it is a measurement")));
    }
    return withUnit(
        column,
        !Sentinels.suspectsMinusOne(profile, values)
            ? reading
            : reading.doubting(
                column,
                "-1 is its only negative number, and is taken as written.",
                new Doubt.Choice("number", "it is a measurement"),
                new Doubt.Choice("number:-1", "it means unknown")));
  }

  /** With what the user has said: a unit, and any numbers that mean unknown. */
  static ColumnReading told(FileColumn column, List<String> details) {
    Map<Boolean, List<String>> parted =
        details.stream().collect(Collectors.partitioningBy(each -> Numbers.read(each).isNumber()));
    return new ColumnReading(new Type.Numeric(null))
        .in(requireNonNull(parted.get(false)).stream().findFirst().orElseGet(() -> unit(column)))
        .withGaps(
            requireNonNull(parted.get(true)).stream()
                .map(each -> Numbers.read(each).under(Numbers.Mark.POINT))
                .toList(),
            false);
  }

  /** Whether a cell is a number or a span of them, in no unit or one that converts to this. */
  static boolean isIn(String cell, String unit) {
    return MissingWords.isBelowDetection(cell)
        || (CellText.pieces(cell).findAny().isPresent()
            && CellText.pieces(cell)
                .allMatch(
                    piece ->
                        NumberText.of(piece)
                            .filter(
                                text ->
                                    text.span().width() >= 0
                                        && (text.unit().isEmpty()
                                            || Units.conversion(text.unit(), unit).isPresent()))
                            .isPresent()));
  }

  /** Its different numbers, as they are written. */
  static double[] values(Profile profile) {
    return Stream.concat(
            profile.numerals.keySet().stream(),
            profile.measured().stream()
                .flatMap(CellText::pieces)
                .flatMap(piece -> NumberText.of(piece).stream())
                .flatMap(NumberText::numerals))
        .mapToDouble(numeral -> Numbers.read(numeral).under(Numbers.Mark.POINT))
        .distinct()
        .toArray();
  }

  /** The header's, unless every cell has another; or else the one that most cells have. */
  private static String unit(FileColumn column) {
    Profile profile = column.profile();
    Map<String, Long> counts = new TreeMap<>();
    profile
        .measured()
        .forEach(
            cell ->
                cellUnit(cell)
                    .ifPresent(
                        unit ->
                            counts.merge(
                                unit, (long) profile.words.getOrDefault(cell, 0), Long::sum)));
    boolean litres =
        profile.cells(cell -> cell.matches(".*\\d ?L")) > 0.5 * profile.known()
            && profile.cells(cell -> cell.matches(".*\\d ?H")) == 0;
    String commonest =
        litres
            ? "L"
            : counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(profile.elapsed > 0 ? "h" : "");
    return !column.unit().isEmpty()
            && (commonest.isEmpty()
                || profile.numbers > 0
                || Units.conversion(commonest, column.unit()).isPresent())
        ? column.unit()
        : commonest;
  }

  /** A word after a number is a unit if it is known as one, or stands apart as in "3 cycles". */
  private static Optional<String> cellUnit(String cell) {
    return CellText.pieces(cell)
        .reduce((first, second) -> second)
        .flatMap(NumberText::of)
        .map(NumberText::unit)
        .filter(
            unit ->
                !unit.isEmpty()
                    && (Units.isKnown(unit)
                        || (cell.contains(" " + unit) && unit.matches("\\p{L}{1,8}|\\S*/\\S*"))));
  }

  /** Where only a few cells name the unit, the others may be in another. */
  private static ColumnReading withUnit(FileColumn column, ColumnReading reading) {
    Profile profile = column.profile();
    String unit = reading.unit();
    if (unit.isEmpty() || unit.equals(column.unit())) {
      return reading;
    }
    List<String> marked =
        profile.measured().stream().filter(cell -> cellUnit(cell).isPresent()).toList();
    if (!marked.isEmpty() && marked.stream().allMatch(cell -> cell.matches("\\d+\\p{Lu}"))) {
      return reading.doubting(
          column,
          "The letter in " + Spelling.quote(marked.get(0)) + " is taken as a unit.",
          new Doubt.Choice("number", "it is a unit"),
          new Doubt.Choice("category", "they are codes"));
    }
    DoubleSummaryStatistics bare =
        profile.numerals.keySet().stream()
            .mapToDouble(cell -> Numbers.read(cell).under(Numbers.Mark.POINT))
            .filter(number -> !reading.checks().missing().contains(number))
            .summaryStatistics();
    double[] own =
        marked.stream()
            .flatMap(cell -> NumberText.of(cell).stream())
            .filter(text -> text.isPoint() && text.unit().equals(unit))
            .mapToDouble(text -> text.span().low())
            .toArray();
    double slack = Math.max(bare.getMax() - bare.getMin(), 0.2 * Math.abs(bare.getAverage()));
    if (bare.getCount() > ((unit.equals("%") && bare.getMax() <= 1) ? 0 : 2)
        && own.length > 0
        && DoubleStream.of(own)
            .allMatch(number -> number < bare.getMin() - slack || number > bare.getMax() + slack)) {
      throw new InputException(
              "in "
                  + Spelling.quote(column.header())
                  + ", "
                  + Spelling.quote(marked.get(0))
                  + " is far from the numbers that have no unit, so those may be in another.")
          .advising(List.of(new Remedy(Remedy.Action.UNIT, column.header())));
    }
    return profile.numbers > 0
        ? reading.noting(
            "In "
                + column.header()
                + ", the numbers without a unit are taken to be in "
                + unit
                + ".",
            new Remedy(Remedy.Action.UNIT, column.header()))
        : reading;
  }
}
