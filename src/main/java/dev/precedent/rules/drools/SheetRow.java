package dev.precedent.rules.drools;

import dev.precedent.formats.xlsx.XlsxFile;
import dev.precedent.formats.xlsx.XlsxRow;
import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row of a decision table's sheet.
 *
 * @param number counted from 1
 * @param cells those that are not empty, by their column from 0
 */
public record SheetRow(int number, NavigableMap<Integer, Cell> cells) {
  /** A cell's text, and the first column of the cells that it is merged with, or -1. */
  public record Cell(String text, int merged) {}

  /** A workbook as text, for comparing two: each sheet's name, and a line for each row. */
  public static List<String> lines(String path, byte[] xlsx) {
    return ofWorkbook(path, xlsx).entrySet().stream()
        .flatMap(
            sheet ->
                Stream.concat(
                    Stream.of("[" + sheet.getKey() + "]"),
                    sheet.getValue().stream().map(SheetRow::toString)))
        .toList();
  }

  /**
   * The rows of each sheet that a workbook shows, by its name. Hidden rows count, since authors
   * hide a table's code.
   */
  public static Map<String, List<SheetRow>> ofWorkbook(String path, byte[] xlsx) {
    Map<String, List<SheetRow>> sheets = new LinkedHashMap<>();
    try {
      XlsxFile file = new XlsxFile("", Optional.empty(), xlsx);
      for (String name : file.sheets()) {
        if (!file.isHidden(name)) {
          List<SheetRow> rows = new ArrayList<>();
          sheets.put(name, rows);
          file.scan(
              name,
              row -> {
                while (rows.size() < row.number()) {
                  rows.add(new SheetRow(rows.size() + 1, new TreeMap<>()));
                }
                row.cells()
                    .forEach(
                        (column, cell) ->
                            rows.get(row.number() - 1)
                                .cells
                                .put(column, new Cell(text(cell), cell.merged())));
                return true;
              });
        }
      }
    } catch (InputException e) {
      throw new RuleException(
          Fault.of(path, String.valueOf(e.getMessage()).replaceFirst("^: ", "")));
    }
    return sheets;
  }

  private static String text(XlsxRow.Cell cell) {
    return switch (cell.holds()) {
      case NUMBER -> Numbers.canonical(cell.text());
      case HOURS -> cell.text() + " h";
      case TEXT ->
          cell.text().matches("TRUE|FALSE") ? cell.text().toLowerCase(Locale.ROOT) : cell.text();
    };
  }

  static List<SheetRow> of(List<List<String>> csv) {
    List<SheetRow> rows = new ArrayList<>();
    for (List<String> line : csv) {
      NavigableMap<Integer, Cell> cells = new TreeMap<>();
      IntStream.range(0, line.size())
          .forEach(column -> cells.put(column, new Cell(Spelling.clean(line.get(column)), -1)));
      cells.values().removeIf(cell -> cell.text.isEmpty());
      rows.add(new SheetRow(rows.size() + 1, cells));
    }
    return rows;
  }

  String text(int column) {
    Cell cell = cells.get(column);
    return cell == null ? "" : cell.text();
  }

  @Override
  public String toString() {
    return String.join(" | ", texts());
  }

  /** Up to its last cell that is not empty. */
  public List<String> texts() {
    return IntStream.rangeClosed(0, cells.isEmpty() ? -1 : cells.lastKey())
        .mapToObj(this::text)
        .toList();
  }
}
