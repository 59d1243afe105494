package dev.precedent.inference;

import dev.precedent.formats.Gathered;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the user has said that some columns are. */
final class Hints {
  private static final List<String> TYPES =
      List.of("text", "string", "series", "vector", "graph", "image");

  /** So many numbered columns may well be one series. */
  private static final int RUN = 20;

  /** The sheet, with the columns of each series and vector gathered. */
  final Sheet sheet;

  /** A type's keyword, by header. */
  final Map<String, String> types = new LinkedHashMap<>();

  Hints(Sheet file, InitOptions options, Predicate<String> named) {
    Set<String> headers = file.header().stream().map(Spelling::fold).collect(Collectors.toSet());
    Map<String, List<Integer>> runs = Gathered.runs(file, named);
    options
        .types()
        .forEach(
            (column, given) -> {
              String type = Spelling.fold(given);
              if (!TYPES.contains(type)) {
                throw new InputException(
                    "a column cannot be taken as "
                        + Spelling.quote(given)
                        + "."
                        + Spelling.suggest(given, TYPES));
              }
              boolean stem =
                  !headers.contains(Spelling.fold(column))
                      && runs.containsKey(Spelling.fold(column + Gathered.NUMBER));
              types.put(stem ? column + Gathered.NUMBER : column, type);
            });
    sheet =
        Gathered.of(
            file,
            types.keySet().stream()
                .filter(column -> Set.of("series", "vector").contains(types.get(column)))
                .toList(),
            named,
            new FileSettings(FileSettings.DEFAULT.id(), options.unknown()));
  }

  /** Tells of columns that may be a series, and were not declared as one. */
  List<String> notes(Predicate<String> isNumber) {
    return Gathered.runs(sheet, isNumber.negate()).values().stream()
        .filter(columns -> columns.size() >= RUN)
        .map(
            columns ->
                "%s to %s are compared one by one. If they are one trace or one embedding, give --as '%3$s=series' or --as '%3$s=vector'."
                    .formatted(
                        sheet.label(columns.get(0)),
                        sheet.label(columns.get(columns.size() - 1)),
                        Gathered.pattern(sheet.label(columns.get(0))).orElseThrow()))
        .toList();
  }
}
