package dev.precedent.formats.xlsx;

import java.util.NavigableMap;

/**
 * One row of a workbook's sheet.
 *
 * @param number counted from 1
 * @param cells by their column from 0; those that are empty are left out
 */
public record XlsxRow(int number, boolean hidden, NavigableMap<Integer, Cell> cells) {
  /** What a cell holds. */
  public enum Holds {
    TEXT,
    NUMBER,
    /** An elapsed time, whose text is a number of hours. */
    HOURS
  }

  /** A cell's text, and the first column of the cells beside it that it is merged with, or -1. */
  public record Cell(String text, Holds holds, int merged) {}
}
