package dev.precedent.store;

import com.zaxxer.hikari.HikariConfig;
import dev.precedent.model.InputException;
import dev.precedent.support.Secrets;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import org.jdbi.v3.core.Handle;
import org.postgresql.Driver;

/**
 * One domain's schema in a PostgreSQL database. Its writers take turns under an advisory lock, so
 * revisions and events are numbered in the order of their commits, and a reader misses none.
 */
final class Postgres implements Database {
  static final String SCHEME = "jdbc:postgresql:";

  private static final int CONNECTIONS = 10;
  private static final int CONNECT_MILLIS = 3_000;
  private static final int FETCHED_ROWS = 2_000;
  private static final int NAME_CHARS = 40;

  private final String url;
  private final String schema;
  private final long lock;

  Postgres(String url, String domain) {
    Properties parts = Driver.parseURL(url, null);
    if (parts == null || url.replaceFirst("\\?.*", "").contains("@")) {
      throw new InputException(
          "the store's URL must be like " + SCHEME + "//HOST/DATABASE?user=NAME&password=SECRET");
    }
    this.url = url;
    schema = parts.getProperty("currentSchema", schemaOf(domain));
    if (!schema.matches("[a-z_][a-z\\d_]{0,62}")) {
      throw new InputException("currentSchema must be one name, of small letters, digits and _.");
    }
    lock = Long.parseUnsignedLong(Secrets.hash(schema).substring(0, 15), 16);
  }

  /** A name that loses something on the way gets a hash, so that no two domains share a schema. */
  private static String schemaOf(String domain) {
    String plain = domain.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d_]", "_");
    return "precedent_"
        + (plain.equals(domain) && plain.length() <= NAME_CHARS
            ? plain
            : plain.substring(0, Math.min(plain.length(), NAME_CHARS))
                + "_"
                + Secrets.hash(domain).substring(0, 8));
  }

  @Override
  public String name() {
    return url.replaceFirst("\\?.*", "") + ", schema " + schema;
  }

  @Override
  public void configure(HikariConfig pool) {
    pool.setDriverClassName(Driver.class.getName());
    pool.setJdbcUrl(url);
    Map.of(
            "currentSchema", schema,
            "ApplicationName", "precedent",
            "tcpKeepAlive", "true",
            "socketTimeout", String.valueOf(2 * WAIT_MILLIS / 1000),
            "defaultRowFetchSize", String.valueOf(FETCHED_ROWS),
            "reWriteBatchedInserts", "true",
            "logServerErrorDetail", "false") // the detail of an error quotes the row
        .forEach(pool::addDataSourceProperty);
    // A node that hangs in a transaction must not keep the lock from the others for ever.
    pool.setConnectionInitSql(
        "SET lock_timeout = %d; SET idle_in_transaction_session_timeout = %d"
            .formatted(WAIT_MILLIS, WAIT_MILLIS / 2));
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setConnectionTimeout(CONNECT_MILLIS);
    pool.setValidationTimeout(CONNECT_MILLIS / 3);
  }

  @Override
  public OptionalLong revision() {
    return OptionalLong.empty();
  }

  @Override
  public void begin(Handle handle, boolean writes) {
    handle.begin();
    handle.execute(
        writes
            ? "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock("
                + lock
                + ")"
            : "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
  }

  @Override
  public void end(Handle handle, boolean commit) {
    if (commit) {
      handle.commit();
    } else {
      handle.rollback();
    }
  }

  @Override
  public int version(Handle handle) {
    return exists(
            handle, "SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = 'schema_version'")
        ? handle.createQuery("SELECT MAX(version) FROM schema_version").mapTo(Integer.class).one()
        : 0;
  }

  @Override
  public void prepare(Handle handle) {}

  @Override
  public void migrate(Handle handle, String script, int version) {
    // Even with IF NOT EXISTS, this needs a right that the owner of a schema may lack.
    if (!exists(handle, "SELECT 1 FROM pg_namespace WHERE nspname = ?")) {
      handle.execute("CREATE SCHEMA \"" + schema + '"');
    }
    handle
        .createScript(script.replace("INTEGER", "BIGINT").replace("BLOB", "BYTEA"))
        .executeAsSeparateStatements();
    handle.execute("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL)");
    handle.execute("INSERT INTO schema_version VALUES (?)", version);
  }

  @Override
  public void scrub(Handle handle) {
    handle.execute("VACUUM cases, decisions, replies, events, knowledge_files, uses, jobs, edits");
  }

  @Override
  public String explain(SQLException failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  @Override
  public void close() {}

  private boolean exists(Handle handle, String sql) {
    return handle.select(sql, schema).mapTo(Integer.class).findOne().isPresent();
  }
}
