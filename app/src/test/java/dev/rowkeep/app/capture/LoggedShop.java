package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A database with the tables a and b, which the connection "shop" may follow. */
final class LoggedShop implements AutoCloseable {
  final TestDatabase database;
  final Keeper keeper;
  private final PostgresServer server;

  LoggedShop(PostgresServer server, Path folder, boolean onPostgres) throws IOException {
    this.server = server;
    database = server.newDatabase();
    keeper = new Keeper(folder, onPostgres);
    database.run(
        """
        CREATE TABLE a (id int PRIMARY KEY, v text); INSERT INTO a SELECT n, 'old' FROM generate_series(1, 20) n;
        CREATE TABLE b (LIKE a INCLUDING ALL); INSERT INTO b TABLE a""");
  }

  /** On a database of any kind, whose tables the caller makes. */
  LoggedShop(TestDatabase database, Path folder) throws IOException {
    this.server = null;
    this.database = database;
    keeper = new Keeper(folder, false);
  }

  JsonNode add(String... options) {
    return keeper.json(
        Stream.concat(
                Stream.of("add", "shop", database.address(), "--mode", "log"), Stream.of(options))
            .toArray(String[]::new));
  }

  /** Makes a change, syncs, and says how each table was read. */
  List<String> syncAfter(String change) {
    database.run(change);
    keeper.reads.take();
    keeper.json("sync", "shop");
    return keeper.reads.take();
  }

  /** A forced sync compares every cell with what a full read gives. */
  void assertExact() {
    assertThat(keeper.json("sync", "shop", "--force", "--dry-run").get("streams"))
        .isNotEmpty()
        .allSatisfy(
            stream ->
                assertThat(Stream.of("new", "updated", "deleted").map(n -> stream.get(n).asLong()))
                    .as(stream.toString())
                    .containsOnly(0L));
  }

  List<String> slots() {
    return ask("SELECT slot_name FROM pg_replication_slots WHERE database = current_database()");
  }

  /** The names of its slots and publications. */
  List<String> leftAtSource() {
    return Stream.concat(slots().stream(), ask("SELECT pubname FROM pg_publication").stream())
        .toList();
  }

  long confirmed() {
    return Long.parseLong(
        ask("SELECT confirmed_flush_lsn - '0/0' FROM pg_replication_slots WHERE database = current_database()")
            .get(0));
  }

  List<String> ask(String query) {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> cells = new ArrayList<>();
      while (rows.next()) {
        cells.add(rows.getString(1));
      }
      return cells;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A transaction that has run this, and is still open. */
  Connection begin(String sql) throws SQLException {
    Connection connection = database.connect();
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    return connection;
  }

  @Override
  public void close() {
    keeper.close();
    if (server != null) {
      server.drop(database);
    }
  }
}
