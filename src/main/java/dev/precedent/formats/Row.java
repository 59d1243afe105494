package dev.precedent.formats;

import java.util.List;

/**
 * One row of a file.
 *
 * @param number its line or spreadsheet row, counted from 1
 * @param cells its cells, without padding
 * @param fault why the row as a whole cannot be read, or empty
 */
public record Row(long number, List<String> cells, String fault) {
  Row(long number, List<String> cells) {
    this(number, cells, "");
  }

  /** A cell; empty past the end of the row. */
  public String cell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  Row failed(String why) {
    return new Row(number, cells, why);
  }

  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The number of cells up to the last that is not empty. */
  int extent() {
    int extent = cells.size();
    while (extent > 0 && cells.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }
}
