package dev.precedent.inference.readers;

import dev.precedent.inference.Doubt;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.Ticks;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Optional;

/** A tick sheet, in which a mark is yes and an empty cell is no. */
final class TickReader {
  private TickReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    List<String> cells =
        column
            .profile()
            .spellings()
            .filter(cell -> !MissingWords.isNeverAValue(cell) && !cell.matches("[-–]"))
            .toList();
    if (cells.isEmpty() || !cells.stream().allMatch(cell -> Ticks.truth(cell).isPresent())) {
      return Optional.empty();
    }
    boolean marks = cells.stream().anyMatch(Ticks::isMark);
    if (marks && cells.stream().anyMatch(cell -> cell.length() == 1 && !Ticks.isMark(cell))) {
      return Optional.empty(); // x and y are two letters
    }
    boolean onlyYes = cells.stream().allMatch(cell -> Ticks.truth(cell).orElseThrow());
    ColumnReading truths = new ColumnReading(new Type.Bool());
    if (!onlyYes || column.keyed() || (column.solution() && column.profile().blanks == 0)) {
      return marks && !(onlyYes && column.solution()) ? Optional.of(truths) : Optional.empty();
    }
    String reading = Spelling.quote(cells.get(0)) + " is taken as yes, and an empty cell as no.";
    ColumnReading ticked = truths.withGaps(List.of(), true);
    if (marks) {
      return Optional.of(ticked.noting("In " + column.header() + ", " + reading));
    }
    return column.profile().blanks == 0 || column.solution()
        ? Optional.empty()
        : Optional.of(
            ticked.doubting(
                column,
                reading,
                new Doubt.Choice("boolean", "an empty cell is no"),
                new Doubt.Choice("category", "an empty cell is unknown")));
  }
}
