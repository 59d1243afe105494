package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.store.cache.Caches;
import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.sqlite.BusyHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** A database in a file on a local disk, or in memory. */
final class Sqlite implements Database {
  static final String SCHEME = "jdbc:sqlite:";

  private static final int CONNECTIONS = 8;
  private static final int ATTEMPTS = 100;
  private static final int READER_MILLIS = 60_000;
  private static final int LEAST_ROOM = 1 << 18;
  private static final String FULL = "the disk is full.";

  private final String name;

  /** Empty for a database in memory. */
  private final Optional<Path> file;

  private final SQLiteDataSource source;
  private final RevisionWatch watch;

  /**
   * Waits for another process's lock. SQLite's own pauses grow to a tenth of a second, and so miss
   * the gaps between an import's transactions again and again.
   */
  private static final class Polling extends BusyHandler {
    private long start;

    static Connection install(Connection connection) throws SQLException {
      setHandler(connection, new Polling());
      return connection;
    }

    @Override
    protected int callback(int earlierCalls) {
      start = earlierCalls == 0 ? System.nanoTime() : start;
      long waited = System.nanoTime() - start;
      boolean interrupted = Thread.interrupted();
      LockSupport.parkNanos(300_000 + Math.min(waited / 1_000, 20_000_000));
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      return waited / 1_000_000 < WAIT_MILLIS ? 1 : 0;
    }
  }

  Sqlite(String name, String url) {
    this.name = name;
    file = fileOf(url);

    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(WAIT_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setGetGeneratedKeys(false);
    source =
        new SQLiteDataSource(config) {
          @Override
          public Connection getConnection() throws SQLException {
            return Polling.install(super.getConnection());
          }
        };
    source.setUrl(url);
    watch = new RevisionWatch(source);
  }

  private static Optional<Path> fileOf(String url) {
    String place = url.substring(SCHEME.length()).replaceFirst("\\?.*", "");
    if (place.isEmpty() || url.contains(":memory:") || url.contains("mode=memory")) {
      return Optional.empty();
    }
    return Optional.of(
        Path.of(
            place.startsWith("file:")
                ? URLDecoder.decode(
                    place
                        .replaceFirst("^file:(//(localhost)?)?(/(?=[A-Za-z]:))?", "")
                        .replace("+", "%2B"),
                    UTF_8)
                : place));
  }

  /**
   * Only its owner may read a new file, since it holds cases and secrets. Its log takes after it.
   */
  static void create(Path file) {
    if (Files.notExists(file)
        && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } catch (FileAlreadyExistsException anotherWasFirst) {
        return;
      } catch (IOException e) {
        throw new StoreException(String.valueOf(InputException.of(file, e).getMessage()), e);
      }
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void configure(HikariConfig pool) {
    file.ifPresent(Sqlite::create);
    pool.setDataSource(source);
    pool.setMaximumPoolSize(file.isEmpty() ? 1 : CONNECTIONS);
    pool.setConnectionTimeout(WAIT_MILLIS);
    pool.setMaxLifetime(0); // a database in memory ends with its connection
    pool.setIdleTimeout(0);
  }

  @Override
  public Optional<Head> head() throws SQLException {
    return file.isEmpty() ? Optional.empty() : Optional.of(watch.latest());
  }

  /**
   * The driver's own transactions take the write lock again after each commit, so these are ours.
   */
  @Override
  public void begin(Handle handle, Access access) {
    handle.execute(access == Access.SCAN ? "BEGIN" : "BEGIN IMMEDIATE");
  }

  @Override
  public void end(Handle handle, boolean commit) {
    handle.execute(commit ? "COMMIT" : "ROLLBACK");
  }

  @Override
  public int version(Handle handle) {
    return handle.createQuery("PRAGMA user_version").mapTo(Integer.class).one();
  }

  /**
   * The switch to a write-ahead log does not wait for another connection's lock as other statements
   * do.
   */
  @Override
  public void prepare(Handle handle) {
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

  @Override
  public void migrate(Handle handle, String script, int version) {
    handle.createScript(script).executeAsSeparateStatements();
    handle.execute("PRAGMA user_version = " + version);
  }

  @Override
  public String locate(String sql) {
    return sql;
  }

  /**
   * A deleted row is overwritten, and the log is then emptied of its earlier states. But SQLite may
   * have left a copy behind when it moved the row, and only then is the whole file written anew.
   */
  @Override
  public void scrub(Handle handle, List<String> traces) {
    if (file.isPresent()) {
      if (traces.isEmpty() || UnusedSpace.holdsAny(handle, file.get(), traces)) {
        handle.execute("VACUUM");
      }
      emptyTheLog(handle);
    }
  }

  /** Writers wait while a checkpoint waits for readers, so each attempt waits only for a moment. */
  private void emptyTheLog(Handle handle) {
    Function<String, Integer> pragma =
        text -> handle.createQuery("PRAGMA " + text).mapTo(Integer.class).one();
    long start = System.currentTimeMillis();
    var unused = pragma.apply("busy_timeout = 10");
    try {
      while (pragma.apply("wal_checkpoint(PASSIVE)") != 0
          || pragma.apply("wal_checkpoint(TRUNCATE)") != 0) {
        if (System.currentTimeMillis() - start > READER_MILLIS) {
          throw new StoreException(
              name
                  + ": the rows are erased, but a reader keeps their bytes in the log. Stop it, and"
                  + " erase again.",
              null);
        }
        LockSupport.parkNanos(200_000_000);
      }
    } finally {
      waitAsUsual(handle);
    }
  }

  private static void waitAsUsual(Handle handle) {
    try {
      Polling.install(handle.getConnection().unwrap(SQLiteConnection.class));
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  /** Only the file's owner keeps any, since that user must be able to delete them. */
  @Override
  public Caches caches() {
    return new Caches(
        file.map(own -> Path.of(own + "-cache")),
        file.filter(Files::exists).map(CacheFolder::isOwn).orElse(true));
  }

  @Override
  public Optional<String> whyUnwritable(Handle handle) {
    return file.filter(own -> own.toFile().getUsableSpace() < LEAST_ROOM).map(own -> FULL);
  }

  @Override
  public String explain(SQLException failure) {
    int code = failure instanceof SQLiteException e ? e.getResultCode().code & 0xff : 0;
    if (code == SQLiteErrorCode.SQLITE_NOTADB.code) {
      return "it is not a store, nor a backup of one.";
    } else if (code == SQLiteErrorCode.SQLITE_CORRUPT.code) {
      return "the file is damaged or cut short. Nothing was changed; use a whole backup.";
    } else if (code == SQLiteErrorCode.SQLITE_FULL.code) {
      return FULL;
    } else if (code == SQLiteErrorCode.SQLITE_READONLY.code
        || code == SQLiteErrorCode.SQLITE_CANTOPEN.code) {
      return "it cannot be written. Even to read a store, the file and its folder must be writable;"
          + " to keep it elsewhere, set PRECEDENT_DB.";
    }
    return code == SQLiteErrorCode.SQLITE_BUSY.code
        ? "another command has been writing for five minutes. Try again when it ends."
        : String.valueOf(failure.getMessage());
  }

  @Override
  public void close() throws SQLException {
    watch.close();
  }
}
