package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.precedent.model.InputException;
import dev.precedent.model.Spelling;
import dev.precedent.model.StoreException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** A SQLite database that threads and processes share. A commit is on disk when it returns. */
public final class Store implements AutoCloseable {
  /** The database's name in a domain's folder. */
  public static final String FILE = "precedent.db";

  private static final String SQLITE = "jdbc:sqlite:";
  private static final int WAIT_MILLIS = 300_000;
  private static final int CONNECTIONS = 8;

  private final String name;
  private final HikariDataSource pool;
  private final Jdbi jdbi;
  private final RevisionWatch watch;

  /** Lines up this process's writers, which SQLite would make sleep and poll. */
  private final ReentrantLock writing = new ReentrantLock(true);

  private Store(String name, String url, int connections) {
    this.name = name;
    SQLiteConfig sqlite = new SQLiteConfig();
    sqlite.setBusyTimeout(WAIT_MILLIS);
    sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    sqlite.enforceForeignKeys(true);
    SQLiteDataSource source = new SQLiteDataSource(sqlite);
    source.setUrl(url);
    watch = new RevisionWatch(source);
    HikariConfig config = new HikariConfig();
    config.setDataSource(source);
    config.setMaximumPoolSize(connections);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(WAIT_MILLIS);
    config.setMaxLifetime(0); // a database in memory ends with its connection
    config.setIdleTimeout(0);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      throw failure(e);
    }
    jdbi = Jdbi.create(pool);
    try {
      use(handle -> Migrations.apply(handle, name));
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  /** Opens or creates the database in a file. */
  public static Store at(Path file) {
    return new Store(file.toString(), SQLITE + file.toAbsolutePath().toUri(), CONNECTIONS);
  }

  /** A database that ends when it is closed. */
  public static Store inMemory() {
    return new Store("the store in memory", SQLITE + ":memory:", 1);
  }

  /** Opens or creates the database at a JDBC URL, which must not already serve another domain. */
  public static Store at(String url, String domain) {
    if (!url.startsWith(SQLITE)) {
      throw new InputException(
          "the store's URL must begin with " + SQLITE + ", as in " + SQLITE + "cases.db");
    }
    Store store =
        new Store(url, url, url.contains(":memory:") || url.equals(SQLITE) ? 1 : CONNECTIONS);
    String owner = store.write(tables -> tables.claim(domain));
    if (!owner.equals(domain)) {
      store.close();
      throw new InputException(
          url
              + " holds the domain "
              + Spelling.quote(owner)
              + ", not "
              + Spelling.quote(domain)
              + ". Give each domain its own database.");
    }
    return store;
  }

  /**
   * Reads without waiting for a writer. Rows of a given revision never change, so no lock is
   * needed.
   */
  public <T> T read(Function<Tables, T> work) {
    return use(handle -> work.apply(new Tables(handle)));
  }

  /** The latest revision that any process has committed. */
  public long revision() {
    if (pool.getMaximumPoolSize() == 1) { // a database in memory has no second connection
      return read(tables -> tables.cases().revision());
    }
    requireOpen();
    try {
      return watch.latest();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Does all of the work or none, while no other thread or process writes. */
  public <T> T write(Function<Tables, T> work) {
    writing.lock();
    try {
      return use(handle -> exclusively(handle, () -> work.apply(new Tables(handle))));
    } finally {
      writing.unlock();
    }
  }

  /**
   * The driver's own transactions take the write lock again after each commit, so these are ours.
   */
  static <T> T exclusively(Handle handle, Supplier<T> work) {
    handle.execute("BEGIN IMMEDIATE");
    try {
      T result = work.get();
      handle.execute("COMMIT");
      return result;
    } catch (RuntimeException | Error e) {
      try {
        handle.execute("ROLLBACK");
      } catch (JdbiException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  @Override
  public void close() {
    try (pool) {
      watch.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void requireOpen() {
    if (pool.isClosed()) {
      throw new IllegalStateException("the reasoner is closed");
    }
  }

  private <T> T use(Function<Handle, T> work) {
    requireOpen();
    try {
      return jdbi.withHandle(work::apply);
    } catch (JdbiException e) {
      throw failure(e);
    }
  }

  /** Only the driver's message is passed on: Jdbi's own holds the statement's values. */
  private StoreException failure(Exception thrown) {
    Throwable cause = thrown;
    while (!(cause instanceof SQLException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    boolean busy =
        cause instanceof SQLiteException e && e.getResultCode() == SQLiteErrorCode.SQLITE_BUSY;
    return new StoreException(
        name
            + ": "
            + (busy
                ? "another command has been writing for five minutes. Try again when it ends."
                : cause.getMessage()),
        cause);
  }
}
