package dev.precedent.bench;

import dev.precedent.Caller;
import dev.precedent.Service;
import dev.precedent.model.Case;
import dev.precedent.support.Background;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/**
 * Decisions with keys on one PostgreSQL whose commits are slow, as with a distant synchronous
 * standby. A deferred trigger sleeps in each commit, with its locks held. The nodes share this JVM,
 * but each has its own connections, cases and rules.
 */
final class SlowCommits {
  private static final int DELAY_MILLIS = 50;
  private static final int CLIENTS = 4;
  private static final int ROWS = 50;
  private static final List<Integer> NODES = List.of(1, 2, 4);

  private SlowCommits() {}

  static void print(Path folder, String url) throws SQLException {
    List<Service> nodes =
        Stream.generate(() -> Service.open(folder, url)).limit(Collections.max(NODES)).toList();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      nodes.get(0).publisher().publish("");
      nodes.forEach(Service::ready);
      run(nodes.subList(0, 1), 15);
      statement.execute(
          """
          CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF current_setting('bench.slept', true) IS DISTINCT FROM 'yes' THEN
              PERFORM set_config('bench.slept', 'yes', true), pg_sleep(%d / 1000.0);
            END IF;
            RETURN NULL;
          END $$;
          CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON decisions INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION slow();
          CREATE TABLE bench_rows (body TEXT);
          CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON bench_rows INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION slow()
          """
              .formatted(DELAY_MILLIS));
      System.out.printf(
          "| Nodes, with %d clients each | A second, with %d ms a commit | p50, ms | p99, ms |"
              + " Against one row |%n|---|---|---|---|---|%n",
          CLIENTS, DELAY_MILLIS);
      for (int count : NODES) {
        Node.Rate rate = run(nodes.subList(0, count), 8);
        System.out.printf(
            Locale.ROOT,
            "| %d | %,.0f | %.0f | %.0f | %.2f |%n",
            count,
            rate.perSecond(),
            rate.p50(),
            rate.p99(),
            rate.perSecond() / rowsASecond(url, CLIENTS * count));
      }
    } finally {
      nodes.forEach(Service::close);
    }
  }

  /** Each client commits single rows on a connection of its own, with no server between. */
  private static double rowsASecond(String url, int clients) {
    Supplier<Double> client =
        () ->
            Jdbi.create(url)
                .withHandle(
                    handle -> {
                      long start = System.nanoTime();
                      for (int row = 0; row < ROWS; row++) {
                        handle.execute("INSERT INTO bench_rows VALUES ('row')");
                      }
                      return ROWS * 1e9 / (System.nanoTime() - start);
                    });
    return Stream.generate(() -> Background.start(client)).limit(clients).toList().stream()
        .mapToDouble(Background::get)
        .sum();
  }

  private static Node.Rate run(List<Service> nodes, int seconds) {
    List<Case> cases = nodes.get(0).reasoner(Caller.NOBODY).cases().list(0, 1000);
    long end = System.nanoTime() + seconds * 1_000_000_000L;
    List<Background<double[]>> clients =
        IntStream.range(0, CLIENTS * nodes.size())
            .mapToObj(
                client -> Background.start(() -> call(nodes.get(client / CLIENTS), cases, end)))
            .toList();
    double[] millis =
        clients.stream().map(Background::get).flatMapToDouble(DoubleStream::of).sorted().toArray();
    return new Node.Rate(
        (double) millis.length / seconds,
        millis[millis.length / 2],
        millis[millis.length * 99 / 100]);
  }

  private static double[] call(Service node, List<Case> cases, long end) {
    DoubleStream.Builder millis = DoubleStream.builder();
    int next = 0;
    for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
      node.reasoner(Caller.named("bench").once(UUID.randomUUID().toString()))
          .solve(cases.get(next++ % cases.size()).problem().known());
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return millis.build().toArray();
  }
}
