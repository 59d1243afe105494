package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A sheet in which a column with several readings in a cell, such as 120/80, is the columns {@code
 * x/1} and {@code x/2}.
 */
public final class SplitColumnSheet extends SheetView {
  private static final String READING = "([<>≤≥]?[-+]?\\d[\\d.,]*+|[-?]|)";
  private static final String BETWEEN = " ?[/xX×] ?";
  private static final Pattern READINGS =
      Pattern.compile(
          READING
              + BETWEEN
              + READING
              + "(?:"
              + BETWEEN
              + READING
              + ")?(?: ?([\\p{L}%\"][^\\d]*))?");

  /** For each column, which reading of its cell it is, from 0; and of how many. */
  private final List<Integer> places = new ArrayList<>();

  private final Map<Integer, Integer> counts;

  /** By column, how many readings its cells have; and the header that its parts are named after. */
  public SplitColumnSheet(Sheet sheet, Map<Integer, Integer> counts, IntFunction<String> stem) {
    super(sheet);
    this.counts = counts;
    for (int column = 0; column < sheet.header().size(); column++) {
      for (int place = 0; place < counts.getOrDefault(column, 1); place++) {
        header.add(
            counts.containsKey(column)
                ? stem.apply(column) + "/" + (place + 1)
                : sheet.header().get(column));
        sources.add(List.of(column));
        places.add(place);
      }
    }
  }

  /** Splits the columns that a vocabulary has the parts of. */
  static Sheet of(Sheet sheet, Vocabulary vocabulary) {
    Map<Integer, Integer> counts = new HashMap<>();
    IntFunction<List<Attribute>> parts = column -> partsOf(vocabulary, sheet.label(column));
    IntStream.range(0, sheet.header().size())
        .filter(column -> !parts.apply(column).isEmpty())
        .forEach(column -> counts.put(column, parts.apply(column).size()));
    return counts.isEmpty()
        ? sheet
        : new SplitColumnSheet(
            sheet, counts, column -> parts.apply(column).get(0).column().replaceFirst("/1$", ""));
  }

  /** The attributes that hold the readings of a column, which is itself none. */
  static List<Attribute> partsOf(Vocabulary vocabulary, String header) {
    if (vocabulary.find(header).isPresent()) {
      return List.of();
    }
    List<Attribute> parts =
        IntStream.rangeClosed(1, 3)
            .mapToObj(
                place ->
                    vocabulary
                        .find(header + "/" + place)
                        .or(() -> vocabulary.find(header + "_" + place))
                        .filter(each -> each.column().endsWith("/" + place)))
            .takeWhile(Optional::isPresent)
            .flatMap(Optional::stream)
            .toList();
    return parts.size() > 1 ? parts : List.of();
  }

  /** The readings in a cell, each with their unit; empty if it has no two. */
  public static List<String> readings(String cell) {
    Matcher found = READINGS.matcher(cell);
    return !found.matches()
        ? List.of()
        : Stream.of(found.group(1), found.group(2), found.group(3))
            .filter(Objects::nonNull)
            .map(
                reading ->
                    found.group(4) == null || !reading.matches(".*\\d.*")
                        ? reading
                        : reading + " " + found.group(4))
            .toList();
  }

  /** So many readings of a cell. One without a digit, as a word for missing is, stands for each. */
  static List<String> readings(String cell, int count) {
    List<String> readings =
        cell.chars().noneMatch(Character::isDigit)
            ? Collections.nCopies(count, cell)
            : readings(cell);
    if (readings.size() != count) {
      throw new InputException(
          Spelling.quote(cell) + " is not " + count + " numbers with a / between them.");
    }
    return readings;
  }

  /** The header that a column was split from, or else its own. */
  public static String stem(String header) {
    return header.replaceFirst("/[1-3]$", "");
  }

  @Override
  public String unit(int column) {
    int source = sources.get(column).get(0);
    return sheet.unit(source).isEmpty() && counts.containsKey(source)
        ? UnitHeader.of(sheet.label(source)).unit()
        : sheet.unit(source);
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    sheet.forEach(row -> consumer.accept(split(row)));
  }

  private Row split(Row row) {
    Row whole = row.regrouped(sources, columns -> row.cell(columns.get(0)));
    List<String> cells = new ArrayList<>(whole.cells());
    for (int column = 0; column < cells.size() && row.fault().isEmpty(); column++) {
      int source = sources.get(column).get(0);
      Integer count = counts.get(source);
      try {
        cells.set(
            column,
            count == null
                ? cells.get(column)
                : readings(cells.get(column), count).get(places.get(column)));
      } catch (InputException e) {
        return whole.failed(
            "has a bad " + Spelling.quote(sheet.label(source)) + ": " + e.getMessage());
      }
    }
    return new Row(row.number(), cells, row.fault(), whole.traits());
  }
}
