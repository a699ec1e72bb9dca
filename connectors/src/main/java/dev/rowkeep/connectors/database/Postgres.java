package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL as a source. */
final class Postgres implements Database {
  private static final int MANY_TABLES = 20;
  private static final int FEW_ROWS = 500;

  /** Fixes how values print. Local to the transaction, so that poolers pass nothing on. */
  private static final String SESSION =
      """
      SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = postgres;
      SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex;
      SET LOCAL standard_conforming_strings = on; SET LOCAL statement_timeout = 0;
      SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = %d""";

  /** Whether any relation that the last query locked differs from the snapshot's idea of it. */
  private static final String REBUILT =
      """
      SELECT 1 FROM pg_locks l WHERE l.pid = pg_backend_pid() AND l.locktype = 'relation'
      AND NOT EXISTS (SELECT FROM pg_class c WHERE c.oid = l.relation
        AND (c.relkind = 'i' OR c.relfilenode IN (0, pg_relation_filenode(c.oid))) OFFSET 0)""";

  private final DatabaseAddress address;
  private final Properties properties;
  private final Tunnel tunnel;
  private final DatabaseSettings settings;
  private final Map<String, StorageMark> marks = new HashMap<>();
  private boolean watchesWriters = true;
  private int streams;
  private PostgresActivity activity = PostgresActivity.NONE;
  private String snapshot = "";
  private Map<String, Notice> restrictions = Map.of();

  Postgres(SourceConfig config, DatabaseSettings settings, SourceContext context) {
    this.settings = settings;
    address = DatabaseAddress.parse(config.address().replaceFirst("(?i)^jdbc:", ""));
    properties = address.properties();
    properties.putAll(DatabaseSettings.login(config));
    // An empty password keeps the driver from borrowing one from this machine's .pgpass.
    properties.putIfAbsent("password", "");
    properties.putIfAbsent("ApplicationName", "Rowkeep");
    properties.putIfAbsent("connectTimeout", "" + DatabaseSettings.CONNECT_TIMEOUT.toSeconds());
    properties.setProperty("loginTimeout", properties.getProperty("connectTimeout"));
    // Just after the server's own lock time-out, which leaves the snapshot usable.
    properties.setProperty("socketTimeout", "" + (settings.stallMillis() / 1000 + 1));
    properties.setProperty("tcpKeepAlive", "true");
    secure(config, context);
    tunnel = new Tunnel(config, address, context);
  }

  private void secure(SourceConfig config, SourceContext context) {
    if (properties.remove("sslrootcert", "system")) {
      properties.setProperty("sslmode", "verify-full");
    }
    if (Stream.of("sslrootcert", "sslcert", "sslkey").anyMatch(properties::containsKey)) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "A source's address cannot name files, as sslrootcert, sslcert and sslkey do.",
              "Remove them. Give the server's authority as the CA file.")
          .with(Remedy.set("ca-file"));
    }
    Tls tls = Tls.of(properties.getProperty("sslmode"), config);
    properties.setProperty("sslmode", Slugs.of(tls));
    Optional<String> authority = Tls.authority(config);
    if (authority.isPresent()) {
      try {
        Path file = Files.writeString(context.newSpoolFile(), authority.get());
        properties.setProperty("sslrootcert", file.toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    } else if (tls.verifies()) {
      properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
  }

  @Override
  public String label() {
    return "PostgreSQL at " + address;
  }

  @Override
  public List<String> secrets() {
    return List.of(properties.getProperty("password"));
  }

  @Override
  public Connection connect() throws SQLException {
    return connect(properties);
  }

  private Connection connect(Properties chosen) throws SQLException {
    return tunnel.connect(chosen, given -> DriverManager.getConnection(address.jdbcUrl(), given));
  }

  /** It prints values as a read does. */
  Connection connectForReplication(String applicationName) throws SQLException {
    Properties own = new Properties();
    own.putAll(properties);
    own.putAll(
        Map.of(
            "replication", "database",
            "assumeMinServerVersion", "9.4",
            "preferQueryMode", "simple",
            "ApplicationName", applicationName));
    Connection replication = connect(own);
    try {
      Statements.run(
          replication,
          String.format(Locale.ROOT, SESSION.replace("LOCAL ", ""), settings.stallMillis()));
      return replication;
    } catch (SQLException e) {
      Statements.close(replication);
      throw e;
    }
  }

  @Override
  public DatabaseLog.Offer logOffer(Connection connection) throws SQLException {
    return PostgresLogTables.offer(connection);
  }

  @Override
  public Optional<DatabaseLog> log(String name, SourceContext context) {
    return Optional.of(new PostgresLog(this, name, settings, context));
  }

  @Override
  public Relations relations(Connection connection, Collection<SourceTable> tables)
      throws SQLException {
    return Relations.queried(connection, Relations.POSTGRES);
  }

  @Override
  public List<SourceTable> tables(Connection connection) throws SQLException {
    restrictions = RowSecurity.restrictions(connection);
    marks.clear();
    return PostgresCatalogue.tables(connection, marks);
  }

  @Override
  public Optional<StorageMark> storage(SourceTable table) {
    return Optional.ofNullable(marks.get(table.sql()));
  }

  @Override
  public boolean tracksChanges() {
    return true;
  }

  @Override
  public CursorPlanner.Step changes(
      Connection connection, SourceTable table, @Nullable String state) throws SQLException {
    // Asking about a small table takes longer than reading it, which adds up over many.
    Long rows = table.estimatedRows();
    return streams > MANY_TABLES && rows != null && rows < FEW_ROWS
        ? new CursorPlanner.Step(null, ReadResult.DONE)
        : new PostgresChanges(connection, table).since(state);
  }

  @Override
  public void expect(List<ReadRequest> requests) {
    watchesWriters = requests.stream().anyMatch(request -> request.cursor() != null);
    streams = requests.size();
  }

  @Override
  public Optional<Notice> restriction(SourceTable table) {
    return Optional.ofNullable(restrictions.get(table.sql()));
  }

  @Override
  public Instant beginSnapshot(Connection connection) throws SQLException {
    // Before the snapshot: a transaction that ended in between would be seen by neither.
    activity = watchesWriters ? PostgresActivity.observe(connection) : PostgresActivity.NONE;
    begin(connection);
    snapshot =
        requireNonNull(Statements.first(connection, "SELECT pg_export_snapshot()", Cells.TEXT));
    Statements.run(connection, "SAVEPOINT stream");
    return activity.oldestStart();
  }

  @Override
  public String snapshotName() {
    return snapshot;
  }

  @Override
  public void shareSnapshot(Connection connection, String name) throws SQLException {
    begin(connection);
    Statements.run(connection, "SET TRANSACTION SNAPSHOT " + Statements.quote(name, "'"));
  }

  private void begin(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    Statements.run(
        connection,
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; "
            + String.format(Locale.ROOT, SESSION, settings.stallMillis()));
  }

  @Override
  public boolean enter(Connection connection, SourceTable table) throws SQLException {
    Statements.run(connection, "SELECT FROM " + table.sql() + " LIMIT 0");
    return Statements.first(connection, REBUILT, Cells.TEXT) == null;
  }

  /** Also lets go of the table's locks, so that a long run does not hold up a migration. */
  @Override
  public void leave(Connection connection) throws SQLException {
    Statements.run(connection, "ROLLBACK TO SAVEPOINT stream");
  }

  @Override
  public Set<String> openWriters(SourceTable table) {
    return activity.writersOf(table);
  }

  @Override
  public void copy(
      Connection connection,
      SourceTable table,
      List<SourceColumn> columns,
      @Nullable String condition,
      Sink sink,
      Progress progress)
      throws SQLException {
    PostgresCopy copy = new PostgresCopy(connection, table, columns, sink, progress);
    if (condition == null) {
      copy.all(() -> joinSnapshot(table));
    } else {
      copy.where(condition);
    }
  }

  /** Another connection that sees the same rows; empty if the server will not give one now. */
  private Optional<Connection> joinSnapshot(SourceTable table) {
    Connection helper = null;
    try {
      helper = connect();
      begin(helper);
      // Waiting here could be behind a lock request that itself waits for the first connection.
      Statements.run(
          helper,
          "SET TRANSACTION SNAPSHOT %s; LOCK TABLE %s IN ACCESS SHARE MODE NOWAIT"
              .formatted(Statements.quote(snapshot, "'"), table.sql()));
      return Optional.of(helper);
    } catch (SQLException refused) {
      if (helper != null) {
        Statements.close(helper);
      }
      return Optional.empty();
    }
  }
}
