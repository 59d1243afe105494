package dev.precedent.inference.readers;

import dev.precedent.formats.SplitColumnSheet;
import dev.precedent.inference.Doubt;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Two or three readings in a cell, such as 120/80 or 40x60. */
public final class PairReader {
  private PairReader() {}

  /** How many readings most cells have, if they have several. */
  public static OptionalInt count(FileColumn column) {
    Profile profile = column.profile();
    return IntStream.of(2, 3)
        .filter(
            count ->
                2 * profile.cells(cell -> SplitColumnSheet.readings(cell).size() == count)
                    > profile.known())
        .findFirst();
  }

  /** The same, unless they may as well be fractions, dates or codes. */
  public static OptionalInt guess(FileColumn column) {
    Profile profile = column.profile();
    List<String> cells = profile.measured();
    OptionalInt count = count(column);
    return count.isEmpty()
            || column.solution()
            || cells.size() < 3
            || cells.stream()
                .allMatch(
                    cell ->
                        NumberText.of(cell)
                            .filter(text -> !text.suffix().matches("[/xX×].*"))
                            .isPresent())
            || profile.cells(cell -> !SplitColumnSheet.readings(cell).isEmpty())
                < 0.9 * profile.known()
            || cells.stream()
                .anyMatch(cell -> cell.matches("(.*\\D)?0(\\d|x).*") && !cell.contains("."))
            || MomentReader.read(column).isPresent()
            || CodeReader.read(column).isPresent()
        ? OptionalInt.empty()
        : count;
  }

  public static Doubt doubt(FileColumn column, int count) {
    return new Doubt(
        column.header(),
        Spelling.quote(column.profile().measured().get(0)) + " is taken as " + count + " numbers.",
        List.of(
            new Doubt.Choice("pair", "they are separate readings"),
            new Doubt.Choice("category", "they are labels")));
  }
}
