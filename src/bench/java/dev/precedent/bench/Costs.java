package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a node and its PostgreSQL have used so far. That must run on this machine.
 *
 * @param node microseconds of processor time
 * @param database the same for the processes that serve connections
 * @param log bytes of the write-ahead log
 * @param tables bytes of the store's tables, with their indexes
 */
record Costs(long node, long database, long log, long tables) {
  static Costs of(Node node, String url) throws SQLException {
    if (url.startsWith("jdbc:sqlite:")) {
      return new Costs(micros(node.pid()), 0, 0, 0);
    }
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement query =
            connection.prepareStatement(
                """
                SELECT ARRAY(SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()),
                  pg_current_wal_insert_lsn() - '0/0', SUM(pg_total_relation_size(oid))
                FROM pg_class WHERE relkind = 'r' AND relnamespace = CAST(current_schema() AS regnamespace)
                """);
        ResultSet row = query.executeQuery()) {
      row.next();
      return new Costs(
          micros(node.pid()),
          Stream.of((Integer[]) row.getArray(1).getArray()).mapToLong(Costs::micros).sum(),
          row.getLong(2),
          row.getLong(3));
    }
  }

  Costs plus(Costs other, int times) {
    return new Costs(
        node + times * other.node,
        database + times * other.database,
        log + times * other.log,
        tables + times * other.tables);
  }

  /** The cells of a table, for one of so many calls. */
  String each(int calls) {
    return LongStream.of(node, database, log, tables)
        .mapToObj(sum -> sum == 0 ? "" : String.format(Locale.ROOT, "%,d", sum / calls))
        .collect(joining(" | "));
  }

  private static long micros(long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().totalCpuDuration())
        .map(time -> time.toNanos() / 1_000)
        .orElse(0L);
  }
}
