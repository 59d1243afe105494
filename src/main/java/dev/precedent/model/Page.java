package dev.precedent.model;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A part of a list.
 *
 * @param items those of this page
 * @param next what to give as {@code after} for the next page
 * @param more whether that has any item yet
 */
public record Page<T>(List<T> items, long next, boolean more) {
  /** The most items in one page. */
  public static final int MOST = 1_000;

  /** Refuses a page that cannot be asked for. */
  public static void check(long after, int limit) {
    if (after < 0 || limit < 1 || limit > MOST) {
      throw new InputException(
          "limit must be from 1 to " + MOST + ", and after cannot be negative.");
    }
  }

  /** From at most one more row than the limit, each under its number. */
  public static <T> Page<T> of(List<Map.Entry<Long, T>> rows, long after, int limit) {
    List<Map.Entry<Long, T>> kept = rows.subList(0, Math.min(limit, rows.size()));
    return new Page<>(
        kept.stream().map(Map.Entry::getValue).toList(),
        kept.isEmpty() ? after : kept.get(kept.size() - 1).getKey(),
        rows.size() > limit);
  }

  /** The same page, with something made of each item. */
  public <U> Page<U> map(Function<T, U> change) {
    return new Page<>(items.stream().map(change).toList(), next, more);
  }
}
