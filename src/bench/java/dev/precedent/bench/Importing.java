package dev.precedent.bench;

import dev.precedent.cli.Main;
import dev.precedent.formats.CaseWriter;
import dev.precedent.formats.ExportFormat;
import dev.precedent.knowledge.Domain;
import dev.precedent.store.Store;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The whole command {@code import} on mixed-20, in a JVM of its own with a heap of 1 GB, against
 * plain JDBC. That inserts the finished rows into the same table of an empty store, in batches of
 * 1,000 and one synced transaction; only its binding, sending and commit are timed.
 */
public final class Importing {
  private static final int ROWS = Integer.getInteger("rows", 1_000_000);
  private static final int BATCH = 1_000;

  private Importing() {}

  public static void main(String[] args) throws IOException, InterruptedException, SQLException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    String postgres = System.getenv("PRECEDENT_TEST_DB");
    try (Scratch scratch = new Scratch()) {
      Mixed20 workload = new Mixed20(false);
      Path folder = Files.createDirectory(scratch.path.resolve("mixed"));
      Files.writeString(folder.resolve(Domain.FILE), workload.yaml);
      Path file = scratch.path.resolve("all.csv");
      try (Writer out = Files.newBufferedWriter(file)) {
        IntStream.range(0, ROWS)
            .mapToObj(number -> workload.toCase(number, workload.next(), 0, 0))
            .forEach(CaseWriter.of(ExportFormat.CSV, workload.domain, out));
      }
      System.out.println("| Store | Rows | `import`, s | Batch inserts, s | Ratio |");
      System.out.println("|---|---|---|---|---|");
      if (wanted.test("sqlite")) {
        String url = "jdbc:sqlite:" + scratch.path.resolve("store");
        compare("SQLite", folder, file, url + 1, url + 2);
      }
      if (postgres != null && wanted.test("postgresql")) {
        try (ScratchSchema first = new ScratchSchema(postgres);
            ScratchSchema second = new ScratchSchema(postgres)) {
          compare("PostgreSQL", folder, file, first.url, second.url);
        }
      }
    }
  }

  private static void compare(String name, Path folder, Path file, String url, String plainUrl)
      throws IOException, InterruptedException, SQLException {
    double importing = command(folder, file, url);
    Store.at(plainUrl, "mixed").close();
    double plain = insert(url, plainUrl);
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %.1f | %.1f | %.1f |%n",
        name,
        ROWS,
        importing,
        plain,
        importing / plain);
  }

  private static double command(Path folder, Path file, String url)
      throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "import",
                folder.toString(),
                file.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    command.environment().put("PRECEDENT_DB", url);
    long start = System.nanoTime();
    if (command.start().waitFor() != 0) {
      throw new IllegalStateException("the import failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static double insert(String fromUrl, String intoUrl) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("reWriteBatchedInserts", "true");
    settings.setProperty("synchronous", "FULL");
    try (Connection from = DriverManager.getConnection(fromUrl);
        Connection into = DriverManager.getConnection(intoUrl, settings);
        Statement query = from.createStatement();
        Statement first = into.createStatement()) {
      from.setAutoCommit(false);
      into.setAutoCommit(false);
      first.execute("INSERT INTO revisions (number, at) VALUES (1, '')");
      query.setFetchSize(BATCH);
      try (ResultSet stored = query.executeQuery("SELECT * FROM cases ORDER BY position")) {
        int columns = stored.getMetaData().getColumnCount();
        long nanos = 0;
        try (PreparedStatement insert =
            into.prepareStatement(
                "INSERT INTO cases VALUES (?" + ", ?".repeat(columns - 1) + ")")) {
          for (List<Object[]> rows = next(stored, columns);
              !rows.isEmpty();
              rows = next(stored, columns)) {
            long start = System.nanoTime();
            for (Object[] row : rows) {
              for (int i = 0; i < columns; i++) {
                insert.setObject(i + 1, row[i]);
              }
              insert.addBatch();
            }
            insert.executeBatch();
            nanos += System.nanoTime() - start;
          }
        }
        long start = System.nanoTime();
        into.commit();
        return (nanos + System.nanoTime() - start) / 1e9;
      }
    }
  }

  private static List<Object[]> next(ResultSet stored, int columns) throws SQLException {
    List<Object[]> rows = new ArrayList<>();
    while (rows.size() < BATCH && stored.next()) {
      Object[] row = new Object[columns];
      for (int i = 0; i < columns; i++) {
        row[i] = stored.getObject(i + 1);
      }
      rows.add(row);
    }
    return rows;
  }
}
