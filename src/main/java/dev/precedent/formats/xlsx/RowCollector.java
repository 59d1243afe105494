package dev.precedent.formats.xlsx;

import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;

/**
 * Gathers POI's stream of cells into rows, and gives each cell of a merged range the value of the
 * first.
 */
final class RowCollector implements XSSFSheetXMLHandler.SheetContentsHandler {
  private final SheetOutline outline;
  private final NumberFormats formats;
  private final Predicate<XlsxRow> visitor;
  private final Deque<CellRangeAddress> ahead;
  private final Map<CellRangeAddress, XlsxRow.Cell> open = new HashMap<>();
  private NavigableMap<Integer, XlsxRow.Cell> cells = new TreeMap<>();
  private int column;

  /** The only way to stop a SAX parser. */
  static final class Enough extends RuntimeException {}

  RowCollector(SheetOutline outline, NumberFormats formats, Predicate<XlsxRow> visitor) {
    this.outline = outline;
    this.formats = formats;
    this.visitor = visitor;
    ahead =
        new ArrayDeque<>(
            outline.merged.stream()
                .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
                .toList());
  }

  @Override
  public void startRow(int index) {
    cells = new TreeMap<>();
    column = -1;
  }

  @Override
  public void cell(
      @Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
    column = reference == null ? column + 1 : new CellReference(reference).getCol();
    String text = Spelling.clean(Objects.toString(value, "").replace("ERROR:#", "#"));
    XlsxRow.Holds holds = formats.take();
    if (!text.isEmpty()) {
      cells.put(column, new XlsxRow.Cell(text, holds, -1));
    }
  }

  @Override
  public void endRow(int index) {
    while (!ahead.isEmpty() && ahead.element().getFirstRow() <= index) {
      CellRangeAddress range = ahead.remove();
      XlsxRow.Cell first = cells.get(range.getFirstColumn());
      if (first != null && range.getFirstRow() == index) {
        open.put(
            range,
            new XlsxRow.Cell(
                first.text(),
                first.holds(),
                range.getLastColumn() > range.getFirstColumn() ? range.getFirstColumn() : -1));
      }
    }
    open.keySet().removeIf(range -> range.getLastRow() < index);
    // A row that only a merge reaches into is no row of its own.
    if (!cells.isEmpty()) {
      open.forEach(
          (range, cell) ->
              IntStream.rangeClosed(
                      range.getFirstColumn(),
                      Math.min(range.getLastColumn(), range.getFirstColumn() + Limits.COLUMNS))
                  .forEach(at -> cells.put(at, cell)));
    }
    if (!visitor.test(new XlsxRow(index + 1, outline.hiddenRows.get(index + 1), cells))) {
      throw new Enough();
    }
  }
}
