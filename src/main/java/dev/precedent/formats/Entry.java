package dev.precedent.formats;

import dev.precedent.model.Case;
import dev.precedent.model.Remedy;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One row of a file, read as a case.
 *
 * @param row its row number
 * @param value the case; its id is empty where the file gives none
 * @param faults what is wrong with it, each naming the row and the column
 * @param remedies what may help against those
 * @param staleBasis whether its solution was edited after an export gave it a basis
 * @param states whether it says anything of a column; a record that lacks the key does not
 */
public record Entry(
    long row,
    Case value,
    List<String> faults,
    List<Remedy> remedies,
    boolean staleBasis,
    IntPredicate states) {
  /** A row that is sound. */
  public Entry(long row, Case value) {
    this(row, value, List.of(), List.of(), false, column -> column >= 0);
  }
}
