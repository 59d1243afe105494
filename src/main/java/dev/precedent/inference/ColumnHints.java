package dev.precedent.inference;

import static java.util.Objects.requireNonNull;

import dev.precedent.formats.NumberedColumnSheet;
import dev.precedent.formats.Sheet;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the user has said that some columns are. */
final class ColumnHints {

  /** So many numbered columns may well be one series. */
  private static final int RUN = 20;

  /** The sheet, with the columns of each series and vector gathered. */
  final Sheet sheet;

  /** A type as the user has named it, by header. */
  final Map<String, String> types = new LinkedHashMap<>();

  ColumnHints(Sheet file, InitOptions options, Predicate<String> named) {
    Set<String> headers = file.header().stream().map(Spelling::fold).collect(Collectors.toSet());
    Map<String, List<Integer>> runs = NumberedColumnSheet.runs(file, named);
    options.categories().forEach(column -> types.put(column, "category"));
    options
        .types()
        .forEach(
            (column, type) -> {
              boolean stem =
                  !headers.contains(Spelling.fold(column))
                      && runs.containsKey(Spelling.fold(column + NumberedColumnSheet.NUMBER));
              types.put(stem ? column + NumberedColumnSheet.NUMBER : column, type);
            });
    sheet =
        NumberedColumnSheet.of(
            file,
            types.keySet().stream()
                .filter(
                    column ->
                        Set.of("series", "vector")
                            .contains(ColumnReaders.keyword(requireNonNull(types.get(column)))))
                .toList(),
            named,
            new FileSettings(FileSettings.DEFAULT.id(), options.unknown()));
  }

  /** The type that is named for a column, or empty. */
  String of(String header) {
    return types.entrySet().stream()
        .filter(each -> Spelling.fold(each.getKey()).equals(Spelling.fold(header)))
        .map(Map.Entry::getValue)
        .reduce("", (first, second) -> second);
  }

  /** Tells of columns that may be a series, and were not declared as one. */
  void note(Predicate<String> isNumber, List<String> notes, List<Remedy> remedies) {
    for (List<Integer> columns : NumberedColumnSheet.runs(sheet, isNumber.negate()).values()) {
      if (columns.size() >= RUN) {
        String first = sheet.label(columns.get(0));
        notes.add(
            first
                + " to "
                + sheet.label(columns.get(columns.size() - 1))
                + " are compared one by one.");
        remedies.add(
            new Remedy(Remedy.Action.SERIES, NumberedColumnSheet.pattern(first).orElseThrow()));
      }
    }
  }
}
