package dev.precedent.formats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The rows of a grid that name its columns.
 *
 * @param row the names, with the number of the last of those rows
 * @param rows those rows as they stand
 * @param units what a row of units says of each column
 * @param indexed whether the first column has no name, and numbers the rows
 * @param hits how many of the names were expected
 * @param overflows how many of the first rows below it are wider
 */
record Heading(
    Row row, List<Row> rows, List<String> units, boolean indexed, int hits, int overflows) {
  /** Orders the readings of one file, the most convincing last. */
  static final Comparator<Heading> FIT =
      Comparator.comparingInt(Heading::hits)
          .thenComparingInt(heading -> names(heading.row))
          .thenComparingInt(heading -> -heading.overflows);

  private static final int ROWS = 100;

  /** Takes the first of the rows with most expected names and, among those, most names. */
  static Optional<Heading> find(Grid grid, Predicate<String> expected) {
    List<Row> rows = new ArrayList<>();
    grid.scan(row -> row.filled() == 0 || (rows.add(row) && rows.size() < ROWS));
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    ToIntFunction<Row> hits =
        row ->
            (int)
                row.cells().stream()
                    .distinct()
                    .filter(cell -> !cell.isEmpty())
                    .filter(expected)
                    .count();
    int[] counted = rows.stream().mapToInt(hits).toArray();
    Comparator<Integer> fit =
        Comparator.<Integer>comparingInt(at -> counted[at])
            .thenComparingInt(at -> names(rows.get(at)));
    int first =
        IntStream.range(0, rows.size())
            .reduce((best, next) -> fit.compare(next, best) > 0 ? next : best)
            .orElseThrow();
    int last = first;
    List<String> names = rows.get(first).cells();
    // Where no name is expected, a row of values may have more cells than either row of the header.
    int highest = counted[first] == 0 ? 0 : Math.max(0, first - 1);
    for (int upper = highest; upper <= first && last == first && upper + 2 < rows.size(); upper++) {
      Optional<List<String>> joined =
          new HeaderRows(rows.get(upper), rows.get(upper + 1), rows.subList(upper + 2, rows.size()))
              .joined(expected);
      if (joined.isPresent()) {
        names = joined.get();
        first = upper;
        last = upper + 1;
      }
    }
    List<String> units =
        last + 2 < rows.size()
            ? new HeaderRows(
                    rows.get(last), rows.get(last + 1), rows.subList(last + 2, rows.size()))
                .units()
            : List.of();
    last += units.isEmpty() ? 0 : 1;
    List<Row> body = rows.subList(last + 1, rows.size());

    Row row = new Row(rows.get(last).number(), names);
    return Optional.of(
        new Heading(
            row,
            List.copyOf(rows.subList(first, last + 1)),
            units,
            names.get(0).matches("|Unnamed: ?0|\\.{3}1") && numbersItsRows(body),
            hits.applyAsInt(row),
            (int) body.stream().filter(each -> each.extent() > row.cells().size()).count()));
  }

  /** Whether a row says again what one of these does, as where two files were joined. */
  boolean isRepeatedBy(Row other) {
    for (Row own : rows) {
      if (other.cell(0).equalsIgnoreCase(own.cell(0))
          && other.extent() == own.extent()
          && IntStream.range(0, own.extent())
              .allMatch(i -> other.cell(i).equalsIgnoreCase(own.cell(i)))) {
        return true;
      }
    }
    return false;
  }

  /** An index has no name, and counts all the same. */
  private static int names(Row row) {
    int distinct = (int) row.cells().stream().filter(cell -> !cell.isEmpty()).distinct().count();
    return distinct + (row.cell(0).isEmpty() && distinct == row.extent() - 1 ? 1 : 0);
  }

  private static boolean numbersItsRows(List<Row> body) {
    List<String> numbers =
        body.stream()
            .map(row -> row.cell(0))
            .filter(cell -> cell.matches("\\d+"))
            .distinct()
            .toList();
    return !numbers.isEmpty() && numbers.size() >= 0.75 * body.size();
  }
}
