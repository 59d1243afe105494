package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.precedent.Service;
import dev.precedent.model.Role;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;

/**
 * The real server, with one more route: through the same gate, it commits one row and does nothing
 * else.
 */
public final class MeasuredServer {
  record Committed(int rows) {}

  private MeasuredServer() {}

  /**
   * Takes a folder and a JDBC URL, and prints its address and a token. Each line of input gets the
   * heap in use.
   */
  public static void main(String[] args) throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    boolean sqlite = args[1].startsWith("jdbc:sqlite:");
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(args[1]);
    // As in the store: SQLite's writers take turns in the process, and PostgreSQL has ten
    // connections.
    config.setMaximumPoolSize(sqlite ? 1 : 10);
    config.setConnectionInitSql(sqlite ? "PRAGMA synchronous = FULL" : "SELECT 1");
    config.setMinimumIdle(1);
    try (Service service = Service.open(Path.of(args[0]), args[1]);
        HikariDataSource pool = new HikariDataSource(config)) {
      Jdbi jdbi = Jdbi.create(pool);
      jdbi.useHandle(handle -> handle.execute("CREATE TABLE IF NOT EXISTS bench_rows (body TEXT)"));
      Route commit =
          Route.of("POST /rows", Role.CALLER, "Commit one row.")
              .gives(
                  Committed.class,
                  call -> {
                    String body = new String(call.bytes(Call.BODY_BYTES), UTF_8);
                    return new Committed(
                        jdbi.withHandle(
                            handle -> handle.execute("INSERT INTO bench_rows VALUES (?)", body)));
                  });
      List<Route> routes = Stream.concat(Route.all().stream(), Stream.of(commit)).toList();
      PrintWriter log = new PrintWriter(System.err, true, UTF_8);
      try (Server server =
          new Server(List.of(service), ServerOptions.DEFAULT.onPort(0), log, routes)) {
        System.out.println(
            server.address().getPort()
                + " "
                + service.tokens().create("bench" + System.nanoTime(), Role.CALLER, "").token());
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (input.readLine() != null) {
          System.gc();
          System.out.println(
              Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
      }
    }
  }
}
