package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** A database in a file on a local disk, or in memory. */
final class Sqlite implements Database {
  static final String SCHEME = "jdbc:sqlite:";

  private static final int CONNECTIONS = 8;
  private static final int ATTEMPTS = 100;

  private final String name;
  private final boolean inMemory;
  private final SQLiteDataSource source;
  private final RevisionWatch watch;

  Sqlite(String name, String url) {
    this.name = name;
    inMemory = url.contains(":memory:") || url.equals(SCHEME);
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(WAIT_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setGetGeneratedKeys(false);
    source = new SQLiteDataSource(config);
    source.setUrl(url);
    watch = new RevisionWatch(source);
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
    pool.setDataSource(source);
    pool.setMaximumPoolSize(inMemory ? 1 : CONNECTIONS);
    pool.setConnectionTimeout(WAIT_MILLIS);
    pool.setMaxLifetime(0); // a database in memory ends with its connection
    pool.setIdleTimeout(0);
  }

  @Override
  public OptionalLong revision() throws SQLException {
    return inMemory ? OptionalLong.empty() : OptionalLong.of(watch.latest());
  }

  /**
   * The driver's own transactions take the write lock again after each commit, so these are ours.
   */
  @Override
  public void begin(Handle handle, boolean writes) {
    handle.execute(writes ? "BEGIN IMMEDIATE" : "BEGIN");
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

  /** Writes the file anew, and empties the log, which holds earlier states of its pages. */
  @Override
  public void scrub(Handle handle) {
    handle.execute("VACUUM");
    for (int attempt = 1;
        handle.createQuery("PRAGMA wal_checkpoint(TRUNCATE)").mapTo(Integer.class).one() != 0;
        attempt++) {
      if (attempt == ATTEMPTS) {
        throw new StoreException(
            name
                + ": the rows are erased, but a reader keeps their bytes in the log. Stop it, and"
                + " erase again.",
            null);
      }
      LockSupport.parkNanos(attempt * 1_000_000L);
    }
  }

  @Override
  public String explain(SQLException failure) {
    if (failure instanceof SQLiteException e
        && e.getResultCode() == SQLiteErrorCode.SQLITE_NOTADB) {
      return "it is not a store, nor a backup of one.";
    }
    return (failure instanceof SQLiteException e
            && e.getResultCode() == SQLiteErrorCode.SQLITE_BUSY)
        ? "another command has been writing for five minutes. Try again when it ends."
        : String.valueOf(failure.getMessage());
  }

  @Override
  public void close() throws SQLException {
    watch.close();
  }
}
