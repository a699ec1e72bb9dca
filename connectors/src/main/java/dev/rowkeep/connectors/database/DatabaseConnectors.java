package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Connector;
import java.util.List;

/** The connectors that read databases. None loads a driver until it is opened. */
public final class DatabaseConnectors {
  private DatabaseConnectors() {}

  /** In the order to try them: the last takes every {@code jdbc:} address that the others leave. */
  public static List<Connector> all() {
    return List.of(
        new ServerConnector("postgresql", "postgres", Postgres::new),
        new ServerConnector("mysql", "mariadb", MySql::new),
        new SqliteConnector(),
        new JdbcConnector());
  }
}
