package dev.rowkeep.engine.store.postgres;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.Snapshots;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Transactions;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store in a PostgreSQL database. Work areas are in a DuckDB that lives in memory. */
public final class PostgresStore implements Store {
  /** The first half of Rowkeep's advisory lock keys: "rowk" in ASCII. */
  static final int LOCKS = 0x726f776b;

  /** Beside the one that each running sync holds. */
  private static final int SPARE_CONNECTIONS = 16;

  private static final int ROWS_PER_FETCH = 2000;

  private static final Duration VACUUM_TIME = Duration.ofDays(1);

  static final String SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ";

  /** A reader that never lets go must not hang a sync, and every reader queued behind it. */
  static final String BEGIN =
      "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '2min'";

  /** Its snapshot is taken once the tables are locked, and so after any retyping. */
  private static final String USERS_QUERY = "BEGIN ISOLATION LEVEL READ COMMITTED READ ONLY";

  /** Ends the query of a process that has gone. Servers before 14, and on Windows, cannot. */
  private static final String WATCH_THE_CLIENT =
      "DO $$ BEGIN SET client_connection_check_interval = 500; EXCEPTION WHEN OTHERS THEN NULL; END $$";

  private final DatabaseAddress database;
  private final HikariDataSource pool;
  private final Settings settings;
  private final Spool spool;
  private final Dialect dialect = new PostgresDialect();
  private final LeasedWorkers workers = new LeasedWorkers(this::connect, this::connectApart);
  private final OwnViews ownViews;
  private final ChangeMark changeMark = new ChangeMark(this::connect);
  private final Snapshots snapshots = new Snapshots();
  private @Nullable DuckDb duckDb;
  private volatile @Nullable String identity;

  public PostgresStore(String address, Settings settings, Spool spool, OwnViews ownViews) {
    this.ownViews = ownViews;
    this.settings = settings;
    this.spool = spool;
    if (!address.matches("(?s)postgres(ql)?://.*")) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          "The store's address is not PostgreSQL's.",
          "Write it as postgresql://user:password@host:port/database, or leave it out for the embedded store.");
    }
    database = DatabaseAddress.parse(address);
    HikariConfig config = new HikariConfig();
    config.setDriverClassName(org.postgresql.Driver.class.getName());
    config.setJdbcUrl(database.jdbcUrl());
    config.setDataSourceProperties(database.properties());
    config.addDataSourceProperty("ApplicationName", workers.sessionName());
    config.addDataSourceProperty("tcpKeepAlive", "true");
    config.addDataSourceProperty("logServerErrorDetail", "false");
    config.setConnectionInitSql(
        "SET TimeZone = 'UTC'; SET bytea_output = hex; SET extra_float_digits = 1; SET jit = off; "
            + WATCH_THE_CLIENT);
    config.setMaximumPoolSize(settings.count(Option.PARALLEL_SYNCS) + SPARE_CONNECTIONS);
    config.setMinimumIdle(0);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      throw new RowkeepException(
          ErrorCode.STORE,
          "The PostgreSQL store cannot be opened: "
              + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
          "Check ROWKEEP_STORE, and that the server is running and the database exists.",
          e);
    }
  }

  @Override
  public <T> T read(Function<Sql, T> reader) {
    try (Sql sql = connect()) {
      return snapshots.once(() -> Transactions.run(sql, SNAPSHOT + " READ ONLY", reader));
    }
  }

  @Override
  public <T> T write(Function<Sql, T> writer) {
    snapshots.refuseWriteInside();
    workers.requireLease();
    try (Sql sql = connect()) {
      return Transactions.run(
          sql,
          BEGIN + "; SELECT pg_advisory_xact_lock(%d, 0)".formatted(LOCKS),
          same -> {
            ConnectionLocks.fence(same);
            return writer.apply(same);
          });
    }
  }

  @Override
  public WorkArea openWorkArea() {
    return workAreaOn(duckDb().connect());
  }

  /** A work area on another DuckDB connection, which it closes. */
  public WorkArea workAreaOn(Sql duckDbConnection) {
    try {
      return new PostgresWorkArea(
          duckDbConnection, this::connect, snapshots, dialect, ownViews, spool.scratch());
    } catch (RuntimeException e) {
      duckDbConnection.close();
      throw e;
    }
  }

  @Override
  public <T> T exclusively(long connectionId, Supplier<T> action) {
    snapshots.refuseWriteInside();
    workers.requireLease();
    try (Sql sql = connect()) {
      return ConnectionLocks.take(sql, connectionId, action);
    }
  }

  @Override
  public <T> Supplier<T> underThisTurn(Supplier<T> action) {
    return ConnectionLocks.share(action);
  }

  @Override
  public void query(String query, Function<List<Field>, RowWriter> output) {
    try (Sql sql = connect()) {
      snapshots.<Long>givingWay(
          () -> new LockWaiters(sql, this::connect),
          // Rolled back, so that no setting that the query changes outlives it.
          reader -> Transactions.run(sql, USERS_QUERY, reader, () -> sql.run("ROLLBACK")),
          same -> UserQueries.run(() -> readThroughCursor(sql, query, output)));
    }
  }

  @Override
  public void erase(List<String> tables, Runnable deletion) {
    deletion.run();
    try (Sql sql = connectApart(VACUUM_TIME)) {
      Vacuum.full(sql, tables);
    } catch (RowkeepException e) {
      throw Store.notScrubbed(e);
    }
  }

  @Override
  public Workers workers() {
    return workers;
  }

  /** A standby that takes over is the same store. One that is filled from a dump is not. */
  @Override
  public String identity() {
    String known = identity;
    if (known == null) {
      known =
          read(
              sql ->
                  sql.first(
                          """
                          SELECT concat_ws(' ', system_identifier, d.oid, CAST(CAST('rowkeep.format' AS regclass) AS oid))
                          FROM pg_control_system(), pg_database d WHERE datname = current_database()""",
                          row -> row.getString(1))
                      .orElseThrow());
      identity = known;
    }
    return known;
  }

  @Override
  public Object changeMark() {
    return changeMark.get();
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public synchronized void close() {
    try (pool;
        workers) {
      if (duckDb != null) {
        duckDb.close();
      }
    }
  }

  /** The server opens a cursor only on a single query, so no COMMIT can be slipped in. */
  private static long readThroughCursor(
      Sql sql, String query, Function<List<Field>, RowWriter> output) {
    sql.run("SELECT set_config('rowkeep.query', ?, true)", query);
    sql.run(
        "DO $$ DECLARE found_rows refcursor := 'found_rows';"
            + " BEGIN OPEN found_rows NO SCROLL FOR EXECUTE current_setting('rowkeep.query'); END $$");
    List<Field> fields = new ArrayList<>();
    try (Statement statement = sql.jdbc().createStatement();
        ResultSet none = statement.executeQuery("FETCH 0 FROM found_rows")) {
      for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
        fields.add(
            UserQueries.field(
                none.getMetaData().getColumnLabel(i), none.getMetaData().getColumnTypeName(i)));
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    return UserQueries.copy(
        visitor -> {
          long fetched;
          do {
            fetched = sql.each("FETCH %d FROM found_rows".formatted(ROWS_PER_FETCH), visitor);
          } while (fetched == ROWS_PER_FETCH);
        },
        fields,
        output);
  }

  private Sql connect() {
    try {
      return new Sql(pool.getConnection());
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  private Sql connectApart(Duration patience) {
    Properties properties = database.properties();
    properties.setProperty("ApplicationName", workers.sessionName());
    properties.setProperty("socketTimeout", Long.toString(patience.toSeconds() / 3 + 5));
    try {
      return new Sql(
          requireNonNull(new org.postgresql.Driver().connect(database.jdbcUrl(), properties)));
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  private synchronized DuckDb duckDb() {
    if (duckDb == null) {
      duckDb = DuckDb.inMemory(spool.newPath(), settings.bytes(Option.MEMORY));
    }
    return duckDb;
  }
}
