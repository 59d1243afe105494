package dev.precedent.inference.readers;

import dev.precedent.model.Type;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Symbols;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bands of a number, such as 18-29, 30-39 and 60+. */
final class BandReader {
  private static final int MOST = 50;

  private BandReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    if (column.solution() || column.profile().spellings().count() > 2 * MOST) {
      return Optional.empty();
    }
    List<String> values = CategoryReader.grades(column);
    Optional<String> none =
        column
            .profile()
            .spellings()
            .filter(cell -> cell.equals("none") || cell.equalsIgnoreCase("nil"))
            .findFirst();
    List<String> few = values.stream().filter(value -> !none.equals(Optional.of(value))).toList();
    if (none.isPresent()
        && few.contains("1")
        && few.size() > 1
        && few.stream().allMatch(value -> value.matches("[1-9]\\+?"))) {
      return inOrder(few)
          .map(
              ordered ->
                  new ColumnReading(
                      new Type.Ordinal(
                          new Symbols(Stream.concat(none.stream(), ordered.stream()).toList()))));
    }
    List<NumberText> bands =
        values.stream().flatMap(value -> NumberText.of(value).stream()).toList();
    long points = bands.stream().filter(NumberText::isPoint).count();
    long closed =
        bands.stream().filter(band -> !band.isPoint() && band.numerals().count() == 2).count();
    // Measurements with a limit of detection are no bands, but counts that end in "5 or more" are.
    boolean counts =
        points < bands.size()
            && values.stream().allMatch(value -> value.matches("\\d\\d?|\\d\\d?\\D+"))
            && points < 10;
    return values.size() < 3
            || values.size() > MOST
            || (points > closed + 1 && !counts)
            || (closed == 0 && points > 0 && !counts)
        ? Optional.empty()
        : inOrder(values).map(ordered -> new ColumnReading(new Type.Ordinal(new Symbols(ordered))));
  }

  /** Empty if one is no band or number, or two overlap by more than an end. */
  static Optional<List<String>> inOrder(List<String> values) {
    Map<String, NumberText> bands = new HashMap<>();
    values.forEach(
        value ->
            NumberText.of(value)
                .filter(band -> band.span().width() >= 0)
                .ifPresent(band -> bands.put(value, band)));
    if (bands.size() < values.size()) {
      return Optional.empty();
    }
    String unit =
        bands.values().stream()
            .map(NumberText::suffix)
            .filter(each -> !each.isEmpty())
            .min(Comparator.naturalOrder())
            .orElse("");
    Map<String, Type.Range> spans = new HashMap<>();
    bands.forEach(
        (value, band) ->
            (band.suffix().isEmpty()
                    ? Optional.of(DoubleUnaryOperator.identity())
                    : Units.conversion(band.suffix(), unit))
                .ifPresent(
                    into ->
                        spans.put(
                            value,
                            new Type.Range(
                                into.applyAsDouble(band.span().low()),
                                into.applyAsDouble(band.span().high())))));
    List<Map.Entry<String, Type.Range>> sorted =
        spans.entrySet().stream()
            .sorted(
                Map.Entry.comparingByValue(
                    Comparator.comparingDouble(Type.Range::low)
                        .thenComparingDouble(Type.Range::high)))
            .toList();
    return spans.size() == values.size()
            && IntStream.range(1, sorted.size())
                .allMatch(
                    i -> sorted.get(i - 1).getValue().high() <= sorted.get(i).getValue().low())
        ? Optional.of(sorted.stream().map(Map.Entry::getKey).toList())
        : Optional.empty();
  }
}
