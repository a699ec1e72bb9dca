package dev.rowkeep.app.matrix;

import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A PostgreSQL table with a primary key, which is changed row by row while its columns stay. */
final class LoggedOrigin implements Origin {
  private final TestDatabase database = PostgresServer.shared().newDatabase();
  private List<String> header = List.of();

  @Override
  public List<String> arguments() {
    return List.of(database.address(), "--stream", "data");
  }

  @Override
  public void hold(Content content) throws SQLException {
    if (!header.equals(content.header())) {
      header = List.copyOf(content.header());
      try (Connection connection = database.connect()) {
        DatabaseOrigin.fill(connection, content);
      }
      database.run("ALTER TABLE data ADD PRIMARY KEY (%s)".formatted(header.get(0)));
      return;
    }
    database.run(
        """
        CREATE TEMP TABLE wanted (LIKE data); INSERT INTO wanted VALUES %s;
        DELETE FROM data WHERE data::text NOT IN (SELECT wanted::text FROM wanted);
        INSERT INTO data TABLE wanted ON CONFLICT DO NOTHING"""
            .formatted(DatabaseOrigin.values(content)));
  }

  @Override
  public void close() {
    PostgresServer.shared().drop(database);
  }
}
