package dev.precedent.store.oversight;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Narrows a search of a table by what an index knows of its older rows.
 *
 * @param upTo the index knows the rows up to this mark
 * @param keys of those, only the ones with these keys can match
 */
public record RowHints(long upTo, List<Long> keys) {
  /** Any row can match. */
  public static final RowHints NONE = new RowHints(0, List.of());

  /** More would make too long a statement. */
  private static final int MOST_KEYS = 20_000;

  /** What to add to a query's conditions. It holds nothing but numbers. */
  public String condition(String table, String key, String mark) {
    return upTo == 0 || keys.size() > MOST_KEYS
        ? ""
        : " AND %2$s IN (SELECT %2$s FROM %1$s WHERE %3$s > %4$s UNION ALL SELECT %2$s FROM %1$s WHERE %2$s IN (%5$s))"
            .formatted(
                table,
                key,
                mark,
                upTo,
                keys.isEmpty() ? "NULL" : keys.stream().map(String::valueOf).collect(joining(",")));
  }
}
