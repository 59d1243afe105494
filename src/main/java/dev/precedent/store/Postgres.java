package dev.precedent.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.zaxxer.hikari.HikariConfig;
import dev.precedent.model.InputException;
import dev.precedent.model.StoreException;
import dev.precedent.store.cache.Caches;
import dev.precedent.support.Secrets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/**
 * One domain's schema in a PostgreSQL database. Its writers hold an advisory lock, either alone or,
 * for new decisions and staged rows, alongside each other.
 */
final class Postgres implements Database {
  static final String SCHEME = "jdbc:postgresql:";

  /** The setting that tells which server last wrote, by when that started. */
  private static final String SERVER = "database server";

  private static final Pattern RELATION =
      Pattern.compile(
          "\\b(FROM|JOIN|INTO|UPDATE|ANALYZE|ALTER TABLE)\\s+("
              + Migrations.relations()
              + "|schema_version)\\b");

  private static final int CONNECTIONS = 10;
  private static final int LANES = 4;

  /** Readers of the feed wait for a writer alongside others, so one that hangs is soon cut off. */
  private static final int IDLE_MILLIS = 10_000;

  private static final String STARTED =
      "CAST(EXTRACT(EPOCH FROM pg_postmaster_start_time()) AS TEXT)";
  private static final int CONNECT_MILLIS = 3_000;
  private static final int FETCHED_ROWS = 2_000;
  private static final int NAME_CHARS = 40;

  private final String url;
  private final String schema;
  private final long lock;
  private final String beginAlone;
  private final String beginAlongside;

  private final Optional<Path> cache;
  private final Cache<String, String> located = Caffeine.newBuilder().maximumSize(1_000).build();

  /**
   * The server that the store is known to have noted; empty until its tables are known to be there.
   */
  private volatile Optional<String> server = Optional.empty();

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
    // A node that hangs in a transaction must not keep the lock from the others for ever.
    String limits =
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = "
            + WAIT_MILLIS
            + "; SET LOCAL idle_in_transaction_session_timeout = ";
    beginAlone =
        limits
            + "%d; SELECT pg_advisory_xact_lock(%d); SELECT %s"
                .formatted(WAIT_MILLIS / 2, lock, STARTED);
    beginAlongside =
        limits
            + "%d; SELECT pg_advisory_xact_lock_shared(%d); SELECT %s, %s OR %s"
                .formatted(
                    IDLE_MILLIS,
                    lock,
                    STARTED,
                    isBehind(Numbering.Series.DECISIONS),
                    isBehind(Numbering.Series.EVENTS));
    cache =
        Optional.ofNullable(parts.getProperty("cacheFolder"))
            .filter(folder -> !folder.isBlank())
            .map(folder -> Path.of(folder, schema + "-" + Secrets.hash(name()).substring(0, 8)));
  }

  /** A schema holds one domain, so a URL that names one gets another. */
  static String urlBeside(String url, String domain) {
    return Pattern.compile("(?<=[?&]currentSchema=)\\w+")
        .matcher(url)
        .replaceFirst(
            own ->
                StringUtils.left(own.group(), NAME_CHARS)
                    + "_"
                    + Secrets.hash(own.group() + " " + domain).substring(0, 12));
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
    // A pooler such as PgBouncer keeps no setting of a session, so each statement names the schema.
    pool.setJdbcUrl(url.replaceAll("(?<=[?&])currentSchema=[^&]*&?", ""));
    Map.of(
            "ApplicationName", "precedent",
            "tcpKeepAlive", "true",
            "socketTimeout", String.valueOf(2 * WAIT_MILLIS / 1000),
            "defaultRowFetchSize", String.valueOf(FETCHED_ROWS),
            "reWriteBatchedInserts", "true",
            "logServerErrorDetail", "false") // the detail of an error quotes the row
        .forEach(pool::addDataSourceProperty);
    if (isPooled(pool)) {
      pool.addDataSourceProperty("prepareThreshold", "0");
    }
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setConnectionTimeout(CONNECT_MILLIS);
    pool.setValidationTimeout(CONNECT_MILLIS / 3);
  }

  /**
   * A pooler may give each transaction another backend, which lacks what the driver has prepared.
   * It announces a process of its own.
   */
  private static boolean isPooled(HikariConfig pool) {
    Properties trial = new Properties();
    trial.setProperty("connectTimeout", String.valueOf(CONNECT_MILLIS / 1000));
    try (Connection connection = new Driver().connect(pool.getJdbcUrl(), trial);
        Statement query = requireNonNull(connection).createStatement();
        ResultSet row = query.executeQuery("SELECT pg_backend_pid()")) {
      return row.next() && row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
    } catch (SQLException forThePoolToReport) {
      return true;
    }
  }

  @Override
  public Optional<Head> head() {
    return Optional.empty();
  }

  @Override
  public String locate(String sql) {
    return located.get(sql, text -> RELATION.matcher(text).replaceAll("$1 \"" + schema + "\".$2"));
  }

  @Override
  public void begin(Handle handle, Access access) {
    handle.begin();
    if (access == Access.SCAN) {
      handle.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
      return;
    }
    List<Object> state = lastRow(handle, access == Access.ALONE ? beginAlone : beginAlongside);
    String started = (String) state.get(0);
    if (server.filter(known -> !known.equals(started)).isPresent()) {
      notice(handle, started, access);
    }
    if (access == Access.ALONGSIDE && (Boolean) state.get(1)) {
      catchUp(handle);
    }
  }

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public String drawn(Numbering.Series series) {
    return "nextval('" + sequence(series) + "')";
  }

  @Override
  public void awaitWriters(Handle handle) {
    long start = System.currentTimeMillis();
    Set<String> writers = writers(handle);
    while (!writers.isEmpty()) {
      long waited = System.currentTimeMillis() - start;
      if (waited > 2 * IDLE_MILLIS) {
        throw new StoreException(
            name()
                + ": a commit has been under way for "
                + waited / 1000
                + " seconds. Try again when it ends.",
            null);
      }
      LockSupport.parkNanos((1 + waited / 8) * 1_000_000);
      writers.retainAll(writers(handle));
    }
  }

  /**
   * The transactions that share the lock. One lets it go only after its rows have come into view.
   */
  private Set<String> writers(Handle handle) {
    return handle
        .select(
            "SELECT virtualtransaction FROM pg_locks WHERE locktype = 'advisory' AND mode ="
                + " 'ShareLock' AND granted AND classid = ? AND objid = ? AND objsubid = 1",
            lock >>> Integer.SIZE,
            lock & 0xFFFFFFFFL)
        .mapTo(String.class)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * A writer that is alone numbers on from the stored rows, and leaves the sequences behind. Nobody
   * draws from one that is, and the second lock keeps two writers from both moving it.
   */
  private void catchUp(Handle handle) {
    lastRow(
        handle,
        Stream.of(Numbering.Series.values())
            .map(
                series ->
                    "; SELECT setval('%s', %s - 1) WHERE %s"
                        .formatted(sequence(series), series.next, isBehind(series)))
            .collect(joining("", "SELECT pg_advisory_xact_lock(" + ~lock + ")", "")));
  }

  private String isBehind(Numbering.Series series) {
    return series.next + " - 1 > (SELECT last_value FROM " + sequence(series) + ")";
  }

  private String sequence(Numbering.Series series) {
    return '"' + schema + "\"." + series.table + "_drawn";
  }

  /**
   * Another server may be a standby that was behind, and lacks events whose numbers were given out.
   */
  private void notice(Handle handle, String started, Access access) {
    SettingTable settings = new SettingTable(handle);
    Optional<String> noted = settings.get(SERVER);
    if (noted.equals(Optional.of(started))) {
      server = noted;
      return;
    }
    Numbering numbering = Numbering.within(handle, this, access);
    numbering.requireAlone();
    if (noted.isPresent()) {
      new EventTable(handle, numbering).leap();
    }
    settings.put(SERVER, started);
  }

  /** Sends some statements at once, and gives the first row of the last query that has one. */
  private List<Object> lastRow(Handle handle, String sql) {
    try (PreparedStatement statement = handle.getConnection().prepareStatement(locate(sql))) {
      List<Object> last = new ArrayList<>();
      for (boolean rows = statement.execute();
          rows || statement.getUpdateCount() >= 0;
          rows = statement.getMoreResults()) {
        ResultSet row = rows ? statement.getResultSet() : null;
        if (row != null && row.next()) {
          last.clear();
          for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            last.add(row.getObject(column));
          }
        }
      }
      return last;
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  @Override
  public void opened() {
    server = Optional.of("");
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
    handle.execute("SET LOCAL search_path = \"" + schema + '"');
    handle
        .createScript(
            script
                .replace("-- PostgreSQL: ", "")
                .replace("INTEGER", "BIGINT")
                .replace("BLOB", "BYTEA"))
        .executeAsSeparateStatements();
    handle.execute("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL)");
    handle.execute("INSERT INTO schema_version VALUES (?)", version);
  }

  /**
   * The planner's statistics hold samples of the values. It keeps those of an empty table until a
   * column is redefined.
   */
  @Override
  public void scrub(Handle handle, List<String> traces) {
    for (String table : Migrations.tables()) {
      handle.execute("VACUUM ANALYZE " + table);
      List<String> sampled =
          handle
              .select(
                  "SELECT attname FROM pg_stats JOIN information_schema.columns ON table_schema ="
                      + " schemaname AND table_name = tablename AND column_name = attname WHERE"
                      + " schemaname = ? AND tablename = ? AND data_type = 'text' AND NOT EXISTS"
                      + " (SELECT 1 FROM "
                      + table
                      + ")",
                  schema,
                  table)
              .mapTo(String.class)
              .list();
      if (!sampled.isEmpty()) {
        transact(handle, Access.ALONE, () -> redefine(handle, table, sampled));
      }
    }
  }

  private String redefine(Handle handle, String table, List<String> columns) {
    String view = '"' + schema + "\".states";
    String definition =
        handle.select("SELECT pg_get_viewdef(CAST(? AS regclass))", view).mapTo(String.class).one();
    handle.execute("DROP VIEW " + view);
    handle.execute(
        "ALTER TABLE "
            + table
            + columns.stream()
                .map(column -> " ALTER \"" + column + "\" TYPE TEXT")
                .collect(joining(",")));
    handle.execute("CREATE VIEW " + view + " AS " + definition);
    return table;
  }

  /** None unless the URL names one, since an erasure cannot reach the disk of every client. */
  @Override
  public Caches caches() {
    return new Caches(cache, true);
  }

  @Override
  public Optional<String> whyUnwritable(Handle handle) {
    return handle
        .select(
            "SELECT 'it takes no writes, as a standby does not.' WHERE"
                + " current_setting('transaction_read_only') = 'on'")
        .mapTo(String.class)
        .findOne();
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
