package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/** MySQL or MariaDB as a source. */
final class MySql implements Database {
  private final DatabaseAddress address;
  private final Properties properties;
  private final Tls tls;
  private final Tunnel tunnel;
  private final DatabaseSettings settings;

  MySql(SourceConfig config, DatabaseSettings settings, SourceContext context) {
    this.settings = settings;
    address = DatabaseAddress.parse(config.address().replaceFirst("(?i)^jdbc:", ""));
    if (address.database().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The address names no database.",
          "Add one at the end, as in mysql://USER@HOST/DATABASE.");
    }
    properties = address.properties();
    properties.putAll(DatabaseSettings.login(config));
    tls = Tls.of(properties.getProperty("sslMode"), config);
    Tls.authority(config).ifPresent(pem -> properties.setProperty("serverSslCert", pem));
    tunnel = new Tunnel(config, address, context);
    if (tunnel.isUsed()) {
      properties.setProperty("tlsSocketType", TunnelTls.TYPE);
    }
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("permitRedirect", "false");
    properties.setProperty("tinyInt1isBit", "false");
    properties.setProperty("connectTimeout", "" + DatabaseSettings.CONNECT_TIMEOUT.toMillis());
    // Just after the server's own lock time-out, which leaves the snapshot usable.
    properties.setProperty("socketTimeout", "" + (settings.stallMillis() + 1000));
  }

  @Override
  public String label() {
    return "MySQL at " + address;
  }

  @Override
  public List<String> secrets() {
    return List.of(properties.getProperty("password", ""));
  }

  @Override
  public Connection connect() throws SQLException {
    try {
      return connect(
          switch (tls) {
            case DISABLE -> "disable";
            case PREFER, REQUIRE -> "trust";
            case VERIFY_CA -> "verify-ca";
            case VERIFY_FULL -> "verify-full";
          });
    } catch (SQLException e) {
      // The driver has no "prefer" of its own.
      if (tls == Tls.PREFER && String.valueOf(e.getMessage()).contains("ssl not enabled")) {
        return connect("disable");
      }
      throw e;
    }
  }

  private Connection connect(String sslMode) throws SQLException {
    properties.setProperty("sslMode", sslMode);
    // MySQL 8 takes a password without TLS only when it is encrypted with the server's key.
    properties.setProperty("allowPublicKeyRetrieval", Boolean.toString(sslMode.equals("disable")));
    String url = tunnel.isUsed() ? TunnelTls.STAND_IN : address.jdbcUrl();
    return tunnel.connect(properties, given -> new org.mariadb.jdbc.Driver().connect(url, given));
  }

  @Override
  public Relations relations(Connection connection, Collection<SourceTable> tables)
      throws SQLException {
    return Relations.queried(connection, Relations.MYSQL_INDEXES, Relations.MYSQL_REFERENCES);
  }

  @Override
  public List<SourceTable> tables(Connection connection) throws SQLException {
    return MySqlCatalogue.tables(connection);
  }

  @Override
  public DatabaseLog.Offer logOffer(Connection connection) throws SQLException {
    return MySqlLogNeeds.offer(connection);
  }

  @Override
  public Optional<DatabaseLog> log(String name, SourceContext context) {
    BinlogClients clients = new BinlogClients(address, properties, tls, tunnel);
    return Optional.of(new MySqlLog(this, clients, settings, context));
  }

  @Override
  public Instant beginSnapshot(Connection connection) throws SQLException {
    // A server's own sql_select_limit would cut every table short without a word.
    Statements.run(
        connection,
        "SET SESSION time_zone = '+00:00', sql_mode = '', sql_select_limit = 18446744073709551615,"
            + " wait_timeout = 86400, net_write_timeout = 3600, lock_wait_timeout = "
            + settings.stallMillis() / 1000
            // MySQL runs only the first of these comments, and MariaDB only the second.
            + " /*!50708 , max_execution_time = 0 */ /*M!100101 , max_statement_time = 0 */");
    String now =
        requireNonNull(Statements.first(connection, "SELECT UNIX_TIMESTAMP()", Cells.TEXT));
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    Statements.run(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    Statements.run(connection, "SAVEPOINT stream");
    return Instant.ofEpochSecond(Long.parseLong(now));
  }

  @Override
  public boolean enter(Connection connection, SourceTable table) throws SQLException {
    if (table.estimatedRows() == null) {
      // Only a view has no estimate, and even its first row may cost a whole run of its query.
      return true;
    }
    try {
      Statements.run(connection, table.select(table.columns().subList(0, 1), null) + " LIMIT 1");
      return true;
    } catch (SQLException e) {
      int tableDefinitionChanged = 1412;
      if (e.getErrorCode() == tableDefinitionChanged) {
        return false;
      }
      throw e;
    }
  }

  /** Lets go of the table's locks, so that a long run does not hold up a migration. */
  @Override
  public void leave(Connection connection) throws SQLException {
    Statements.run(connection, "ROLLBACK TO SAVEPOINT stream");
  }
}
