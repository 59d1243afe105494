package dev.precedent.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A schema of PostgreSQL that is dropped on close. */
final class ScratchSchema implements AutoCloseable {
  final String name = "bench_" + System.nanoTime();
  final String url;

  ScratchSchema(String database) {
    url = database + "&currentSchema=" + name;
  }

  @Override
  public void close() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement drop = connection.createStatement()) {
      drop.execute("DROP SCHEMA IF EXISTS " + name + " CASCADE");
    }
  }
}
