package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.cache.Caches;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.RandomStringUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.TemplateEngine;

/**
 * One domain's database, which threads and processes share. A commit is on disk when it returns.
 */
public final class Store implements AutoCloseable {
  /** The database's name in a domain's folder. */
  public static final String FILE = "precedent.db";

  private static final String PROBE = "probe";
  private static final int PROBE_BYTES = 1 << 17;

  private final Database database;
  private final HikariDataSource pool;
  private final Jdbi jdbi;

  /** Lines up this process's writers, which SQLite would make sleep and poll. */
  private final ReentrantLock writing = new ReentrantLock(true);

  private final SharedCommits shared;

  /** Whether a write has failed since the store was last known to take one. */
  private volatile boolean failed;

  private Store(Database database) {
    this.database = database;
    shared = new SharedCommits(this::writeAlongside, database.lanes());
    HikariConfig config = new HikariConfig();
    config.setMinimumIdle(1);
    database.configure(config);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      throw failure(e);
    }
    jdbi = Jdbi.create(pool);
    TemplateEngine usual = jdbi.getConfig(SqlStatements.class).getTemplateEngine();
    jdbi.setTemplateEngine((sql, context) -> usual.render(database.locate(sql), context));
    try {
      use(handle -> Migrations.apply(handle, database));
      database.opened();
      if (caches().hasIndex() && head().equals(Head.NONE)) {
        caches().clear(); // those of a store that was deleted
      }
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
  }

  /** Opens or creates the database in a file. */
  public static Store at(Path file) {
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
    return new Store(database(url, domain)).claimedBy(domain);
  }

  private static Database database(String url, String domain) {
    if (!url.startsWith(Sqlite.SCHEME) && !url.startsWith(Postgres.SCHEME)) {
      throw new InputException(
          "the store's URL must begin with %s or %s, as in %1$scases.db"
              .formatted(Sqlite.SCHEME, Postgres.SCHEME));
    }
    return url.startsWith(Sqlite.SCHEME) ? new Sqlite(url, url) : new Postgres(url, domain);
  }

  /**
   * The URL for another domain in the same database. Empty for SQLite, whose file holds just one.
   */
  public static Optional<String> urlBeside(String url, String domain) {
    return url.startsWith(Postgres.SCHEME)
        ? Optional.of(Postgres.urlBeside(url, domain))
        : Optional.empty();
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
    return use(
        handle -> work.apply(new Tables(handle, database, Numbering.live(handle, database))));
  }

  /**
   * Reads one state of the store throughout, and holds no more rows in memory than the work does.
   */
  public <T> T scan(Function<Tables, T> work) {
    return use(handle -> transact(handle, Database.Access.SCAN, work));
  }

  /**
   * A scan for whoever will go on from the number of a decision or an event. In any other, one with
   * a lower number than the latest may be yet to come.
   */
  public <T> T scanInOrder(Function<Tables, T> work) {
    return use(
        handle -> {
          Tables tables = new Tables(handle, database, Numbering.live(handle, database).fixed());
          return database.transact(handle, Database.Access.SCAN, () -> work.apply(tables));
        });
  }

  /** The latest revision that any process has committed. */
  public long revision() {
    return head().number();
  }

  /** The same, with its stamp. */
  public Head head() {
    requireOpen();
    try {
      return database.head().orElseGet(() -> read(tables -> tables.cases().head()));
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Does all of the work or none, while no other thread or process writes. Work that begins a
   * revision while one is {@linkplain #stage staged} is taken back, and run again once that has
   * ended.
   */
  public <T> T write(Function<Tables, T> work) {
    long start = System.currentTimeMillis();
    while (true) {
      try {
        return commit(work);
      } catch (StagingTable.Taken e) {
        awaitTheStagedRevision(start);
      } catch (StoreException e) {
        failed = true;
        throw e;
      }
    }
  }

  /** Begins someone's revision that may be large. */
  public StagedRevision stage(String actor) {
    return new StagedRevision(this, actor);
  }

  /**
   * Throws unless a write would succeed. It writes only to learn whether an earlier failure has
   * passed.
   */
  public void requireWritable() {
    use(database::whyUnwritable)
        .ifPresent(
            why -> {
              throw new StoreException(name() + ": " + why, null);
            });
    if (failed) {
      write(
          tables ->
              tables
                  .settings()
                  .put(PROBE, RandomStringUtils.insecure().nextAlphanumeric(PROBE_BYTES)));
      write(tables -> tables.settings().remove(PROBE));
      failed = false;
    }
  }

  private <T> T commit(Function<Tables, T> work) {
    Function<Handle, T> transaction = handle -> transact(handle, Database.Access.ALONE, work);
    if (hasOneConnection()) {
      return use(transaction); // whoever has the one connection must not wait for a lock as well
    }
    writing.lock();
    try {
      return use(transaction);
    } finally {
      writing.unlock();
    }
  }

  private <T> T transact(Handle handle, Database.Access access, Function<Tables, T> work) {
    return database.transact(
        handle,
        access,
        () -> {
          Tables tables = new Tables(handle, database, Numbering.within(handle, database, access));
          T result = work.apply(tables);
          tables.newDecisions().send();
          return result;
        });
  }

  /** Does work that others of its kind may overlap, where the database allows that. */
  <T> T writeAlongside(Function<Tables, T> work) {
    if (database.lanes() == 1) {
      return write(work);
    }
    try {
      return use(handle -> transact(handle, Database.Access.ALONGSIDE, work));
    } catch (Database.MustBeAlone e) {
      return write(work);
    } catch (StoreException e) {
      failed = true;
      throw e;
    }
  }

  /** Whether a thread that reads keeps every other from the store, as with one in memory. */
  boolean hasOneConnection() {
    return pool.getMaximumPoolSize() == 1;
  }

  private void awaitTheStagedRevision(long start) {
    do {
      if (System.currentTimeMillis() - start > Database.WAIT_MILLIS) {
        throw new StoreException(
            name()
                + ": an import or maintenance has been running for five minutes. Try again when it"
                + " ends.",
            null);
      }
      LockSupport.parkNanos(50_000_000);
    } while (read(tables -> tables.staging().isTaken()));
  }

  /**
   * Does all of some brief work or none, in one commit with other threads' such work. It may be run
   * twice. Other such commits may overlap it, but no {@link #write}; so it only adds decisions and
   * events, or changes a row on the condition that it is as expected.
   */
  public <T> T writeWithOthers(Function<Tables, T> work) {
    return shared.write(work);
  }

  /**
   * Clears what erased rows have left in the database's files, if that is still owed. The traces
   * are texts that they held, or empty if those are not known.
   */
  public void scrub(List<String> traces) {
    Optional<String> owed = read(tables -> tables.settings().get(Eraser.UNSCRUBBED));
    if (owed.isPresent()) {
      use(
          handle -> {
            database.scrub(handle, owed.get().equals(Eraser.ONCE) ? traces : List.of());
            return handle;
          });
      caches().clear();
      write(
          tables ->
              tables.settings().get(Eraser.UNSCRUBBED).equals(owed)
                  && tables.settings().remove(Eraser.UNSCRUBBED));
    }
  }

  public Caches caches() {
    return database.caches();
  }

  /** The same before the store of a domain's folder is opened. */
  public static Caches cachesOf(Path folder, String domain, Optional<String> url) {
    return database(url.orElseGet(() -> urlOf(folder.resolve(FILE))), domain).caches();
  }

  /**
   * Copies one state of everything into a store that is empty, and tells how many rows each table
   * had.
   */
  public Map<String, Long> copyTo(Store target) {
    return scan(from -> target.write(into -> new StoreCopy(from, into).run(target.name())));
  }

  /** The same in place of all that a store holds, as long as its latest event is this one. */
  public Map<String, Long> replace(Store target, long latestEvent) {
    Map<String, Long> rows =
        scan(
            from ->
                target.write(
                    into -> {
                      if (into.events().latest() != latestEvent) {
                        throw new InputException(
                            InputException.Kind.CONFLICT,
                            target.name()
                                + " is in use, and was left as it is. Stop its servers first.");
                      }
                      StoreCopy copy = new StoreCopy(from, into);
                      return copy.replace(target.name());
                    }));
    target.caches().clear();
    return rows;
  }

  /** A SQLite file, and those that may stand beside it. */
  public static List<Path> filesOf(Path file) {
    return Stream.of("", "-wal", "-shm", "-journal").map(end -> Path.of(file + end)).toList();
  }

  @Override
  public void close() {
    try (pool) {
      database.close();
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
}
