package dev.precedent.inference;

import dev.precedent.formats.Columns;
import dev.precedent.formats.Sheet;
import dev.precedent.inference.ColumnTyper.ColumnRole;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which column of a file is what, by its header and by what the user has said. */
final class FileLayout {
  final Sheet sheet;
  final Map<Integer, ColumnRole> roles = new HashMap<>();
  final FileSettings settings;

  private final InitOptions options;
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  FileLayout(Sheet sheet, InitOptions options) {
    this.sheet = sheet;
    this.options = options;
    for (int column = 0; column < sheet.header().size(); column++) {
      Integer earlier =
          options.read().skips(sheet.label(column))
              ? null
              : columns.put(Spelling.fold(sheet.label(column)), column);
      if (earlier != null) {
        throw fault(
            "columns %d and %d are both called %s. Rename one."
                .formatted(earlier + 1, column + 1, Spelling.quote(sheet.label(column))));
      }
    }
    assignRoles();
    settings =
        new FileSettings(
            idHeader(),
            options.unknown().stream()
                .map(Spelling::clean)
                .filter(text -> !text.isEmpty())
                .toList(),
            options.read().skip(),
            options.read().decimal(),
            options.read().dates(),
            options.read().separator());
  }

  static Optional<String> namedSubject(InitOptions options) {
    return Optional.ofNullable(options.subject()).filter(name -> !name.isBlank());
  }

  /** The columns that may hold values or constraints. */
  List<Integer> used() {
    return columns.values().stream()
        .filter(
            column ->
                roles.containsKey(column)
                    || Spelling.fold(sheet.label(column)).equals(Columns.CASE_CONSTRAINTS)
                    || !(Spelling.isAmong(sheet.label(column), List.of(settings.id()))
                        || Columns.isAboutTheCase(sheet.label(column))
                        || sheet.isIndex(column)))
        .toList();
  }

  ColumnRole role(int column) {
    return roles.getOrDefault(column, ColumnRole.NONE);
  }

  int column(String name) {
    Integer column = columns.get(Spelling.fold(name));
    if (column == null) {
      List<String> headers = columns.values().stream().map(sheet::label).toList();
      throw fault(
          "no column "
              + Spelling.quote(name)
              + "."
              + Spelling.suggest(name, headers)
              + " The file needs a row that names its columns.");
    }
    return column;
  }

  InputException fault(String message) {
    return new InputException(sheet.name() + ": " + message);
  }

  private void assignRoles() {
    options.ignore().forEach(name -> roles.put(column(name), ColumnRole.IGNORED));
    ColumnRole task =
        options.task() == null
            ? ColumnRole.SOLUTION
            : options.task() == InitOptions.Task.CLASSIFY ? ColumnRole.CLASS : ColumnRole.AMOUNT;
    for (String name : options.solutions()) {
      if (roles.put(column(name), task) == ColumnRole.IGNORED) {
        throw fault(Spelling.quote(name) + " cannot be both the solution and ignored.");
      }
    }
    namedSubject(options)
        .ifPresent(
            name -> {
              if (role(column(name)).isSolution()) {
                throw fault(Spelling.quote(name) + " cannot be both the solution and the subject.");
              }
              roles.put(column(name), ColumnRole.SUBJECT);
            });
    Stream.concat(options.categories().stream(), options.types().keySet().stream())
        .flatMap(name -> Stream.ofNullable(columns.get(Spelling.fold(name))))
        .forEach(column -> roles.putIfAbsent(column, ColumnRole.NONE));
  }

  private String idHeader() {
    String id = options.id();
    if (id != null) {
      if (roles.containsKey(column(id))) {
        throw fault(Spelling.quote(id) + " cannot be both the id and an attribute.");
      }
      return sheet.label(column(id));
    }
    String usual = FileSettings.DEFAULT.id();
    return roles.containsKey(columns.getOrDefault(usual, -1))
            || (sheet.isRecords() && columns.containsKey(Columns.CASE_ID))
        ? Columns.CASE_ID
        : usual;
  }
}
