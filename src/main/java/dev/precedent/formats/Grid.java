package dev.precedent.formats;

import java.util.function.Predicate;

/** Rows of cells as they stand in a file, titles and all. */
@FunctionalInterface
interface Grid {
  /** Shows each row to the visitor until it returns false. */
  void scan(Predicate<Row> visitor);
}
