package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import dev.precedent.store.cache.Caches;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** What differs between SQLite and PostgreSQL. */
interface Database {
  /** How long a writer waits for another. */
  int WAIT_MILLIS = 300_000;

  /** What a transaction may count on. */
  enum Access {
    /** It sees one state throughout, and writes nothing. */
    SCAN,
    /** No other writer overlaps it. */
    ALONE,
    /** Only others of its kind overlap it. */
    ALONGSIDE
  }

  /** Ends a transaction that cannot run alongside others. The store runs it again alone. */
  final class MustBeAlone extends RuntimeException {
    MustBeAlone() {
      super(null, null, false, false);
    }
  }

  /** For messages; never with a password. */
  String name();

  /** Sets where the pool's connections come from, and how many there are. */
  void configure(HikariConfig pool);

  /** The latest revision that any process has committed, where that can be had without the pool. */
  Optional<Head> head() throws SQLException;

  void begin(Handle handle, Access access);

  /** How many commits of one process may be under way. With one, every writer is alone. */
  default int lanes() {
    return 1;
  }

  /** SQL that gives a writer alongside others a number above all that any has been given. */
  default String drawn(Numbering.Series series) {
    throw new MustBeAlone();
  }

  /** Waits until the writers that are now at work alongside each other have ended. */
  default void awaitWriters(Handle handle) {}

  void end(Handle handle, boolean commit);

  /** How many migrations it has had. */
  int version(Handle handle);

  /** Readies it for migrations, before their transaction. */
  void prepare(Handle handle);

  /** Learns that it has had all migrations. */
  default void opened() {}

  /** Runs one migration, which gives it this version. */
  void migrate(Handle handle, String script, int version);

  /** A statement as it must be sent, so that it finds this store's tables. */
  String locate(String sql);

  /**
   * Clears what deleted rows have left in its files, as far as it can, and holds up no writer for
   * long.
   *
   * @param traces texts that those rows held; empty if they are not known
   */
  void scrub(Handle handle, List<String> traces);

  Caches caches();

  /** Why it cannot take a write now, if that can be told without one. */
  Optional<String> whyUnwritable(Handle handle);

  /** What a user should be told of a failure. */
  String explain(SQLException failure);

  void close() throws SQLException;

  /** Does all of the work or none. */
  default <T> T transact(Handle handle, Access access, Supplier<T> work) {
    try {
      begin(handle, access);
      T result = work.get();
      end(handle, true);
      return result;
    } catch (RuntimeException | Error e) {
      try {
        end(handle, false);
      } catch (JdbiException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }
}
