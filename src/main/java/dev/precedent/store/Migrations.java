package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.model.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/**
 * Brings a database up to this release's schema. All pending scripts run in one exclusive
 * transaction, so two first commands can race; Flyway cannot lock a SQLite database.
 */
final class Migrations {
  /** Script n takes a database from version n - 1 to n. A released script never changes. */
  private static final List<String> SCRIPTS = List.of("1.sql");

  private static final int ATTEMPTS = 100;

  private Migrations() {}

  static int apply(Handle handle, String name) {
    if (version(handle, name) == SCRIPTS.size()) {
      return SCRIPTS.size();
    }
    useWriteAheadLog(handle);
    return Store.exclusively(
        handle,
        () -> {
          for (String script : SCRIPTS.subList(version(handle, name), SCRIPTS.size())) {
            handle.createScript(text(script)).executeAsSeparateStatements();
          }
          handle.execute("PRAGMA user_version = " + SCRIPTS.size());
          return SCRIPTS.size();
        });
  }

  /** The switch does not wait for another connection's lock as other statements do. */
  private static void useWriteAheadLog(Handle handle) {
    for (int attempt = 1; ; attempt++) {
      try {
        handle.createQuery("PRAGMA journal_mode = WAL").mapTo(String.class).one();
        return;
      } catch (JdbiException e) {
        if (attempt == ATTEMPTS || !String.valueOf(e.getMessage()).contains("SQLITE_BUSY")) {
          throw e;
        }
        LockSupport.parkNanos(attempt * 1_000_000L);
      }
    }
  }

  private static int version(Handle handle, String name) {
    int version = handle.createQuery("PRAGMA user_version").mapTo(Integer.class).one();
    if (version > SCRIPTS.size()) {
      throw new StoreException(
          "%s was written by a newer release (schema %d; this one knows %d). Upgrade Precedent."
              .formatted(name, version, SCRIPTS.size()),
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
