package dev.rowkeep.testkit;

import dev.rowkeep.spi.DatabaseAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** An empty database of one test's own, on a real server. */
public record TestDatabase(String address) {
  /** A new connection, which the caller closes. */
  public Connection connect() throws SQLException {
    DatabaseAddress parsed = DatabaseAddress.parse(address);
    Properties properties = parsed.properties();
    if (address.startsWith("mysql")) {
      properties.setProperty("allowMultiQueries", "true");
      properties.setProperty("sslMode", "disable");
      properties.setProperty("allowPublicKeyRetrieval", "true");
    } else {
      properties.setProperty("sslmode", "disable");
    }
    return DriverManager.getConnection(parsed.jdbcUrl(), properties);
  }

  /** Runs one statement, or several parted by semicolons, and commits. */
  public void run(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
