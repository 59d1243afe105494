package dev.precedent.formats;

import dev.precedent.model.Case;
import java.util.List;

/**
 * One row of a file, read as a case.
 *
 * @param row its row number
 * @param value the case; its id is empty where the file gives none
 * @param faults what is wrong with it, each naming the row and the column
 * @param staleBasis whether its solution was edited after an export gave it a basis
 */
public record Entry(long row, Case value, List<String> faults, boolean staleBasis) {
  public Entry(long row, Case value, List<String> faults) {
    this(row, value, faults, false);
  }
}
