package dev.precedent.formats;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.words.Spelling;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A sheet in which numbered columns, such as t0 to t149, are one column of lists, called t*. */
public final class NumberedColumnSheet extends SheetView {
  /** Stands for the number in the headers of such columns. */
  public static final String NUMBER = "*";

  private static final Pattern NUMBERED = Pattern.compile("(\\D*)(\\d{1,9}(?:\\.\\d+)?)(\\D*)");

  private final FileSettings settings;

  private NumberedColumnSheet(Sheet sheet, Map<String, List<Integer>> runs, FileSettings settings) {
    super(sheet);
    this.settings = settings;
    Map<Integer, String> owners = new HashMap<>();
    runs.forEach((name, columns) -> columns.forEach(column -> owners.put(column, name)));
    Set<String> placed = new HashSet<>();
    for (int column = 0; column < sheet.header().size(); column++) {
      String owner = owners.get(column);
      if (owner == null || placed.add(owner)) {
        header.add(owner == null ? sheet.header().get(column) : owner);
        sources.add(owner == null ? List.of(column) : requireNonNull(runs.get(owner)));
      }
    }
  }

  /**
   * Gathers the numbered columns of some patterns, each into a column that the pattern names.
   *
   * @param taken tells the headers that mean something else
   */
  public static Sheet of(
      Sheet sheet, Collection<String> patterns, Predicate<String> taken, FileSettings settings) {
    Map<String, List<Integer>> all = runs(sheet, taken);
    Map<String, List<Integer>> wanted = new HashMap<>();
    for (String pattern : patterns) {
      List<Integer> columns = all.get(Spelling.fold(pattern));
      if (columns != null) {
        requireDistinct(sheet, columns);
        wanted.put(pattern, columns);
      }
    }
    return wanted.isEmpty() ? sheet : new NumberedColumnSheet(sheet, wanted, settings);
  }

  /** By its folded pattern, each family of numbered columns, in the order of their numbers. */
  public static Map<String, List<Integer>> runs(Sheet sheet, Predicate<String> taken) {
    return IntStream.range(0, sheet.header().size())
        .boxed()
        .filter(
            column ->
                pattern(sheet.header().get(column)).isPresent()
                    && !taken.test(sheet.header().get(column)))
        .sorted(Comparator.comparingDouble(column -> number(sheet, column)))
        .collect(
            Collectors.groupingBy(
                column -> Spelling.fold(pattern(sheet.header().get(column)).orElseThrow()),
                TreeMap::new,
                Collectors.toList()));
  }

  /** The pattern that a header is of, if it has one number in it. */
  public static Optional<String> pattern(String header) {
    Matcher parts = NUMBERED.matcher(header);
    return parts.matches()
        ? Optional.of(parts.group(1) + NUMBER + parts.group(3))
        : Optional.empty();
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    sheet.forEach(row -> consumer.accept(row.regrouped(sources, columns -> cell(row, columns))));
  }

  /** Cells that are unknown at the end make a shorter list. */
  private String cell(Row row, List<Integer> columns) {
    if (columns.size() == 1) {
      return row.cell(columns.get(0));
    }
    int end = columns.size();
    while (end > 0
        && (settings.isUnknown(row.cell(columns.get(end - 1)))
            || MissingWords.isNoMeasurement(row.cell(columns.get(end - 1))))) {
      end--;
    }
    return columns.stream().limit(end).map(column -> row.cell(column) + ";").collect(joining());
  }

  private static double number(Sheet sheet, int column) {
    return Double.parseDouble(NUMBERED.matcher(sheet.header().get(column)).replaceFirst("$2"));
  }

  private static void requireDistinct(Sheet sheet, List<Integer> columns) {
    for (int i = 1; i < columns.size(); i++) {
      if (number(sheet, columns.get(i)) == number(sheet, columns.get(i - 1))) {
        throw new InputException(
            "%s: columns %d and %d are both %s. Rename one."
                .formatted(
                    sheet.name(),
                    columns.get(i - 1) + 1,
                    columns.get(i) + 1,
                    sheet.label(columns.get(i))));
      }
    }
  }
}
