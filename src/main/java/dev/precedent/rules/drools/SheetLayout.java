package dev.precedent.rules.drools;

import dev.precedent.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/**
 * Lays a sheet out as Drools expects it. Drools ends a table at the first empty row and says
 * nothing of the rules below, and a sheet that is saved as CSV loses its merged cells.
 */
final class SheetLayout {
  /** Under a table's title come the columns' kinds, their patterns, their code and their labels. */
  static final int PATTERNS = 2;

  static final int CODE = 3;
  private static final int LABELS = 4;

  private static final Pattern TITLE = Pattern.compile("(?is)ruletable( .*)?");
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)ruleset|import|functions|queries|declare|variables|ruleflow-group|notes");
  private static final Pattern WHOLE_CONDITION =
      Pattern.compile(
          "(?s)(\\$?\\w+\\s*:\\s*)?\\p{Lu}\\w*\\s*\\(.*|(not|exists|eval|forall|accumulate)\\b.*|\\(.*|\\$param");

  private final List<SheetRow> laid = new ArrayList<>();
  private final CellSpelling spelling;
  private final BiConsumer<SheetRow, String> faults;

  /** Where the current table's title was laid; -1 outside any table. */
  private int title = -1;

  private int firstColumn;
  private boolean afterGap;

  private SheetLayout(CellSpelling spelling, BiConsumer<SheetRow, String> faults) {
    this.spelling = spelling;
    this.faults = faults;
  }

  /** A rule's row that is at fault is reported, and left out. */
  static List<SheetRow> of(
      List<SheetRow> rows, CellSpelling spelling, BiConsumer<SheetRow, String> faults) {
    SheetLayout layout = new SheetLayout(spelling, faults);
    rows.forEach(layout::lay);
    return layout.laid;
  }

  static OptionalInt titleColumn(SheetRow row) {
    return row.cells().keySet().stream()
        .filter(column -> TITLE.matcher(row.text(column)).matches())
        .mapToInt(Integer::intValue)
        .findFirst();
  }

  private void lay(SheetRow row) {
    OptionalInt begins = titleColumn(row);
    if (begins.isPresent()) {
      title = laid.size();
      firstColumn = begins.getAsInt();
      afterGap = false;
    }
    int depth = laid.size() - title;
    // What stands left of a table is comment.
    SheetRow inside = new SheetRow(row.number(), new TreeMap<>(row.cells().tailMap(firstColumn)));
    if (title < 0 || depth == 0) {
      laid.add(row);
    } else if (depth > LABELS) {
      layRule(inside);
    } else if (depth > 1 || !inside.cells().isEmpty()) {
      laid.add(inside);
      if (depth == CODE) {
        mergePatterns(laid.get(title + 1), laid.get(title + PATTERNS), inside);
        endStatements(laid.get(title + 1), laid.get(title + PATTERNS), inside);
      } else if (depth == LABELS
          && inside.cells().keySet().stream()
              .anyMatch(
                  column ->
                      spelling.isValue(inside.text(column), laid.get(title + CODE).text(column)))) {
        faults.accept(
            row,
            "this row would be taken for the columns' labels, and its rule lost. Put a row of"
                + " labels above it.");
      }
    }
  }

  private void layRule(SheetRow row) {
    boolean alone =
        row.cells().entrySet().stream()
            .allMatch(
                each -> each.getKey() == firstColumn || each.getValue().merged() == firstColumn);
    if (afterGap && SETTING.matcher(row.text(firstColumn)).matches()) {
      laid.add(new SheetRow(row.number() - 1, new TreeMap<>()));
      laid.add(row);
      title = -1;
    } else if (row.cells().isEmpty() || (afterGap && alone)) {
      afterGap = true; // a lone cell below a gap is a note
    } else {
      NavigableMap<Integer, SheetRow.Cell> cells = new TreeMap<>(row.cells());
      try {
        cells.replaceAll(
            (column, cell) -> new SheetRow.Cell(spell(cell.text(), column), cell.merged()));
        laid.add(new SheetRow(row.number(), cells));
      } catch (InputException e) {
        faults.accept(row, String.valueOf(e.getMessage()));
      }
      afterGap = false;
    }
  }

  private String spell(String cell, int column) {
    String kind = laid.get(title + 1).text(column).toUpperCase(Locale.ROOT);
    String code = laid.get(title + CODE).text(column);
    boolean condition = kind.startsWith("C");
    return (condition || kind.equals("ACTION")
            ? spelling.asMark(cell, code, condition)
            : Optional.<String>empty())
        .orElseGet(() -> spelling.asCode(cell, code, laid.get(title + LABELS).text(column)));
  }

  /** A pattern goes on over the next columns whose code is no pattern or statement by itself. */
  private static void mergePatterns(SheetRow kinds, SheetRow patterns, SheetRow code) {
    for (int column : code.cells().keySet()) {
      String own = patterns.text(column);
      SheetRow.Cell left = patterns.cells().get(column - 1);
      boolean partial =
          kinds.text(column).equalsIgnoreCase("action")
              ? code.text(column).startsWith("set")
              : !WHOLE_CONDITION.matcher(code.text(column)).matches();
      if (left != null
          && kinds.text(column).equalsIgnoreCase(kinds.text(column - 1))
          && (own.equals("...")
              || (own.isEmpty() && partial)
              || (own.endsWith("...") && own.startsWith(left.text())))) {
        SheetRow.Cell merged =
            new SheetRow.Cell(left.text(), left.merged() < 0 ? column - 1 : left.merged());
        patterns.cells().put(column - 1, merged);
        patterns.cells().put(column, merged);
      } else if (own.endsWith("...")) { // as Drools marks a merged cell in CSV
        patterns.cells().put(column, new SheetRow.Cell(own.substring(0, own.length() - 3), column));
      }
    }
  }

  /** Drools adds the semicolon only to an action that has a variable above it. */
  private static void endStatements(SheetRow kinds, SheetRow patterns, SheetRow code) {
    code.cells()
        .replaceAll(
            (column, cell) ->
                kinds.text(column).equalsIgnoreCase("action")
                        && patterns.text(column).isEmpty()
                        && cell.text().endsWith(")")
                    ? new SheetRow.Cell(cell.text() + ";", cell.merged())
                    : cell);
  }
}
