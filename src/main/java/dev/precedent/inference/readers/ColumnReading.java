package dev.precedent.inference.readers;

import dev.precedent.inference.Doubt;
import dev.precedent.model.Remedy;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Checks;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a column is taken to be.
 *
 * @param type without its range
 * @param unit or empty
 * @param checks what stands for a gap in it
 * @param notes what the user should know of it
 * @param remedies what to do if one of those is wrong
 */
public record ColumnReading(
    Type type,
    String unit,
    Checks checks,
    List<String> notes,
    List<Remedy> remedies,
    List<Doubt> doubts) {
  public ColumnReading(Type type) {
    this(type, "", Checks.NONE, List.of(), List.of(), List.of());
  }

  ColumnReading in(String newUnit) {
    return new ColumnReading(type, newUnit, checks, notes, remedies, doubts);
  }

  ColumnReading withGaps(List<Double> missing, boolean ticked) {
    return new ColumnReading(
        type, unit, new Checks(false, null, 0, false, missing, ticked), notes, remedies, doubts);
  }

  ColumnReading noting(String note, Remedy... more) {
    return new ColumnReading(
        type,
        unit,
        checks,
        Stream.concat(notes.stream(), Stream.of(note)).toList(),
        Stream.concat(remedies.stream(), Stream.of(more)).toList(),
        doubts);
  }

  ColumnReading doubting(FileColumn column, String message, Doubt.Choice... choices) {
    return new ColumnReading(
        type,
        unit,
        checks,
        notes,
        remedies,
        List.of(new Doubt(column.header(), message, List.of(choices))));
  }

  /** As it is once the user has named its type. */
  ColumnReading settled() {
    return new ColumnReading(type, unit, checks, List.of(), List.of(), List.of());
  }
}
