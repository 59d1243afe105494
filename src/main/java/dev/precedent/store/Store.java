package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.model.words.Spelling;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/**
 * One domain's database, which threads and processes share. A commit is on disk when it returns.
 */
public final class Store implements AutoCloseable {
  /** The database's name in a domain's folder. */
  public static final String FILE = "precedent.db";

  private final Database database;
  private final HikariDataSource pool;
  private final Jdbi jdbi;

  /** Lines up this process's writers, which SQLite would make sleep and poll. */
  private final ReentrantLock writing = new ReentrantLock(true);

  private final SharedCommits shared = new SharedCommits(this);

  private Store(Database database) {
    this.database = database;
    HikariConfig config = new HikariConfig();
    config.setMinimumIdle(1);
    database.configure(config);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      throw failure(e);
    }
    jdbi = Jdbi.create(pool);
    try {
      use(handle -> Migrations.apply(handle, database));
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  /** Opens or creates the database in a file. */
  public static Store at(Path file) {
    Sqlite.create(file);
    return new Store(new Sqlite(file.toString(), urlOf(file)));
  }

  /** The JDBC URL of a SQLite file. */
  static String urlOf(Path file) {
    return Sqlite.SCHEME + file.toAbsolutePath().toUri();
  }

  /** A database that ends when it is closed. */
  public static Store inMemory() {
    return new Store(new Sqlite("the store in memory", Sqlite.SCHEME + ":memory:"));
  }

  /**
   * Opens or creates a domain's store at a JDBC URL, which must not already serve another domain.
   */
  public static Store at(String url, String domain) {
    if (!url.startsWith(Sqlite.SCHEME) && !url.startsWith(Postgres.SCHEME)) {
      throw new InputException(
          "the store's URL must begin with %s or %s, as in %1$scases.db"
              .formatted(Sqlite.SCHEME, Postgres.SCHEME));
    }
    return new Store(
            url.startsWith(Sqlite.SCHEME) ? new Sqlite(url, url) : new Postgres(url, domain))
        .claimedBy(domain);
  }

  /** This store, unless it serves another domain; then it is closed. */
  public Store claimedBy(String domain) {
    try {
      String owner = read(Tables::owner).orElseGet(() -> write(tables -> tables.claim(domain)));
      if (!owner.equals(domain)) {
        throw new InputException(
            "%s holds the domain %s, not %s. Give each domain a store of its own."
                .formatted(name(), Spelling.quote(owner), Spelling.quote(domain)));
      }
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Where it is, without any password. */
  public String name() {
    return database.name();
  }

  /** Reads without waiting for a writer. Each statement sees what was committed before it. */
  public <T> T read(Function<Tables, T> work) {
    return use(handle -> work.apply(new Tables(handle)));
  }

  /**
   * Reads one state of the store throughout, and holds no more rows in memory than the work does.
   */
  public <T> T scan(Function<Tables, T> work) {
    return use(
        handle ->
            database.transact(handle, Database.Mode.READ, () -> work.apply(new Tables(handle))));
  }

  /** The latest revision that any process has committed. */
  public long revision() {
    requireOpen();
    try {
      return database.revision().orElseGet(() -> read(tables -> tables.cases().revision()));
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Does all of the work or none, while no other thread or process writes. */
  public <T> T write(Function<Tables, T> work) {
    return alone(
        handle ->
            database.transact(
                handle,
                Database.Mode.WRITE,
                () -> {
                  Tables tables = new Tables(handle);
                  T result = work.apply(tables);
                  tables.newDecisions().send();
                  return result;
                }));
  }

  /**
   * The same, in one commit with other threads' such work. It may be run twice, and must be brief.
   */
  public <T> T writeWithOthers(Function<Tables, T> work) {
    return shared.write(work);
  }

  /** Does the work as a write would, and then takes it back. */
  public <T> T rehearse(Function<Tables, T> work) {
    return alone(
        handle ->
            database.transact(
                handle, Database.Mode.REHEARSE, () -> work.apply(new Tables(handle))));
  }

  /** Clears what deleted rows have left in the database's files. */
  public void scrub() {
    alone(
        handle -> {
          database.scrub(handle);
          return handle;
        });
  }

  /**
   * Copies one state of everything into a store that is empty, and tells how many rows each table
   * had.
   */
  public Map<String, Long> copyTo(Store target) {
    return scan(
        from -> target.write(into -> new StoreCopy(from.handle, into.handle).run(target.name())));
  }

  @Override
  public void close() {
    try (pool) {
      database.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private <T> T alone(Function<Handle, T> work) {
    writing.lock();
    try {
      return use(work);
    } finally {
      writing.unlock();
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

  /**
   * Only the driver's innermost message is passed on: Jdbi's and a batch's hold the statement's
   * values.
   */
  private StoreException failure(Exception thrown) {
    SQLException innermost = null;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      innermost = cause instanceof SQLException found ? found : innermost;
    }
    return new StoreException(
        name()
            + ": "
            + (innermost == null ? thrown.getClass().getSimpleName() : database.explain(innermost)),
        innermost);
  }

  public void requireWritable() {}
}
