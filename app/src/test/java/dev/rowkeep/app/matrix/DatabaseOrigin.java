package dev.rowkeep.app.matrix;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;

/** A database with one table. It has no primary key, so that a test can choose the key. */
record DatabaseOrigin(String address, Callable<Connection> connector) implements Origin {
  static Origin sqlite(Path folder) {
    String address = "sqlite:" + folder.resolve("origin.db");
    return new DatabaseOrigin(address, () -> DriverManager.getConnection("jdbc:" + address));
  }

  static Origin postgres() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    return new DatabaseOrigin(database.address(), database::connect);
  }

  @Override
  public List<String> arguments() {
    return List.of(address);
  }

  @Override
  public void hold(Content content) throws Exception {
    try (Connection connection = connector.call()) {
      fill(connection, content);
    }
  }

  static void fill(Connection connection, Content content) throws SQLException {
    String columns =
        content.header().stream()
            .map(name -> '"' + name + (Content.isNumber(name) ? "\" BIGINT" : "\" TEXT"))
            .collect(joining(", "));
    try (Statement statement = connection.createStatement()) {
      statement.execute("DROP TABLE IF EXISTS data");
      statement.execute("CREATE TABLE data (" + columns + ")");
      statement.execute("INSERT INTO data VALUES " + values(content));
    }
  }

  static String values(Content content) {
    return content.lines().stream()
        .skip(1)
        .map(line -> line.stream().map(DatabaseOrigin::literal).collect(joining(", ")))
        .collect(joining("), (", "(", ")"));
  }

  private static String literal(String cell) {
    return cell == null ? "NULL" : "'" + cell.replace("'", "''") + "'";
  }
}
