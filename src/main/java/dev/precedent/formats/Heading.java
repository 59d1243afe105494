package dev.precedent.formats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The row of a grid that names its columns.
 *
 * @param row that row
 * @param hits how many of its names were expected
 * @param overflows how many of the first rows below it are wider
 */
record Heading(Row row, int hits, int overflows) {
  /** Orders the readings of one file, the most convincing last. */
  static final Comparator<Heading> FIT =
      Comparator.comparingInt(Heading::hits)
          .thenComparingInt(heading -> heading.row.filled())
          .thenComparingInt(heading -> -heading.overflows);

  private static final int ROWS = 100;

  /** Takes the first of the rows with most expected names and, among those, most names. */
  static Optional<Heading> find(Grid grid, Predicate<String> expected) {
    List<Row> rows = new ArrayList<>();
    grid.scan(row -> row.filled() == 0 || (rows.add(row) && rows.size() < ROWS));
    return rows.stream()
        .map(
            row ->
                new Heading(row, (int) row.cells().stream().distinct().filter(expected).count(), 0))
        .reduce((best, next) -> FIT.compare(next, best) > 0 ? next : best)
        .map(
            best ->
                new Heading(
                    best.row,
                    best.hits,
                    (int)
                        rows.stream()
                            .filter(
                                row ->
                                    row.number() > best.row.number()
                                        && row.extent() > best.row.cells().size())
                            .count()));
  }
}
