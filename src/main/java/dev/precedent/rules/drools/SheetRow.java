package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.formats.RuleSheets;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.io.ByteArrayInputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.drools.decisiontable.parser.DefaultRuleSheetListener;
import org.drools.decisiontable.parser.xls.ExcelParser;
import org.drools.template.parser.DataListener;
import org.drools.util.DateUtils;
import org.jspecify.annotations.Nullable;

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

  /** The rows of each sheet of a workbook, by its name. */
  static Map<String, List<SheetRow>> ofWorkbook(String path, byte[] xlsx) {
    Map<String, List<SheetRow>> sheets = new LinkedHashMap<>();
    Map<String, List<DataListener>> listeners = new HashMap<>();
    for (String name : RuleSheets.names(path, xlsx)) {
      Recorder recorder = new Recorder();
      sheets.put(name, recorder.rows);
      listeners.put(name, List.of(recorder));
    }
    try {
      new ExcelParser(listeners).parseFile(new ByteArrayInputStream(xlsx));
    } catch (RuntimeException e) {
      throw new RuleException(Fault.of(path, "not a readable xlsx file: " + e.getMessage()));
    }
    return sheets;
  }

  static List<SheetRow> of(List<List<String>> csv) {
    Recorder recorder = new Recorder();
    for (int row = 0; row < csv.size(); row++) {
      recorder.newRow(row, 0);
      for (int column = 0; column < csv.get(row).size(); column++) {
        recorder.newCell(row, column, csv.get(row).get(column), DataListener.NON_MERGED);
      }
    }
    return recorder.rows;
  }

  String text(int column) {
    Cell cell = cells.get(column);
    return cell == null ? "" : cell.text();
  }

  @Override
  public String toString() {
    return IntStream.rangeClosed(0, cells.isEmpty() ? -1 : cells.lastKey())
        .mapToObj(this::text)
        .collect(joining(" | "));
  }

  /** Drools asks only a listener of this class whether to give numbers without their format. */
  private static final class Recorder extends DefaultRuleSheetListener {
    /** How Drools gives a cell that holds a date. Rules read ISO 8601, as CSV would have it. */
    private static final Pattern DATE = Pattern.compile("\"\\d\\d?-\\p{L}{3,4}\\.?-\\d{4}\"");

    final List<SheetRow> rows = new ArrayList<>();

    @Override
    public void newRow(int row, int columns) {
      rows.add(new SheetRow(row + 1, new TreeMap<>()));
    }

    @Override
    public void newCell(int row, int column, @Nullable String value, int merged) {
      String text = Spelling.clean(requireNonNullElse(value, ""));
      if (DATE.matcher(text).matches()) {
        text =
            DateUtils.parseDate(text.replace("\"", ""))
                .toInstant()
                .atZone(ZoneId.systemDefault())
                .toLocalDate()
                .toString();
      }
      if (!text.isEmpty()) {
        rows.get(row).cells.put(column, new Cell(text, merged));
      }
    }

    @Override
    public boolean doesIgnoreNumericFormat() {
      return true;
    }
  }
}
