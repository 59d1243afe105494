package dev.precedent.store;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The numbers of decisions and events. Writers alongside each other may commit them out of order,
 * so a reader who goes on from a number reads only up to the {@link #settled} one.
 */
final class Numbering {
  /** A table with such numbers. */
  enum Series {
    DECISIONS("decisions", Tables.next("decisions")),
    EVENTS("events", EventTable.NEXT);

    final String table;

    /** SQL for the number that follows those which are stored. */
    final String next;

    Series(String table, String next) {
      this.table = table;
      this.next = next;
    }
  }

  private final Handle handle;
  private final Database database;
  private final boolean alongside;
  private final ToLongFunction<Series> settled;

  private Numbering(
      Handle handle, Database database, boolean alongside, ToLongFunction<Series> settled) {
    this.handle = handle;
    this.database = database;
    this.alongside = alongside;
    this.settled = settled;
  }

  /**
   * Outside a transaction. Whoever has a number below the greatest stored one drew it earlier, and
   * so is among the writers that are then at work.
   */
  static Numbering live(Handle handle, Database database) {
    return new Numbering(
        handle,
        database,
        false,
        series -> {
          long greatest = greatest(handle, series);
          database.awaitWriters(handle);
          return greatest;
        });
  }

  /** In a transaction, where waiting would bring nothing more into view. */
  static Numbering within(Handle handle, Database database, Database.Access access) {
    return new Numbering(
        handle, database, access == Database.Access.ALONGSIDE, series -> greatest(handle, series));
  }

  /** For a scan that is about to begin: what is settled now stays so. */
  Numbering fixed() {
    Map<Series, Long> known =
        Stream.of(Series.values()).collect(Collectors.toMap(each -> each, this::settled));
    return new Numbering(handle, database, false, series -> requireNonNull(known.get(series)));
  }

  /** The number up to which no row can come any more. It covers all that was committed before. */
  long settled(Series series) {
    return settled.applyAsLong(series);
  }

  /** SQL for one new number. */
  String next(Series series) {
    return alongside ? database.drawn(series) : series.next;
  }

  /** So many new numbers, rising. */
  List<Long> draw(Series series, int count) {
    if (alongside) {
      return handle
          .select("SELECT " + next(series) + " FROM generate_series(1, ?) ORDER BY 1", count)
          .mapTo(Long.class)
          .list();
    }
    long first = handle.select("SELECT " + next(series)).mapTo(Long.class).one();
    return LongStream.range(first, first + count).boxed().toList();
  }

  /** Has the transaction run again with no other writer at work, unless that is so already. */
  void requireAlone() {
    if (alongside) {
      throw new Database.MustBeAlone();
    }
  }

  private static long greatest(Handle handle, Series series) {
    return handle
        .select("SELECT COALESCE(MAX(number), 0) FROM " + series.table)
        .mapTo(Long.class)
        .one();
  }
}
