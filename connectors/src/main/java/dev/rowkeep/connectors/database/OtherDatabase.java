package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Types;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Any database, through JDBC's own metadata and standard SQL. */
record OtherDatabase(DroppedInDriver driver, DatabaseSettings settings, Clock clock)
    implements Database {
  private static final String[] KINDS = {"TABLE", "BASE TABLE", "VIEW", "MATERIALIZED VIEW"};
  private static final Pattern SYSTEM_SCHEMA =
      Pattern.compile("(?i)information_schema|pg_catalog|sys(tem|ibm.*|cat|stat)?|(ctx|md)sys|xdb");

  /** Something that a driver is free not to support. */
  private interface Wish {
    void make() throws SQLException;
  }

  @Override
  public String label() {
    return driver.label();
  }

  @Override
  public List<String> secrets() {
    return driver.secrets();
  }

  @Override
  public Connection connect() throws SQLException {
    Connection connection = connectInTime();
    tryTo(() -> connection.setReadOnly(true));
    tryTo(() -> connection.setNetworkTimeout(Runnable::run, settings.stallMillis()));
    return connection;
  }

  /** JDBC's own login time-out is one setting for the whole process, and optional. */
  private Connection connectInTime() throws SQLException {
    CompletableFuture<Connection> made = new CompletableFuture<>();
    Thread connecting =
        new Thread(
            () -> {
              try {
                Connection connection = driver.connect();
                if (!made.complete(connection)) {
                  Statements.close(connection);
                }
              } catch (SQLException | RuntimeException e) {
                made.completeExceptionally(e);
              }
            });
    connecting.setDaemon(true);
    connecting.start();
    try {
      return made.orTimeout(DatabaseSettings.CONNECT_TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
    } catch (java.util.concurrent.CompletionException e) {
      if (e.getCause() instanceof RowkeepException known) {
        throw known;
      }
      if (e.getCause() instanceof TimeoutException) {
        throw new SQLTimeoutException("it did not answer in time");
      }
      throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
    }
  }

  @Override
  public Relations relations(Connection connection, Collection<SourceTable> tables)
      throws SQLException {
    return Relations.described(connection, tables);
  }

  @Override
  public List<SourceTable> tables(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String mark = metadata.getIdentifierQuoteString().strip();
    String catalog = connection.getCatalog();
    String defaultSchema = Objects.toString(connection.getSchema(), "");
    Catalogue catalogue = new Catalogue();
    Map<String, String[]> names = new HashMap<>();
    try (ResultSet row = metadata.getTables(catalog, null, "%", KINDS)) {
      while (row.next()) {
        String schema = Objects.toString(row.getString("TABLE_SCHEM"), "");
        String name = row.getString("TABLE_NAME");
        if (schema.equals(defaultSchema) || !SYSTEM_SCHEMA.matcher(schema).matches()) {
          String sql = qualified(schema, name, mark);
          catalogue.addTable(sql, schema.equals(defaultSchema) ? "" : schema, name, null);
          names.put(sql, new String[] {schema.isEmpty() ? null : schema, name});
        }
      }
    }
    try (ResultSet row = metadata.getColumns(catalog, null, "%", "%")) {
      while (row.next()) {
        String schema = Objects.toString(row.getString("TABLE_SCHEM"), "");
        catalogue.addColumn(
            qualified(schema, row.getString("TABLE_NAME"), mark), column(row, mark));
      }
    }
    // JDBC has no way to ask for every table's key at once.
    for (Map.Entry<String, String[]> table : names.entrySet()) {
      try (ResultSet row =
          metadata.getPrimaryKeys(catalog, table.getValue()[0], table.getValue()[1])) {
        while (row.next()) {
          String column = row.getString("COLUMN_NAME");
          catalogue.addKeyPart(table.getKey(), row.getInt("KEY_SEQ"), column);
        }
      }
    }
    return catalogue.tables();
  }

  @Override
  public Instant beginSnapshot(Connection connection) throws SQLException {
    Instant now = clock.instant();
    String product = connection.getMetaData().getDatabaseProductName();
    // On these a repeatable read is kept by locks, which would stop the source's own writers.
    if (!product.matches("(?i).*(SQL Server|DB2|Derby|Informix|Adaptive Server).*")) {
      int level =
          product.matches("Oracle|H2")
              ? Connection.TRANSACTION_SERIALIZABLE
              : Connection.TRANSACTION_REPEATABLE_READ;
      tryTo(() -> connection.setTransactionIsolation(level));
    }
    tryTo(() -> connection.setAutoCommit(false));
    return now;
  }

  /** Some databases refuse every statement after one has failed. */
  @Override
  public boolean survivesFailure() {
    return false;
  }

  @Override
  public String oneRowAfter(long skipped) {
    return "OFFSET " + skipped + " ROWS FETCH NEXT 1 ROWS ONLY";
  }

  @Override
  public String timestampLiteral(String timestamp) {
    return "{ts '" + timestamp + "'}";
  }

  @Override
  public boolean sessionIsInUtc() {
    return false;
  }

  private static SourceColumn column(ResultSet description, String mark) throws SQLException {
    String name = description.getString("COLUMN_NAME");
    int jdbcType = description.getInt("DATA_TYPE");
    String typeName = description.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
    String definition =
        "%s(%d,%d)"
            .formatted(
                typeName, description.getInt("COLUMN_SIZE"), description.getInt("DECIMAL_DIGITS"));
    ColumnType type = type(jdbcType, typeName);
    Cells.Reader reader =
        switch (type) {
          case DECIMAL -> OtherDatabase::decimal;
          case FLOAT -> jdbcType == Types.REAL ? Cells.FLOAT : Cells.DOUBLE;
          case BOOLEAN -> as(Boolean.class);
          case DATE -> as(LocalDate.class);
          case TIMESTAMP -> as(LocalDateTime.class);
          case TIMESTAMPTZ -> as(OffsetDateTime.class);
          case BINARY -> Cells.BYTES;
          case JSON -> jdbcType == Types.ARRAY ? JdbcArrays::read : Cells.TEXT;
          case TEXT, INTEGER, TIME, LINK, IMAGE -> Cells.TEXT;
        };
    boolean plainText =
        Set.of(Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR).contains(jdbcType);
    String sql = Statements.quote(name, mark);
    return new SourceColumn(
        new Field(name, type),
        definition,
        sql,
        sql,
        reader,
        SourceColumn.isOrdered(type) || plainText);
  }

  private static ColumnType type(int jdbcType, String typeName) {
    if (typeName.matches("uuid|uniqueidentifier")) {
      return ColumnType.TEXT;
    }
    if (typeName.matches("datetimeoffset|timestamp.* with (local )?time zone")) {
      return ColumnType.TIMESTAMPTZ;
    }
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ColumnType.INTEGER;
      case Types.NUMERIC, Types.DECIMAL -> ColumnType.DECIMAL;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> ColumnType.FLOAT;
      case Types.BOOLEAN, Types.BIT -> ColumnType.BOOLEAN;
      case Types.DATE -> ColumnType.DATE;
      case Types.TIME -> ColumnType.TIME;
      case Types.TIMESTAMP -> ColumnType.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.TIMESTAMPTZ;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ColumnType.BINARY;
      case Types.ARRAY -> ColumnType.JSON;
      default -> typeName.equals("json") ? ColumnType.JSON : ColumnType.TEXT;
    };
  }

  private static Cells.Reader as(Class<?> kind) {
    return (row, column) -> Cells.spell(row.getObject(column, kind));
  }

  private static @Nullable String decimal(ResultSet row, int column) throws SQLException {
    return Cells.spell(row.getBigDecimal(column));
  }

  private static String qualified(String schema, String name, String mark) {
    return (schema.isEmpty() ? "" : Statements.quote(schema, mark) + ".")
        + Statements.quote(name, mark);
  }

  private static void tryTo(Wish wish) {
    try {
      wish.make();
    } catch (SQLException | UnsupportedOperationException | AbstractMethodError unsupported) {
      System.getLogger(OtherDatabase.class.getName())
          .log(System.Logger.Level.DEBUG, "A driver lacks a feature: " + unsupported.getClass());
    }
  }
}
