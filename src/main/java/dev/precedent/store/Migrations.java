package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/**
 * Brings a database up to this release's schema. All pending scripts run in one exclusive
 * transaction, so two first commands can race; Flyway cannot lock a SQLite database.
 */
final class Migrations {
  /** Script n takes a database from version n - 1 to n. A released script never changes. */
  private static final List<String> SCRIPTS =
      List.of("1.sql", "2.sql", "3.sql", "4.sql", "5.sql", "6.sql", "7.sql");

  private static final Pattern TABLE = Pattern.compile("CREATE TABLE (\\w+)");

  private Migrations() {}

  static int apply(Handle handle, Database database) {
    if (version(handle, database) == SCRIPTS.size()) {
      return SCRIPTS.size();
    }
    database.prepare(handle);
    return database.transact(
        handle,
        Database.Access.ALONE,
        () -> {
          for (int next = version(handle, database); next < SCRIPTS.size(); next++) {
            database.migrate(handle, text(SCRIPTS.get(next)), next + 1);
          }
          return SCRIPTS.size();
        });
  }

  /** Every table, after those that it refers to. */
  static List<String> tables() {
    return SCRIPTS.stream()
        .flatMap(script -> TABLE.matcher(text(script)).results())
        .map(found -> found.group(1))
        .toList();
  }

  /** The names of all tables and views, as a pattern. */
  static String relations() {
    return SCRIPTS.stream()
        .flatMap(
            script ->
                Pattern.compile("CREATE (?:TABLE|VIEW) (\\w+)").matcher(text(script)).results())
        .map(found -> found.group(1))
        .collect(joining("|"));
  }

  private static int version(Handle handle, Database database) {
    int version = database.version(handle);
    if (version > SCRIPTS.size()) {
      throw new StoreException(
          "%s was written by a newer release (schema %d; this one knows %d). Upgrade Precedent."
              .formatted(database.name(), version, SCRIPTS.size()),
          null);
    }
    return version;
  }

  private static String text(String script) {
    try (InputStream in = requireNonNull(Migrations.class.getResourceAsStream(script))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
